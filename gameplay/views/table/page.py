"""The table page, its moves and its polls."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HTMX_STOP_POLLING

from gameplay.actions import leading, moves
from gameplay.actions.answers import read_time_taken
from gameplay.actions.versions import Stale
from gameplay.engine.coach import Coach
from gameplay.engine.moves import Result
from gameplay.engine.typed import read_answer
from gameplay.forms.moves import read_dice_to_roll, read_move
from gameplay.models import Game, Seat
from gameplay.models.running import running
from gameplay.models.state import GameState
from gameplay.player.whereabouts import Whereabouts
from gameplay.views.access import player_required, signed_in_user
from gameplay.views.coaches import fetch_coach
from plumbing.htmx import is_htmx
from plumbing.refusals import Refusal

from .guiding import is_first_game
from .messages import Message, after_cracking, refused
from .screen import Screen, may_hurry, may_skip, screen_for, stamp
from .viewer import detour, follow_teacher, seats_played_by
from .waiting import no_news_of


@require_safe
@player_required
def table(request: HttpRequest, game: Game) -> HttpResponse:
    if game.status == Game.Status.WAITING:
        return redirect("gameplay:lobby", game.pk)
    if elsewhere := follow_teacher(request, game, Whereabouts.of(signed_in_user(request))):
        return elsewhere
    state = GameState.of(game, _coach_of(request, game))
    if elsewhere := detour(request, state):
        return elsewhere
    mine = seats_played_by(request, state)
    context = {
        "game": game,
        "heading": running(game).heading(game),
        "screen": screen_for(state, mine),
        "guided": any(is_first_game(game, seat) for seat in mine),
    }
    return render(request, "gameplay/table/table.html", context)


@require_safe
@player_required
def poll(request: HttpRequest, game: Game) -> HttpResponse:
    where = Whereabouts.of(signed_in_user(request))
    if elsewhere := follow_teacher(request, game, where):
        return elsewhere
    # A child's result page goes on listening, for their teacher and for a rematch.
    stays_live = bool(where.classes) or not game.is_over
    if moves.computer_is_due(game):
        state = GameState.of(game, _coach_of(request, game))
        # Reading the state may have caught up with a step that another watcher's poll made.
        if moves.computer_is_due(game):
            with suppress(Stale, Refusal):
                moves.play_for_computer(state)
        game.refresh_from_db()
    elif request.GET.get("seen") == stamp(game) or game.status == Game.Status.WAITING:
        if stays_live:
            return no_news_of(request, game, where)
        return HttpResponse(status=HTMX_STOP_POLLING)
    state = GameState.of(game, _coach_of(request, game))
    if elsewhere := detour(request, state):
        return elsewhere
    response = _update(game, screen_for(state, seats_played_by(request, state)))
    if not stays_live:
        response.status_code = HTMX_STOP_POLLING
    return response


@require_POST
@player_required
def move(request: HttpRequest, game: Game) -> HttpResponse:
    if game.status == Game.Status.WAITING:
        return redirect("gameplay:lobby", game.pk)
    state = GameState.of(game, _coach_of(request, game))
    if elsewhere := detour(request, state):
        return elsewhere
    mine = seats_played_by(request, state)
    result, message, working, stale = None, None, None, False
    try:
        if _is_being_led(request, state, mine):
            if "way" in request.POST:
                working = leading.working_so_far(state, request.POST)
                working = leading.answer_step(state, working, leading.read_typed(request.POST))
            else:
                working = leading.open_the_help(state)
        else:
            result = _play(request, state, mine)
            if request.POST.get("move") == "back":
                message = _back_from_the_help(state)
    except Refusal as refusal:
        message = refused(refusal)
    except Stale:
        working, stale = None, True
        game.refresh_from_db()
        state = GameState.of(game, state.given_coach)
        mine = seats_played_by(request, state)
    if is_htmx(request):
        return _update(game, screen_for(state, mine, result, message, working), stale)
    if message:
        messages.warning(request, message.text)
    return redirect(game)


@require_POST
@player_required
def leave(request: HttpRequest, game: Game) -> HttpResponse:
    """Leave a game against others. On one device, it is whoever's turn it is who leaves."""
    state = GameState.of(game)
    mine = seats_played_by(request, state)
    for seat in mine:
        if len(state.seats) > 1 and str(seat.pk) == request.POST.get("seat"):
            moves.leave(game, seat)
    return redirect(game) if len(mine) > 1 else redirect("gameplay:home")


def _coach_of(request: HttpRequest, game: Game) -> Coach | None:
    """The game's coach, if it has rerolls. Opening the table fetches it, so no move waits."""
    return fetch_coach(request, game.dice_set, game.rule_set) if game.format.rolls > 1 else None


def _is_being_led(request: HttpRequest, state: GameState, mine: list[Seat]) -> bool:
    """Whether this is Show me in the player's own turn, or one of the steps that it leads to."""
    data = request.POST
    is_a_step = data.get("move") == "answer" and "way" in data
    if not (state.open_turn and (is_a_step or data.get("move") == leading.SHOW_ME)):
        return False
    if data.get("version") != str(state.game.version) or state.current_seat not in mine:
        raise Stale
    return True


def _back_from_the_help(state: GameState) -> Message | None:
    table, step = state.table, leading.stuck_on(state.table)
    if step and table.turn and table.turn.highest_hint:
        return after_cracking(step, table.turn, table.setup.rules)
    return None


def _play(request: HttpRequest, state: GameState, mine: list[Seat]) -> Result | None:
    data, seat = request.POST, state.current_seat
    # Accept any version, as the robot may have taken a step since the tap.
    if data.get("move") == "hurry" and data.get("seat") == str(seat.pk) and may_hurry(state, mine):
        moves.hurry_computer(state)
        return None
    if data.get("version") != str(state.game.version):
        raise Stale
    if data.get("move") == "skip" and may_skip(state, mine):
        return moves.skip(state)
    if seat not in mine or data.get("seat") != str(seat.pk):
        raise Stale
    if not state.open_turn and running(state.game).play_between_turns(state, data):
        return None
    match data.get("move"):
        case "back":
            return None
        case "ready":
            moves.take_device(state)
            return None
        case "roll" if state.open_turn:
            return moves.roll(state, seat, read_dice_to_roll(data))
        case "roll":
            return moves.roll(state, seat)
        case "call":
            return moves.call_die(state, seat, read_answer(data.get("value", "")))
        case "show_call":
            return moves.call_die(state, seat, None)
    took_ms = read_time_taken(data.get("took_ms", ""))
    return moves.make_move(state, seat, read_move(data, state.table), took_ms=took_ms)


def _update(game: Game, screen: Screen, stale: bool = False) -> HttpResponse:
    context = {"game": game, "screen": screen, "stale": stale}
    return HttpResponse(render_to_string("gameplay/table/_update.html", context))
