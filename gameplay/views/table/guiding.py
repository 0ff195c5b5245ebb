"""Who is led by the pointing hand, and what it may tell them."""

from gameplay.engine.solver import best_play
from gameplay.engine.trail import RobotsTurn
from gameplay.models import Game, Seat, Turn
from gameplay.models.formats import WITH_REROLLS
from gameplay.models.state import GameState


def is_first_game(game: Game, seat: Seat) -> bool:
    """Whether this player has finished no turn in any other game that is played this way.

    All games with rolling count as one way, and a match on the Trail as another.
    """
    if seat.is_computer:
        return False
    played = Turn.objects.filter(status=Turn.Status.SCORED).exclude(seat=seat)
    if seat.player_id:
        played = played.filter(seat__player=seat.player_id)
    elif game.visitor:
        played = played.filter(game__visitor=game.visitor).exclude(game=game)
    else:
        return True
    if game.setup.dice_to_call:
        return not played.filter(seat__visit__items__kind=RobotsTurn.kind).exists()
    alike = played.filter(mode__in=WITH_REROLLS if game.format.rolls > 1 else [game.mode])
    return not alike.exists()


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
