"""Opening a live table, finding one, waiting at it, and asking for a rematch."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_GET, require_POST

from classroom.access import SignedInRequest, classes_of, student_required
from gameplay.actions.games import free_game, next_robot
from gameplay.actions.versus import lobbies, rematches
from gameplay.engine.bot import Level
from gameplay.engine.rules import MOST_PLAYERS
from gameplay.forms.tables import LobbyForm, TableCodeForm, TableForm
from gameplay.lesson.tables import open_lobbies
from gameplay.models import Game
from gameplay.models.formats import WITH_OPPONENTS
from gameplay.models.games import IDLE_BEFORE_SKIP
from gameplay.models.news import game_news
from gameplay.models.state import GameState
from gameplay.player.whereabouts import Whereabouts
from gameplay.views.access import player_required, playing_class, signed_in_user
from gameplay.views.following import called_away
from plumbing.form_pages import form_page, posted
from plumbing.htmx import go_to, is_htmx, unchanged
from plumbing.telling import refusals_shown


@form_page
@student_required
def open_table(request: SignedInRequest) -> HttpResponse:
    classroom = playing_class(request)
    form = TableForm(posted(request))
    with refusals_shown(request):
        lobbies.refuse_unless_tables_allowed(classroom, request.user)
        if classroom and form.is_valid():
            game = lobbies.open_table(form.set_up(free_game(classroom, request.user)))
            return redirect("gameplay:lobby", game.pk)
        context = {"form": form, "playing_class": classroom}
        return render(request, "gameplay/versus/open_table.html", context)
    return redirect("gameplay:home")


@form_page
@student_required
def join_by_code(request: SignedInRequest) -> HttpResponse:
    """Join a table by its code.

    It has no throttle, as a code finds only tables that the student's home page lists anyway.
    """
    form = TableCodeForm(posted(request))
    if form.is_valid():
        lobby = open_lobbies(request.user).filter(code=form.cleaned_data["code"]).last()
        if lobby:
            return _join(request, lobby)
    return render(request, "gameplay/versus/join.html", {"form": form})


@require_POST
@student_required
def join_table(request: SignedInRequest, game_id: int) -> HttpResponse:
    """Join a table from the list. One that has closed and one in another class get the same 404."""
    live = Game.objects.filter(mode__in=WITH_OPPONENTS, one_device=False, assignment=None)
    game = live.filter(classroom__in=classes_of(request.user), pk=game_id).first()
    if game is None:
        context = {"form": TableCodeForm(), "gone": True}
        return render(request, "gameplay/versus/join.html", context, status=404)
    return _join(request, game)


def _join(request: SignedInRequest, game: Game) -> HttpResponse:
    with refusals_shown(request):
        lobbies.join(game, request.user)
        return redirect("gameplay:lobby", game.pk)
    return redirect("gameplay:home")


@require_GET
def lobby(request: HttpRequest, game_id: int) -> HttpResponse:
    try:
        return _lobby(request, game_id)
    except Http404:
        if not is_htmx(request):
            raise
        # A teacher has seated the student, they got up in another tab, or the table is long gone.
        where = Whereabouts.of(signed_in_user(request))
        return called_away(request, where) or go_to(request, "gameplay:home")


@player_required
def _lobby(request: SignedInRequest, game: Game) -> HttpResponse:
    if game.status in (Game.Status.PLAYING, Game.Status.FINISHED):
        return go_to(request, game)
    if game.one_device and game.takes_players:
        if game.host_id != request.user.pk:
            raise Http404
        return go_to(request, "gameplay:who_is_here", game.pk)
    where = Whereabouts.of(signed_in_user(request))
    if elsewhere := called_away(request, where):
        return elsewhere
    may_start = lobbies.may_start(game, request.user)
    seen = f"{game.version}-{game.takes_players:d}-{may_start:d}-{where.is_paused:d}"
    until = [game.still_since + IDLE_BEFORE_SKIP, game.closes_at]
    topics = [game_news(game.pk, game.version), *where.topics]
    if response := unchanged(request, seen, topics, [*until, where.paused_until]):
        return response
    seats = GameState.of(game).seats
    context = {
        "game": game,
        "seats": seats,
        "seen": seen,
        "class_is_paused": where.is_paused,
        "hosting": game.host_id == request.user.pk,
        "may_start": may_start,
        "has_room": len(seats) < MOST_PLAYERS,
        "robots": [next_robot(level, seats) for level in Level],
    }
    name = "_lobby" if is_htmx(request) else "lobby"
    return render(request, f"gameplay/versus/{name}.html", context)


@require_POST
@student_required
@player_required
def change_lobby(request: SignedInRequest, game: Game) -> HttpResponse:
    form, student = LobbyForm(request.POST), request.user
    if game.one_device:
        raise Http404
    if not form.is_valid():
        raise BadRequest
    seat, level = form.cleaned_data["seat"], form.cleaned_data["level"]
    with refusals_shown(request):
        match request.POST.get("do"):
            case "add" if level and seat is not None:
                lobbies.add_computer(game, student, level, seat)
            case "remove" if seat is not None:
                lobbies.remove_computer(game, student, seat)
            case "first":
                lobbies.choose_starter(game, student, seat)
            case "random":
                lobbies.choose_starter(game, student, None)
            case "start":
                lobbies.start(game, student)
            case "leave":
                lobbies.get_up(game, student)
                if game.status != Game.Status.PLAYING:
                    return redirect("gameplay:home")
                messages.info(
                    request, gettext("The game has just started. You can still leave it.")
                )
            case _:
                raise BadRequest
    return redirect("gameplay:lobby", game.pk)


@require_POST
@player_required
def rematch(request: HttpRequest, game: Game) -> HttpResponse:
    with refusals_shown(request):
        return go_to(request, rematches.rematch(game, signed_in_user(request)))
    return go_to(request, game)
