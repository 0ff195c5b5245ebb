"""Sitting down at a game that is under way."""

from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.models import User
from gameplay.actions.games import Sitter, new_seat
from gameplay.actions.versions import changing
from gameplay.engine import moves
from gameplay.models import Game
from gameplay.models.state import GameState
from plumbing.refusals import Refusal


def sit_down_late(state: GameState, sitter: Sitter, standing_in: bool = False) -> None:
    """Seat a latecomer last, level with whoever is furthest behind. The caller holds the game."""
    game = state.game
    if game.status != Game.Status.PLAYING:
        raise Refusal(gettext_noop("This game is over."))
    if isinstance(sitter, User) and any(s.player == sitter and not s.left for s in state.seats):
        raise Refusal(gettext_noop("%(name)s already has a seat at that table."), name=sitter)
    newcomer = moves.join(state.table, standing_in).players[-1]
    seat = new_seat(game, state.seats, sitter)
    seat.points, seat.turns_played = newcomer.points, newcomer.turns
    seat.save()
    state.seats.append(seat)
    with changing(game) as changed:
        changed.moved_at = timezone.now()
