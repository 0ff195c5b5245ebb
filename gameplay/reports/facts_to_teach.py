"""The facts that most children of a class keep missing."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.utils import timezone

from classroom.models import Classroom, User
from gameplay.engine.diagnosis import diagnose_step
from gameplay.engine.facts import ALL_FACTS, Fact
from gameplay.engine.focus import Focus
from gameplay.engine.knowledge import Knowledge, Status
from gameplay.models import FirstAnswer, VisitItem
from gameplay.models.turns import stored_number
from gameplay.names import SLIP_NAMES

from .facts import Square
from .mistakes import RECURS_FROM
from .teach_next import RECENT, practice_to_do

FACTS_AT_A_TIME = 3


@dataclass(frozen=True)
class WrongAnswer:
    step: str
    typed: str
    times: int
    # Empty where no slip explains it.
    looks_like: str


@dataclass(frozen=True)
class FactsToTeach:
    focus: Focus
    # Those who often miss at least one of the facts.
    students: list[User]
    # Those of them who do not have this practice to do already.
    to_assign: list[User]
    commonest: WrongAnswer | None


def facts_to_teach(
    classroom: Classroom, knowledge: Mapping[User, Knowledge], among: Sequence[Fact] = ALL_FACTS
) -> FactsToTeach | None:
    facts = _most_missed(knowledge.values(), among)
    if not facts:
        return None
    focus = Focus.of_facts(facts)
    students = [student for student, theirs in knowledge.items() if any(map(theirs.is_weak, facts))]
    practising = practice_to_do(classroom, str(focus), students)
    to_assign = [student for student in students if student not in practising]
    return FactsToTeach(focus, students, to_assign, _commonest(classroom, students, facts))


def _most_missed(knowledge: Collection[Knowledge], among: Sequence[Fact]) -> list[Fact]:
    """Those that the class's grid marks as often missed come first, so that the two agree."""
    squares = [Square.of(fact, [theirs[fact].status for theirs in knowledge]) for fact in among]
    missed = [square for square in squares if square.missed]
    missed.sort(key=lambda square: (square.status is not Status.OFTEN_MISSED, -square.missed))
    return sorted(square.fact for square in missed[:FACTS_AT_A_TIME])


def _commonest(
    classroom: Classroom, students: list[User], facts: Iterable[Fact]
) -> WrongAnswer | None:
    """Of their recent quick facts, the wrong answer that came most often, if any came again."""
    either_way = [f"{f.left} {f.sign} {f.right}" for f in facts]
    either_way += [f"{f.right} {f.sign} {f.left}" for f in facts if f.sign in "+×"]
    misses = FirstAnswer.objects.counted().filter(
        student__in=students,
        classroom=classroom,
        day__gte=timezone.localdate() - RECENT,
        right=False,
        step__in=either_way,
    )
    given = Counter(misses.order_by("-pk").values_list("step", "typed"))
    for (faces, typed), times in given.most_common(1):
        if times >= RECURS_FROM:
            diagnosis = diagnose_step(VisitItem(faces=faces).step, stored_number(typed))
            looks_like = str(SLIP_NAMES[diagnosis.slip]) if diagnosis else ""
            return WrongAnswer(faces, typed, times, looks_like)
    return None
