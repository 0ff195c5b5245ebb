"""Who is led by the pointing hand, and what it may tell them."""

from gameplay.engine.solver import best_play
from gameplay.models import Game, Seat, Turn, Visit
from gameplay.models.formats import WITH_REROLLS
from gameplay.models.state import GameState


def is_first_game(game: Game, seat: Seat) -> bool:
    """Whether this player has finished no turn in any other game that is played this way.

    All games with rolling count as one way. The hand of the day shows nothing of a visit to the
    Trail, so it does not count.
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
    alike = played.filter(mode__in=WITH_REROLLS if game.format.rolls > 1 else [game.mode])
    return not alike.exclude(seat__visit__kind=Visit.Kind.HAND_OF_THE_DAY).exists()


def tells_of_no_equation(state: GameState) -> bool:
    """Whether the dice have no equation, and the page may know that so as to point the way.

    Other players have to see it for themselves, so their page is not told.
    """
    turn, seat = state.table.turn, state.current_seat
    if turn is None or turn.no_equation or best_play(turn.hand, state.table.setup.rules).equation:
        return False
    return bool(seat.player and seat.player.reads_aloud) or is_first_game(state.game, seat)
