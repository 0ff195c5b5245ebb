"""Playing visits to the Trail in tests, through the real actions."""

from unittest import mock

from gameplay.actions import trail
from gameplay.actions.games import free_game
from gameplay.engine import Hand
from gameplay.engine.learning import STOP_BY_KEY
from gameplay.engine.puzzles import SHOW_ME, Puzzle
from gameplay.engine.puzzles.every_way import THAT_IS_ALL
from gameplay.engine.trail import Bracketed, Help, RobotsTurn, turns
from gameplay.engine.ways import way_named
from gameplay.player.trail import VisitSoFar
from tests.gameplay.playing import finish_turn, loaded_dice, state_of


def start_visit(student, stop="times_4"):
    """With no stop, the child is placed."""
    game = trail.start_visit(free_game(student.home_class, student), STOP_BY_KEY.get(stop))
    if game.version == 0:
        trail.go_on(state_of(game))
    return game


def asked(game):
    return VisitSoFar.of(game).asked


def answer_fact(game, right=True, took_ms=2000):
    """Answer the bare fact, even if it was about to be taught."""
    step = asked(game).step
    if asked(game).item.help is Help.STEPS:
        trail.play_item(state_of(game), {"move": "know"})
    posted = {"move": "answer", "value": str(step.result + (not right)), "took_ms": str(took_ms)}
    trail.play_item(state_of(game), posted)
    return step


def put_right(game, knows=lambda step: True):
    """After a miss, type the right answer or each step to it, and go on."""
    row = VisitSoFar.of(game).latest
    if not row.item.was_led:
        trail.play_item(state_of(game), {"move": "answer", "value": str(row.step.result)})
        return
    for led in way_named(row.step, row.visit.way, row.item.way).steps[row.state["done"] :]:
        if not knows(led.step):
            trail.play_item(state_of(game), {"move": "show"})
        trail.play_item(state_of(game), {"move": "answer", "value": str(led.answer)})
    trail.go_on(state_of(game))


def answer_puzzle(game, answer):
    """Post an answer as the page does. It is written as the engine stores it."""
    move = answer if answer in (SHOW_ME, THAT_IS_ALL) else "answer"
    posted = {"move": move, "face": answer, "way": answer} | {f"roll_{n}": "on" for n in answer}
    trail.play_item(state_of(game), posted)


def solve_puzzle(game):
    for answer in asked(game).item.solution:
        answer_puzzle(game, answer)


def play_one_item(game, knows=lambda step: True):
    state, item = state_of(game), asked(game)
    if state.open_turn:
        finish_turn(game)
    elif item and isinstance(item.item, Puzzle):
        solve_puzzle(game)
    elif item and item.is_quick_fact:
        answer_fact(game, knows(item.step))
    elif item and isinstance(bracketed := item.item, Bracketed):
        value = bracketed.equation.value + (not all(map(knows, bracketed.equation.steps)))
        trail.play_item(state, {"move": "answer", "value": str(value)})
    elif not item and (latest := VisitSoFar.of(game).latest) and latest.is_quick_fact:
        put_right(game, knows)
    else:
        trail.go_on(state)


def to_robots_turn(game):
    while not (item := asked(game)) or item.kind != RobotsTurn.kind:
        play_one_item(game)
    return game


def to_own_turn(game, first_roll):
    to_robots_turn(game)
    with loaded_dice(first_roll):
        trail.go_on(state_of(game))
    game.refresh_from_db()
    return game


def robot_rolls(*hands):
    """A context in which each of the robot's turns has these rolls."""
    return mock.patch.object(turns, "robots_rolls", return_value=tuple(map(Hand.parse, hands)))


def finish_visit(game, knows=lambda step: True):
    while not state_of(game).game.is_over:
        play_one_item(game, knows)
    game.refresh_from_db()
    return game


def visit(student, stop="times_4", knows=lambda step: True):
    return finish_visit(start_visit(student, stop), knows)
