"""Whether a player is at the table: warning them of a skip, and hearing that they are there."""

from enum import StrEnum

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from gameplay.actions.versus.presence import is_here
from gameplay.models import Game, Seat
from gameplay.models.state import GameState
from gameplay.views.access import player_required

from .viewer import seats_played_by


class Presence(StrEnum):
    # Nobody could skip the viewer now, so their page need say nothing.
    SAFE = ""
    AWAITED = "awaited"
    WARNED = "warned"
    SKIPPED = "skipped"


def presence_of(state: GameState, mine: list[Seat]) -> Presence:
    game, seat = state.game, _at_the_device(state, mine)
    if seat is None or not seat.playing or game.is_paused:
        return Presence.SAFE
    if not any(other.player_id and not other.left for other in state.seats if other != seat):
        return Presence.SAFE
    if seat.away:
        return Presence.SKIPPED
    if seat != state.current_seat:
        return Presence.SAFE
    return Presence.WARNED if game.is_nearly_idle and len(mine) == 1 else Presence.AWAITED


@require_POST
@player_required
def here(request: HttpRequest, game: Game) -> HttpResponse:
    state = GameState.of(game)
    if seat := _at_the_device(state, seats_played_by(request, state)):
        is_here(game, seat)
    return HttpResponse(status=204)


def _at_the_device(state: GameState, mine: list[Seat]) -> Seat | None:
    if len(mine) == 1:
        return mine[0]
    has_taken_it = state.current_seat in mine and not state.game.handing_over
    return state.current_seat if has_taken_it else None
