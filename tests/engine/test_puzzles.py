"""Each kind of puzzle against brute force, which here shares no code with the engine."""

import json
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from random import Random

import pytest

from gameplay.engine import Hand, Illegal, Sign
from gameplay.engine.equation import Step
from gameplay.engine.facts import read_fact
from gameplay.engine.learning import STOP_BY_KEY, STOPS, Evidence, Knowledge, Wider
from gameplay.engine.puzzles import (
    PUZZLE_KINDS,
    SHOW_ME,
    EveryWay,
    HiddenDie,
    KeepOrRoll,
    set_puzzle,
)
from gameplay.engine.puzzles.every_way import THAT_IS_ALL
from gameplay.engine.trail import hand_of_the_day


def work_out(left, sign, right):
    """None for a step that the school rules refuse."""
    if left is None or right is None or (sign == "÷" and (right == 0 or left % right)):
        return None
    value = {"+": left + right, "−": left - right, "×": left * right, "÷": left // (right or 1)}
    return value[sign] if value[sign] >= 0 else None


def in_one_order(left, sign, right):
    if sign in "+×":
        left, right = sorted((str(left), str(right)))
    return f"[{left} {sign} {right}]"


@cache
def zeros(numbers, signs):
    """Every equation that makes 0, with a name that ignores swapping."""
    found = {}
    for (a, b, c), (s, t) in product(permutations(numbers), permutations(signs)):
        if work_out(work_out(a, s, b), t, c) == 0:
            found[f"({a} {s} {b}) {t} {c}"] = in_one_order(in_one_order(a, s, b), t, c)
        if work_out(a, s, work_out(b, t, c)) == 0:
            found[f"{a} {s} ({b} {t} {c})"] = in_one_order(a, s, in_one_order(b, t, c))
    return found


def zeros_of(faces):
    numbers = sorted(face for face in faces if isinstance(face, int))
    signs = sorted(str(face) for face in faces if isinstance(face, Sign))
    return zeros(tuple(numbers), tuple(signs))


def some(kind, count, stops=STOPS):
    chance = Random(kind.kind)
    return [
        set_puzzle(kind, chance.uniform(-2, 7), chance.choice(stops), chance) for _ in range(count)
    ]


def answered(puzzle, *texts):
    answers = []
    for text in texts:
        answers.append(puzzle.read_answer(text, answers))
    return puzzle.mark(answers)


def test_the_hidden_die_takes_every_face_that_makes_zero_and_no_other():
    with_two_answers = 0
    for puzzle in some(HiddenDie, 200):
        right = [face for face in puzzle.choices if zeros_of(puzzle.with_face(face).faces)]
        assert 0 < len(right) < len(puzzle.choices), puzzle
        for face in puzzle.choices:
            assert answered(puzzle, str(face)).right == (face in right), (puzzle, face)
        assert all(str(puzzle.way_with(it)) in zeros_of(puzzle.with_face(it).faces) for it in right)
        with_two_answers += len(right) > 1
    assert with_two_answers


def test_every_way_is_solved_by_any_spelling_of_each_way_and_by_nothing_less():
    chance, counts = Random(1), set()
    for puzzle in some(EveryWay, 200):
        spellings = {}
        for written, way in zeros_of(puzzle.dice.faces).items():
            spellings.setdefault(way, []).append(written)
        one_of_each = [chance.choice(each) for each in spellings.values()]
        assert answered(puzzle, *one_of_each, THAT_IS_ALL).right is True, puzzle
        if spellings:
            assert answered(puzzle, *one_of_each[1:], THAT_IS_ALL).right is False, puzzle
        for each in spellings.values():
            with pytest.raises(Illegal, match="You have that way"):
                answered(puzzle, each[0], each[-1])
        counts.add(len(spellings))
    assert counts >= {0, 1, 2, 4}


def test_keep_or_roll_has_the_exact_odds_and_takes_every_best_choice():
    for puzzle in some(KeepOrRoll, 8):
        chances = {}
        for choice in (it for size in range(1, 6) for it in combinations(range(5), size)):
            lying = puzzle.showing.faces
            rolls = list(
                product(*(puzzle.dice[n] if n in choice else [lying[n]] for n in range(5)))
            )
            wins = sum(bool(zeros_of(roll)) for roll in rolls)
            assert puzzle.odds(choice) == (wins, len(rolls)), (puzzle, choice)
            chances["".join(map(str, choice))] = Fraction(wins, len(rolls))
        assert not zeros_of(puzzle.showing.faces)
        for choice, chance in chances.items():
            assert answered(puzzle, choice).right == (chance == max(chances.values()))


@pytest.mark.parametrize("kind", PUZZLE_KINDS)
@pytest.mark.parametrize("step", [Step(1, Sign.ADD, 1), Step(4, Sign.MULTIPLY, 50)], ids=str)
def test_the_smallest_and_largest_steps_make_puzzles(kind, step):
    for seed in range(10):
        puzzle = kind.made_from(step, STOPS[-1], Random(seed))
        assert kind.read(puzzle.faces, puzzle.state).mark(puzzle.solution).right


@pytest.mark.parametrize("kind", PUZZLE_KINDS)
def test_a_stored_puzzle_is_read_back_and_is_solved_by_its_own_solution(kind):
    for puzzle in some(kind, 20):
        assert len(puzzle.faces) <= 24
        assert kind.read(puzzle.faces, json.loads(json.dumps(puzzle.state))) == puzzle
        assert answered(puzzle, *puzzle.solution) == (True, True, 2)
        assert answered(puzzle, SHOW_ME) == (False, True, 0)


def test_an_equation_that_comes_to_zero_against_the_rules_is_no_slip():
    puzzle = EveryWay(Hand.parse("3 4 7 + -"))
    with pytest.raises(Illegal, match="below 0"):
        answered(puzzle, "(3 - 7) + 4")
    assert answered(puzzle, "(7 + 4) - 3").right is False


@pytest.mark.parametrize("kind", PUZZLE_KINDS)
def test_a_higher_level_is_set_harder_puzzles(kind):
    def hardness_at(level):
        chance = Random(1)
        return sum(set_puzzle(kind, level, STOPS[-1], chance).hardness for _ in range(10)) / 10

    assert hardness_at(0) + 1 < hardness_at(2.5) < hardness_at(5) - 1


def test_the_youngest_get_a_line_of_small_sums_with_one_die_hidden():
    for seed in range(50):
        puzzle = hand_of_the_day(Knowledge(), STOP_BY_KEY["subtract_within_10"], Random(seed))
        [face] = puzzle.right_faces
        a, one, b, other, c = puzzle.with_face(face).faces
        assert puzzle.is_laid
        assert max(a, b, c) <= 10
        assert {one, other} <= {"+", "−"}
        assert work_out(work_out(a, one, b), other, c) == 0


def test_puzzles_move_the_level_and_say_nothing_about_facts():
    knowledge, fact = Knowledge(), read_fact("7 × 8")
    knowledge.add(Evidence(fact, right=True, day=1))
    before = knowledge.estimate(fact, 1), knowledge.counts(1)
    solver, stuck = (
        knowledge.after(
            [Evidence(Wider.TRICKY, right, day=1, hardness=1.0, puzzle="every_way")] * 30
        )
        for right in (True, False)
    )
    low, start, high = (it.puzzle_level("every_way") for it in (stuck, knowledge, solver))
    assert low + 1 < start < high - 1
    assert start < solver.puzzle_level("hidden_die") < high
    for after in (solver, stuck):
        assert (after.estimate(fact, 1), after.counts(1), after.earned) == (*before, {})
