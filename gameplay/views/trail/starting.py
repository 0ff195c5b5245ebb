"""Setting off on the Trail."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from classroom.access import SignedInRequest, student_required
from gameplay.actions import trail
from gameplay.actions.games import free_game
from gameplay.actions.versions import Stale
from gameplay.engine.learning import STOP_BY_KEY, STOPS, Stop
from gameplay.models import Game
from gameplay.models.state import GameState
from gameplay.player import puzzle_visits
from gameplay.player.unfinished_visit import stop_left_unfinished
from gameplay.reports.learning import knowledge_of
from gameplay.reports.trail import stop_of
from gameplay.views.access import open_to_visitors, playing_class, signed_in_user
from plumbing.refusals import Refusal
from plumbing.telling import refusals_shown

from .map import is_open


@require_POST
@open_to_visitors
def visit(request: HttpRequest, visitor: str) -> HttpResponse:
    player = signed_in_user(request)
    with refusals_shown(request, messages.WARNING):
        game = free_game(playing_class(request), player, visitor)
        return set_off(game, request.POST.get("stop", ""))
    return redirect("gameplay:home")


@require_POST
@student_required
def hand_of_the_day(request: SignedInRequest) -> HttpResponse:
    student, knowledge = request.user, knowledge_of(request.user)
    puzzle = puzzle_visits.hand_of_the_day(student, knowledge, stop_of(student, knowledge))
    with refusals_shown(request, messages.WARNING):
        game = free_game(playing_class(request), student)
        return redirect(trail.start_hand_of_the_day(game, puzzle))
    return redirect("gameplay:home")


def set_off(game: Game, asked_for: str = "") -> HttpResponse:
    """Send a new game's host to the stop with this key. Raises `Refusal`.

    With no key, they go back to today's unfinished visit, or else to the stop that they are at.
    """
    return _to_its_first_item(trail.start_visit(game, _stop_to_visit(game, asked_for)))


def _stop_to_visit(game: Game, asked_for: str) -> Stop | None:
    """A teacher may try any stop, and a visitor the first. None is a child's first visit."""
    player, stop = game.host, STOP_BY_KEY.get(asked_for)
    if asked_for and stop is None:
        raise Refusal(gettext_noop("The Trail has no such stop."))
    if player is None:
        return STOPS[0]
    if not player.is_student:
        return stop or STOPS[0]
    unfinished = stop_left_unfinished(player, game.classroom)
    if unfinished and stop in (None, unfinished):
        return unfinished
    knowledge = knowledge_of(player)
    here = stop_of(player, knowledge)
    if stop and not is_open(stop, here, knowledge):
        raise Refusal(gettext_noop("You have not reached that stop yet."))
    return stop or here


def _to_its_first_item(game: Game) -> HttpResponse:
    if game.version == 0:
        # If the class is paused, or another tab got there first, the table shows that.
        with suppress(Stale, Refusal):
            trail.go_on(GameState.of(game))
    return redirect(game)
