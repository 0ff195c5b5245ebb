"""Which seats of a game a request may play."""

from django.http import HttpRequest

from gameplay.models import Seat
from gameplay.models.state import GameState


def seats_played_by(request: HttpRequest, state: GameState) -> list[Seat]:
    """The asker's own seat or, for the host of a game on one device, every person's."""
    game, user = state.game, request.user
    if game.visitor or (game.one_device and game.host_id == user.pk):
        return [seat for seat in state.seats if not seat.is_computer]
    if game.one_device:
        return []
    return [seat for seat in state.seats if seat.player_id == user.pk]
