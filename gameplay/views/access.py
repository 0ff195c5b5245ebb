"""Fetching games and assignments for whoever is asking. An outsider gets 404."""

import re
import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.db.models import Exists, OuterRef, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from classroom.access import classes_of
from classroom.languages import use_signs_of
from classroom.models import Classroom, Place, User
from gameplay.actions.visitors import ABANDONED_AFTER
from gameplay.models import Assignment, Game, Seat
from plumbing.form_pages import View
from plumbing.htmx import go_to
from plumbing.prepared import Blank, Prepared

# A visitor is known by a cookie, as a Django session would store a row for each of them.
VISITOR_COOKIE = "visitor"

_SEATED = Exists(Seat.objects.filter(game=OuterRef("pk"), player=Blank("player")))
_THEIR_GAME = Game.objects.filter(Q(host=Blank("player")) | _SEATED, pk=Blank("game"))
_LEFT_ITS_CLASS = Exists(
    Place.objects.left().filter(classroom=OuterRef("classroom"), student=Blank("player"))
)
_ANY_GAME_OF_A_PLAYER = Prepared(_THEIR_GAME)
# A child who has left a class may look back at its games, but not play on.
_GAME_OF_A_PLAYER = Prepared(_THEIR_GAME.filter(~Q(status__in=Game.UNDER_WAY) | ~_LEFT_ITS_CLASS))


def signed_in_user(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def visitor_token(request: HttpRequest) -> str:
    token = request.COOKIES.get(VISITOR_COOKIE, "")
    return token if re.fullmatch("[0-9a-f]{32}", token) else ""


def new_visitor_token() -> str:
    return secrets.token_hex(16)


def remember_visitor(request: HttpRequest, response: HttpResponse, token: str) -> HttpResponse:
    response.set_cookie(
        VISITOR_COOKIE,
        token,
        max_age=ABANDONED_AFTER,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )
    return response


def open_to_visitors(view: Callable[..., HttpResponse]) -> View:
    """For a view that starts a game: pass it the visitor's token, or "" for someone signed in."""

    @wraps(view)
    def with_token(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated:
            return view(request, "", **kwargs)
        token = visitor_token(request) or new_visitor_token()
        return remember_visitor(request, view(request, token, **kwargs), token)

    return with_token


def player_required(view: Callable[..., HttpResponse]) -> View:
    """Turn a route's `game_id` into a game that the asker hosts or has a seat in."""

    @wraps(view)
    def with_game(request: HttpRequest, game_id: int, **kwargs: Any) -> HttpResponse:
        if user := signed_in_user(request):
            if found := _GAME_OF_A_PLAYER.first(game=game_id, player=user.pk):
                use_signs_of(request, found.classroom_id)
                return view(request, found, **kwargs)
            if _ANY_GAME_OF_A_PLAYER.first(game=game_id, player=user.pk):
                return go_to(request, "/")  # Home says that they have left the class.
            raise Http404
        token = visitor_token(request)
        if token and (found := Game.objects.filter(pk=game_id, visitor=token).first()):
            return view(request, found, **kwargs)
        # Most likely a child whose sign-in ran out, who should come back to the same dice.
        return redirect_to_login(request.get_full_path())

    return with_game


def assignment_in(classroom: Classroom, assignment_id: int) -> Assignment:
    return get_object_or_404(classroom.assignments, pk=assignment_id)


def playing_class(request: HttpRequest) -> Classroom | None:
    """The class that a student's free play belongs to: the one they picked, or else their first."""
    user = signed_in_user(request)
    if user is None or not user.is_student:
        return None
    classes = list(classes_of(user).select_related("game_settings"))
    picked = request.POST.get("class") or request.GET.get("class")
    if not picked:
        return classes[0] if classes else None
    for classroom in classes:
        if str(classroom.pk) == picked:
            return classroom
    raise Http404
