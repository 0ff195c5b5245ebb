"""Who is led by the pointing hand, and what it may tell them."""

from functools import cache

from gameplay.engine.solver import best_play
from gameplay.engine.trail import RobotsTurn
from gameplay.models import Game, Seat, Turn
from gameplay.models.formats import FORMATS, WITH_REROLLS
from gameplay.models.state import GameState
from plumbing.prepared import Blank, PreparedValues


def is_first_game(game: Game, seat: Seat) -> bool:
    """Whether this player has finished no turn in any other game that is played this way.

    All games with rolling count as one way, and a match on the Trail as another.
    """
    if seat.is_computer:
        return False
    if not (seat.player_id or game.visitor):
        return True
    earlier = _an_earlier_turn(game.mode, bool(game.setup.dice_to_call), not seat.player_id)
    return not earlier.values(
        player=seat.player_id or 0, seat=seat.pk, visitor=game.visitor, game=game.pk
    )


@cache
def _an_earlier_turn(mode: str, in_a_match: bool, of_a_visitor: bool) -> PreparedValues:
    """Prepare the query for `is_first_game`, which many moves ask."""
    played = Turn.objects.filter(status=Turn.Status.SCORED)
    if of_a_visitor:
        played = played.filter(game__visitor=Blank("visitor")).exclude(game=Blank("game"))
    else:
        played = played.filter(seat__player=Blank("player")).exclude(seat=Blank("seat"))
    if in_a_match:
        played = played.filter(seat__visit__items__kind=RobotsTurn.kind)
    else:
        played = played.filter(mode__in=WITH_REROLLS if FORMATS[mode].rolls > 1 else [mode])
    return PreparedValues(played.values_list("pk")[:1])


def is_led_to_roll_again(state: GameState) -> bool:
    """In a child's first match, each first roll shows which dice to keep, so that they learn
    that the others can be rolled again."""
    table = state.table
    is_first_roll = table.turn is not None and table.turn.rolls == 1
    is_a_match = table.setup.dice_to_call is not None
    return is_a_match and is_first_roll and is_first_game(state.game, state.current_seat)


def tells_of_no_equation(state: GameState) -> bool:
    """Whether the dice have no equation, and the page may know that so as to point the way.

    Other players have to see it for themselves, so their page is not told.
    """
    turn, seat = state.table.turn, state.current_seat
    if turn is None or turn.no_equation or best_play(turn.hand, state.table.setup.rules).equation:
        return False
    return bool(seat.player and seat.player.reads_aloud) or is_first_game(state.game, seat)
