"""For pages that only point to a class game."""

from django import template
from django.http import HttpRequest

from classroom.models import Classroom
from gameplay.models import ClassGame
from gameplay.views.access import visitor_token

register = template.Library()


@register.filter
def game_on_now(classroom: Classroom) -> ClassGame | None:
    return classroom.class_games.on_now().first()


@register.filter
def guests_game(request: HttpRequest) -> ClassGame | None:
    """The class game, still on, that this device joined as a guest."""
    token = visitor_token(request)
    return ClassGame.objects.on_now().filter(players__visitor=token).last() if token else None
