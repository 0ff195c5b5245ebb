"""One student's mistakes, replayed turns and personal bests."""

from gameplay.engine.moves import AskCoach
from gameplay.reports import mistakes
from gameplay.reports.history import Bests, personal_bests
from gameplay.reports.replay import MOST_STEPS, replays
from gameplay.reports.scope import Scope
from tests.gameplay.playing import answer, hint, move, roll, solo_game

from .turns import DIVIDING, MINUSES, ONE_SIGN, TIMES_ZERO, divide, play_turn


def test_recurring_mistakes_facts_and_rule_slips_are_kept_apart(classroom, ada):
    divide(ada, wrong=2)
    game = solo_game(ada)
    play_turn(game, ONE_SIGN, ("4 x 3", 16, 18), ("4 x 3", 15, 17), ("4 x 3", 12, 12))
    play_turn(game, MINUSES, ("3 - 4", -1, 6))
    scope = Scope(classroom, ada)
    recurring = [(found.words, found.turns) for found in mistakes.recurring_mistakes(scope)]
    assert recurring == [("Subtracted where the sign was ÷", 2)]
    assert mistakes.missed_facts(scope) == [("6 ÷ 2", 2), ("4 × 3", 1)]
    assert mistakes.rule_slips(scope) == [
        ("Right value, wrong total", 1),
        ("Right arithmetic that does not count", 1),
    ]


def test_a_turn_replays_in_the_order_that_it_happened(ada):
    game = solo_game(ada)
    roll(game, MINUSES)
    answer(game, "6 - 4", 3, 7)
    move(game, AskCoach())
    roll(game, DIVIDING, dice=(0, 2, 3, 4))
    hint(game)
    answer(game, "4 - (6 / 2)", 1)
    [replay] = replays(game.turns.all())
    assert [str(step.roll or step.hint or step.attempt) for step in replay.steps] == [
        *(MINUSES, "6 − 4 = 3", "Roll coach"),
        *(DIVIDING, "Hint 1", "4 − (6 ÷ 2) = 1"),
    ]
    assert [face for face, kept in replay.steps[3].dice if kept] == ["6"]


def test_an_endless_turn_shows_its_start_and_its_end(ada):
    guesses = [("4 - (6 / 2)", value) for value in range(2, MOST_STEPS + 5)]
    [replay] = replays([play_turn(solo_game(ada), DIVIDING, *guesses)])
    assert (len(replay.steps), replay.steps_left_out) == (MOST_STEPS, 5)
    assert replay.steps[0].roll
    assert replay.steps[-1].is_right


def test_personal_bests_come_from_finished_games(ada):
    divide(ada, right=1, wrong=1)
    two_turns = solo_game(ada, rounds=2)
    to_the_limit = solo_game(ada, rounds=None, limit=10)
    for game, faces in [
        *[(two_turns, faces) for faces in (TIMES_ZERO, DIVIDING)],
        *[(to_the_limit, faces) for faces in (ONE_SIGN, DIVIDING, ONE_SIGN)],
        (solo_game(ada, rounds=2), TIMES_ZERO),
    ]:
        play_turn(game, faces)
    assert personal_bests(ada) == Bests(
        streak=6, zeros=2, wins=0, lowest_totals=[(2, 1)], longest_games=[(10, 3)]
    )
