"""What children know: the model that was kept for each, plus every answer since."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db.models import Q, QuerySet

from classroom.models import User
from gameplay.engine.equation import Step
from gameplay.engine.faces import Sign
from gameplay.engine.learning import (
    STOP_BY_KEY,
    VERSION,
    Evidence,
    Knowledge,
    Topic,
    Wider,
    topic_of,
)
from gameplay.models import EarlierStars, FirstAnswer, KeptKnowledge, Seat
from gameplay.models.answers import BETWEEN_STEPS
from plumbing.prepared import Blank, Prepared, PreparedValues

# What the model reads of a row. Years of rows are read as tuples, which is several times quicker.
COLUMNS = (
    *("pk", "student", "seat_id", "day", "asked"),
    *("step", "skill", "right", "help", "took_ms", "hardness", "way"),
)
Row = Sequence[Any]

_WHOLE_NUMBER_STEP = re.compile(r"([0-9]+) (\S) ([0-9]+)")
_ASKED_ALONE = (FirstAnswer.Asked.QUICK_FACT, FirstAnswer.Asked.CHECK)
_WITH_HELP = (FirstAnswer.Help.HINT, FirstAnswer.Help.SECOND_TRY, FirstAnswer.Help.ON_A_DIE)

# Each move on the Trail reads one child's knowledge.
_KEPT = Prepared(KeptKnowledge.objects.filter(pk=Blank("student"), version=VERSION))
_SINCE = PreparedValues(
    FirstAnswer.objects.counted()
    .filter(student=Blank("student"), pk__gt=Blank("last_answer"))
    .order_by("pk")
    .values_list(*COLUMNS)
)


@dataclass
class Folded:
    """One child's knowledge, and how far into their answers it goes."""

    knowledge: Knowledge
    last_answer: int = 0
    answers: int = 0

    @staticmethod
    def of(kept: KeptKnowledge) -> "Folded":
        return Folded(Knowledge.load(json.loads(kept.dumped)), kept.last_answer, kept.answers)

    def add(self, rows: Iterable[Row]) -> None:
        for row in rows:
            _add(self.knowledge, row)
            self.last_answer, self.answers = row[0], self.answers + 1


def knowledge_of(student: User) -> Knowledge:
    kept = _KEPT.first(student=student.pk)
    folded = Folded.of(kept) if kept else before_any_answer([student.pk])[student.pk]
    folded.add(answers_since(student.pk, folded.last_answer))
    return folded.knowledge


def knowledge_of_each(student_ids: Iterable[int]) -> dict[int, Knowledge]:
    """Return each child's knowledge by ID, in at most three queries."""
    student_ids = list(student_ids)
    rows = KeptKnowledge.objects.filter(pk__in=student_ids, version=VERSION)
    folded = {kept.pk: Folded.of(kept) for kept in rows}
    folded |= before_any_answer([pk for pk in student_ids if pk not in folded])
    last_answers = {pk: each.last_answer for pk, each in folded.items()}
    for row in _answers_after(last_answers).order_by("pk").values_list(*COLUMNS).iterator():
        folded[row[1]].add([row])
    return {pk: folded[pk].knowledge for pk in student_ids}


def knowledge_at(seat: Seat) -> Knowledge:
    """Return what a seat's player knows.

    A visitor, a teacher, or a child whose game was left out is known by this one game.
    """
    if seat.counted and seat.player:
        return knowledge_of(seat.player)
    folded = Folded(Knowledge())
    folded.add(seat.first_answers.order_by("pk").values_list(*COLUMNS))
    return folded.knowledge


def add_unsaved(knowledge: Knowledge, answers: Iterable[FirstAnswer]) -> None:
    """Let the model take in rows that are about to be saved."""
    for answer in answers:
        _add(knowledge, (None, None, *(getattr(answer, name) for name in COLUMNS[2:])))


def answers_since(student_id: int, last_answer: int) -> list[list[Any]]:
    return _SINCE.values(student=student_id, last_answer=last_answer)


def answers_not_kept(student_ids: Iterable[int]) -> QuerySet[FirstAnswer]:
    """Return the answers that reading these children's knowledge would have to add."""
    last_answers = dict.fromkeys(student_ids, 0)
    kept = KeptKnowledge.objects.filter(pk__in=list(last_answers), version=VERSION)
    return _answers_after(last_answers | dict(kept.values_list("pk", "last_answer")))


def before_any_answer(student_ids: Sequence[int]) -> dict[int, Folded]:
    """Start each child's model with the stars and the stop that an upgrade must not take away."""
    started = {pk: Folded(Knowledge()) for pk in student_ids}
    for earlier in EarlierStars.objects.filter(student__in=student_ids):
        reached = STOP_BY_KEY.get(earlier.stop) if earlier.reached else None
        started[earlier.student_id].knowledge.keep({earlier.stop: earlier.stars}, reached)
    return started


def _answers_after(last_answers: dict[int, int]) -> QuerySet[FirstAnswer]:
    together = defaultdict(list)
    for student_id, last_answer in last_answers.items():
        together[last_answer].append(student_id)
    each = (Q(student__in=ids, pk__gt=last_answer) for last_answer, ids in together.items())
    return FirstAnswer.objects.counted().filter(Q(Q(pk__in=[]), *each, _connector=Q.OR))


def _add(knowledge: Knowledge, row: Row) -> None:
    _pk, _student, seat, school_day, asked, steps, skill, right, help, took_ms, hardness, way = row
    day = school_day.toordinal()
    if asked == FirstAnswer.Asked.PUZZLE:
        knowledge.add(Evidence(Wider.TRICKY, right, day, hardness=hardness, puzzle=skill))
        return
    topics = (Wider(skill),) if skill else topics_in(steps)
    if not topics:
        return
    # A miss that no one step explains is put down to the step that was likeliest to be missed.
    topic = min(topics, key=lambda it: knowledge.chance(it, day)) if topics[1:] else topics[0]
    if asked == FirstAnswer.Asked.OUT_OF_TIME:
        knowledge.add(Evidence(topic, right, day, out_of_time=True))
        return
    if asked == FirstAnswer.Asked.PART_OF_A_CHECK:
        knowledge.add(Evidence(topic, right, day, game=seat, speaks_for_itself=True))
        return
    # A score check's time covers several steps, so it says little of any one.
    seconds = took_ms / 1000 if took_ms and asked in _ASKED_ALONE else None
    supported = help == FirstAnswer.Help.SUPPORT
    helped = help in _WITH_HELP
    knowledge.add(Evidence(topic, right, day, helped, supported, seconds, game=seat, way=way))


@lru_cache(maxsize=8192)
def topics_in(steps: str) -> tuple[Topic, ...]:
    """Return the topics of a row's `step`. A step with a negative or a fraction has none."""
    found = (_WHOLE_NUMBER_STEP.fullmatch(step) for step in steps.split(BETWEEN_STEPS))
    topics = (topic_of(Step(int(it[1]), Sign(it[2]), int(it[3]))) for it in found if it)
    return tuple(topic for topic in topics if topic)
