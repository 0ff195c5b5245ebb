"""A puzzle as its player sees it. Nothing here holds the solution until the puzzle is over."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import singledispatch
from typing import NamedTuple

from gameplay.engine.dice import ALL_DICE
from gameplay.engine.equation import Equation
from gameplay.engine.faces import Face
from gameplay.engine.puzzles import SHOW_ME, EveryWay, HiddenDie, KeepOrRoll, Marked, Puzzle
from gameplay.engine.puzzles.every_way import THAT_IS_ALL, equation_in
from gameplay.engine.puzzles.keep_or_roll import Choice, Odds, choice_in
from gameplay.engine.reach import ADD_AND_SUBTRACT
from gameplay.models import Seat, VisitItem
from gameplay.models.robots import Robot

WAYS_SHOWN_OF_A_ROLL = 3


@dataclass(frozen=True)
class PuzzleShown:
    number: int
    robot: Robot
    faces: list[str]
    marked: Marked
    # The pointing hand leads a player through their first puzzle of each kind.
    is_new_to_them: bool
    # What only this kind of puzzle shows.
    own: object


def puzzle_in(row: VisitItem) -> Puzzle:
    puzzle = row.item
    assert isinstance(puzzle, Puzzle)
    return puzzle


def shown(row: VisitItem, seat: Seat, robot: Robot) -> PuzzleShown:
    puzzle, answers = puzzle_in(row), row.state["answers"]
    marked = puzzle.mark(answers)
    is_new = not (marked.is_over or _has_met(row.kind, seat))
    own = _own(puzzle, answers, marked)
    return PuzzleShown(row.number, robot, row.faces.split(), marked, is_new, own)


def _has_met(kind: str, seat: Seat) -> bool:
    seats = seat.player.seats.all() if seat.player else [seat]
    return VisitItem.objects.filter(visit__seat__in=seats, kind=kind).exclude(right=None).exists()


@singledispatch
def _own(puzzle: Puzzle, answers: Sequence[str], marked: Marked) -> object:
    raise NotImplementedError


@dataclass(frozen=True)
class HiddenDieShown:
    is_laid: bool
    hides_a_sign: bool
    choices: list[str]
    tried: list[str]
    # Each right face with its equation, the child's own first.
    solutions: list[tuple[Face, str]]


@_own.register
def _hidden_die(puzzle: HiddenDie, answers: Sequence[str], marked: Marked) -> HiddenDieShown:
    right = puzzle.right_faces if marked.is_over else ()
    solutions = [
        (face, _written(puzzle.way_with(face)))
        for face in sorted(right, key=lambda face: str(face) not in answers)
    ]
    choices = list(map(str, puzzle.choices))
    return HiddenDieShown(puzzle.is_laid, puzzle.hides_a_sign, choices, list(answers), solutions)


def _written(way: Equation) -> str:
    """Write an equation, leaving out the brackets of a line of + and − read from the left.

    The youngest have not met brackets.
    """
    is_plain = not way.right_first and {step.sign for step in way.steps} <= ADD_AND_SUBTRACT
    return " ".join(map(str, way.faces)) if is_plain else str(way)


@dataclass(frozen=True)
class EveryWayShown:
    found: list[str]
    missing: list[str]
    # What the last answer was: a new way, an equation that is none, or "that is all" too soon.
    just_found: bool
    not_zero: str
    stopped_too_soon: bool


@_own.register
def _every_way(puzzle: EveryWay, answers: Sequence[str], marked: Marked) -> EveryWayShown:
    last = equation_in(answers[-1]) if answers else None
    return EveryWayShown(
        found=list(map(str, puzzle.found(answers))),
        missing=list(map(str, puzzle.missing(answers))) if marked.is_over else [],
        just_found=last is not None and last.value == 0,
        not_zero=str(last) if last and last.value else "",
        stopped_too_soon=bool(answers) and answers[-1] == THAT_IS_ALL and not marked.is_over,
    )


class Chosen(NamedTuple):
    # Each face, and whether its die is rolled.
    dice: list[tuple[Face, bool]]
    odds: Odds
    percent: int


@dataclass(frozen=True)
class KeepOrRollShown:
    # The face that each die shows, and all six of its faces.
    dice: list[tuple[Face, tuple[Face, ...]]]
    yours: Chosen | None = None
    # None also where the child's own choice was a best one.
    best: Chosen | None = None
    # A few of the rolls that the best choice hopes for, each with a different first step.
    ways: tuple[str, ...] = ()


@_own.register
def _keep_or_roll(puzzle: KeepOrRoll, answers: Sequence[str], marked: Marked) -> KeepOrRollShown:
    dice = list(zip(puzzle.showing.faces, puzzle.dice, strict=True))
    if not marked.is_over:
        return KeepOrRollShown(dice)
    yours = choice_in(answers[0])
    best = yours if marked.right else puzzle.best[0]
    ways = {way.steps[0]: str(way) for way in puzzle.ways_after(best)}
    return KeepOrRollShown(
        dice,
        yours=None if answers[0] == SHOW_ME else _chosen(puzzle, yours),
        best=None if marked.right else _chosen(puzzle, best),
        ways=tuple(ways.values())[:WAYS_SHOWN_OF_A_ROLL],
    )


def _chosen(puzzle: KeepOrRoll, choice: Choice) -> Chosen:
    odds = puzzle.odds(choice)
    dice = [(puzzle.showing.faces[die], die in choice) for die in ALL_DICE]
    return Chosen(dice, odds, round(100 * odds.chance))
