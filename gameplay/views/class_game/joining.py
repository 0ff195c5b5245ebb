"""The page where a guest with the class code joins a class game, or waits at its door."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from classroom.models import Classroom
from classroom.news import class_news
from classroom.views.sign_in import class_code_required
from gameplay.actions.class_game import playing
from gameplay.player.whereabouts import Whereabouts
from gameplay.views.access import new_visitor_token, remember_visitor, signed_in_user, visitor_token
from gameplay.views.following import called_away
from plumbing.form_pages import form_page
from plumbing.htmx import go_to, is_htmx, unchanged
from plumbing.telling import refusals_shown

from .playing import member_of


@form_page
@class_code_required
def join(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    if member_of(request, classroom.pk):
        where = Whereabouts.of(signed_in_user(request))
        return called_away(request, where) or go_to(request, "gameplay:home")
    game = classroom.class_games.on_now().filter(has_devices=True).first()
    token = visitor_token(request)
    if game and token and game.players.filter(visitor=token).exists():
        return go_to(request, game)
    if request.method == "POST":
        if game:
            with refusals_shown(request):
                player = playing.join(game, visitor=token or new_visitor_token())
                return remember_visitor(request, redirect(game), player.visitor)
        return redirect("gameplay:class_game_join", classroom.code)
    seen = f"{game.pk}.{game.door_open:d}" if game else "none"
    if response := unchanged(request, seen, [class_news(classroom.pk)]):
        return response
    if is_htmx(request):
        return go_to(request, "gameplay:class_game_join", classroom.code)
    context = {"classroom": classroom, "game": game, "seen": seen}
    return render(request, "gameplay/class_game/join.html", context)
