"""Playing games in tests through the real actions, with chosen dice."""

from unittest import mock

from gameplay.actions import dealing, moves
from gameplay.actions.games import free_game, start_game
from gameplay.engine import Equation, Hand, best_play
from gameplay.engine.bot import right_answer
from gameplay.engine.judging import Answer
from gameplay.engine.moves import AddFaces, CheckScore, ClaimNoEquation, TakeHint
from gameplay.engine.typed import read_answer
from gameplay.models import Game, Mode
from gameplay.models.running import Deal
from gameplay.models.state import GameState


def new_game(sitters, **fields):
    return start_game(Game(**fields), sitters)


def game_of(host, **fields):
    """Unsaved, with the rules and dice of the host's class."""
    game = free_game(host.home_class, host)
    for name, value in fields.items():
        setattr(game, name, value)
    return game


def solo_game(student, **fields):
    return start_game(game_of(student, **{"rounds": 10, **fields}), [student])


def versus_game(*sitters, **fields):
    return start_game(game_of(sitters[0], **{"mode": Mode.VERSUS, "limit": 30, **fields}), sitters)


def state_of(game):
    return GameState.of(Game.objects.get(pk=game.pk))


def loaded_dice(*hands):
    """A context in which throws land on these hands in order, the last one over and over."""
    coming = [Hand.parse(hand) for hand in hands]

    def deal(*_):
        return Deal(coming.pop(0) if len(coming) > 1 else coming[0])

    return mock.patch.object(dealing, "deal", deal)


def move(game, chosen):
    """The current player makes an engine move."""
    state = state_of(game)
    return moves.make_move(state, state.current_seat, chosen)


def roll(game, faces=None, dice=(0, 1, 2, 3, 4)):
    """With rolls left, the faces must be ones that the game's dice have, die 1 first."""
    state = state_of(game)
    if faces is None:
        return moves.roll(state, state.current_seat, dice)
    with loaded_dice(faces):
        return moves.roll(state, state.current_seat, dice)


def answer(game, equation, value, total=None, first=None):
    typed_total = None if total is None else read_answer(str(total))
    typed_first = None if first is None else read_answer(str(first))
    parsed = Equation.parse(equation, game.rule_set)
    return move(game, Answer(parsed, read_answer(str(value)), typed_total, typed_first))


def hint(game, times=1):
    for _ in range(times):
        move(game, TakeHint())


def finish_turn(game):
    """Check the last score and roll if need be, then end the turn with the dice's best play."""
    while True:
        table = state_of(game).table
        if table.is_over:
            return None
        if table.check:
            move(game, CheckScore(table.check.points))
            continue
        best = table.turn and best_play(table.turn.hand, table.setup.rules)
        if best and best.equation:
            return move(game, right_answer(best))
        if table.rolls_left:
            roll(game)
        else:
            move(game, ClaimNoEquation())
            return move(game, AddFaces(best.points))


def finish_game(game):
    while not state_of(game).game.is_over:
        finish_turn(game)
    game.refresh_from_db()
