"""What a class can talk over after an assignment. No name ever leaves this module."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import takewhile

from django.db.models import Count

from gameplay.engine.dice import Hand
from gameplay.engine.equation import Equation
from gameplay.engine.judging import Outcome
from gameplay.engine.rules import RULE_SETS, Rules
from gameplay.engine.scoring import Play
from gameplay.engine.solver import best_play
from gameplay.engine.typed import write_number
from gameplay.models import Assignment, Turn
from gameplay.reports.mistakes import commonest_mistakes
from gameplay.reports.scope import Scope

MISTAKES_SHOWN = 3


@dataclass(frozen=True)
class CommonMistake:
    # Empty where no known slip explains it.
    name: str
    turns: int
    # A real example of it.
    equation: Equation
    typed_value: str

    @property
    def working(self) -> list[str]:
        """Write out the correct steps, stopping before any division by zero."""
        steps = takewhile(lambda step: not step.divides_by_zero, self.equation.steps)
        return [f"{step} = {write_number(step.result)}" for step in steps]


@dataclass(frozen=True)
class HandPlayed:
    """One way in which a hand was played, and by how many."""

    rolled_again: bool
    points: int
    equation: str
    students: int


@dataclass(frozen=True)
class SharedHand:
    hand: Hand
    rules: Rules
    ways: list[HandPlayed]

    @property
    def students(self) -> int:
        return sum(way.students for way in self.ways)

    @property
    def best(self) -> Play:
        return best_play(self.hand, self.rules)


def mistakes_to_discuss(assignment: Assignment) -> list[CommonMistake]:
    """List the commonest mistakes and then other wrong answers, without names."""
    attempts = Scope(assignment.classroom, assignment=assignment).attempts()
    explained = attempts.filter(decides_accuracy=True).exclude(slip="")
    kinds = [
        (mistake.words, mistake.turns, mistake.example.equation, mistake.example.typed_value)
        for mistake in commonest_mistakes(explained)
    ]
    others = (
        attempts.filter(outcome=Outcome.WRONG_VALUE)
        .exclude(turn__in=explained.values("turn"))
        .values_list("equation", "typed_value")
        .annotate(turns=Count("turn", distinct=True))
        .order_by("-turns", "equation", "typed_value")
    )
    kinds += [("", turns, equation, typed) for equation, typed, turns in others[:MISTAKES_SHOWN]]
    return [
        CommonMistake(name, turns, Equation.parse(equation, assignment.rule_set), typed)
        for name, turns, equation, typed in kinds[:MISTAKES_SHOWN]
    ]


def shared_hands(assignment: Assignment) -> list[SharedHand]:
    """List the first rolls that more than one student had, in the order that they came up."""
    turns = Scope(assignment.classroom, assignment=assignment).turns()
    rows = turns.filter(status=Turn.Status.SCORED, rolls__number=1).order_by("number", "pk")
    ways: dict[tuple[Hand, str], dict[int, tuple[bool, int, str]]] = defaultdict(dict)
    for first_roll, rules, student, rolls, points, equation in rows.values_list(
        "rolls__faces", "game__rules", "student", "rolls_made", "points", "equation"
    ):
        way = rolls > 1, points or 0, equation
        ways[Hand.parse(first_roll).sorted(), rules].setdefault(student, way)
    return [
        SharedHand(hand, RULE_SETS[rules], _tally(list(played.values())))
        for (hand, rules), played in ways.items()
        if len(played) > 1
    ]


def _tally(played: list[tuple[bool, int, str]]) -> list[HandPlayed]:
    return [HandPlayed(*way, students) for way, students in Counter(played).most_common()]
