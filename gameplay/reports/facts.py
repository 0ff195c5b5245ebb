"""The grid of facts, for one child or a class: today, and as it stood on an earlier day."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from django.utils.translation import pgettext_lazy

from classroom.models import User
from gameplay.engine.equation import Step
from gameplay.engine.faces import Sign
from gameplay.engine.facts import ADDENDS, ALL_FACTS, FACTORS, Fact, fact_in
from gameplay.engine.knowledge import Knowledge, Status
from gameplay.engine.learning import Stop

from .knowledge import learning_of_each
from .learning import knowledge_of_each
from .school_days import today_in
from .trail import starts_of

STATUS_NAMES = {
    Status.KNOWN: pgettext_lazy("a fact", "Known"),
    Status.BEING_LEARNT: pgettext_lazy("a fact", "Being learnt"),
    Status.OFTEN_MISSED: pgettext_lazy("a fact", "Often missed"),
    Status.NOT_MET: pgettext_lazy("a fact", "Not met yet"),
}
FACTS_OF_SIGN = {sign: [fact for fact in ALL_FACTS if fact.sign is sign] for sign in Sign}
# A class's fact is often missed, or slow, when it is so for one in this many who have met it.
ONE_IN = 4


@dataclass(frozen=True)
class ChildsFacts:
    student: User
    knowledge: Knowledge
    # At the end of the earlier day.
    then: Mapping[Fact, Status]
    # None until the child has been placed.
    stop: Stop | None

    @cached_property
    def now(self) -> dict[Fact, Status]:
        return {fact: self.knowledge[fact].status for fact in ALL_FACTS}

    @cached_property
    def slow(self) -> set[Fact]:
        return {
            fact
            for fact, status in self.now.items()
            if self.knowledge[fact].is_slow and status is not Status.OFTEN_MISSED
        }

    @cached_property
    def known(self) -> set[Fact]:
        return _known_in(self.now)

    @cached_property
    def known_with_a_picture(self) -> set[Fact]:
        """Those that would be known, but that one of the child's supports was showing."""
        return set(self.knowledge.counting_pictures.facts(Status.KNOWN)) - self.known

    @property
    def has_had_pictures(self) -> bool:
        return self.student.picture_with_every_fact or bool(self.known_with_a_picture)

    @cached_property
    def known_then(self) -> set[Fact]:
        return _known_in(self.then)

    @property
    def gain(self) -> int:
        """Less than zero if more facts have slipped than have become known."""
        return len(self.known) - len(self.known_then)

    @property
    def kept(self) -> int:
        """How many of today's known facts are no gain."""
        return min(len(self.known), len(self.known_then))

    def has_met(self, sign: Sign) -> bool:
        return any(self.now[fact] is not Status.NOT_MET for fact in FACTS_OF_SIGN[sign])

    def to_practise(self, most: int) -> list[Fact]:
        """Those often missed, then those of their stop, then any others that they have missed."""
        at_the_stop = self.stop.facts if self.stop else ()
        managed = self.known | self.known_with_a_picture
        wanted = [
            *self.knowledge.facts(Status.OFTEN_MISSED),
            *(fact for fact in at_the_stop if fact not in managed),
            *(it for it in self.knowledge.facts(Status.BEING_LEARNT) if self.knowledge[it].misses),
        ]
        return list(dict.fromkeys(wanted))[:most]


def _known_in(statuses: Mapping[Fact, Status]) -> set[Fact]:
    return {fact for fact, status in statuses.items() if status is Status.KNOWN}


def facts_of_each(students: Sequence[User], since: date) -> list[ChildsFacts]:
    """In four queries. What a child knows comes from all their play, in any class."""
    ids = [student.pk for student in students]
    learnt, starts = learning_of_each(ids), starts_of(ids)
    models = knowledge_of_each(ids)
    return [
        ChildsFacts(
            student,
            learnt[student.pk].knowledge,
            learnt[student.pk].statuses_on(since),
            starts[student.pk].current_stop(models[student.pk], today_in(None)),
        )
        for student in students
    ]


@dataclass(frozen=True)
class Square:
    """One fact, and how many of the children stand where with it."""

    fact: Fact
    # What stands in the square: the product or the sum.
    number: int
    children: int
    met: int
    known: int
    missed: int
    slow: int = 0
    gain: int = 0

    @staticmethod
    def of(fact: Fact, statuses: Sequence[Status]) -> "Square":
        undoes = fact.sign in (Sign.SUBTRACT, Sign.DIVIDE)
        return Square(
            fact,
            fact.left if undoes else fact.answer,
            children=len(statuses),
            met=len(statuses) - statuses.count(Status.NOT_MET),
            known=statuses.count(Status.KNOWN),
            missed=statuses.count(Status.OFTEN_MISSED),
        )

    @property
    def status(self) -> Status:
        """For one child, this is simply their own."""
        if not self.met:
            return Status.NOT_MET
        if self._is_common(self.missed):
            return Status.OFTEN_MISSED
        # Children who were placed beyond a fact are seldom asked it, so most means of those asked.
        most_know_it = 2 * self.known > self.met and ONE_IN * self.known >= self.children
        return Status.KNOWN if most_know_it else Status.BEING_LEARNT

    @property
    def is_slow(self) -> bool:
        return self._is_common(self.slow)

    def _is_common(self, count: int) -> bool:
        """One child alone never colours a class's square."""
        return 0 < self.met <= ONE_IN * count and count >= min(2, self.children)


@dataclass(frozen=True)
class FactGrid:
    sign: Sign
    columns: list[str]
    rows: list[tuple[str, list[Square]]]


def fact_grid(children: Collection[ChildsFacts], sign: Sign, *, as_then: bool = False) -> FactGrid:
    """A − or ÷ fact stands where the + or × fact that it undoes does: 56, ÷ 7, = 8."""
    adds = sign in (Sign.ADD, Sign.SUBTRACT)
    undoes = sign in (Sign.SUBTRACT, Sign.DIVIDE)
    numbers = ADDENDS if adds else FACTORS

    def square(row: int, column: int) -> Square:
        whole = row + column if adds else row * column
        fact = fact_in(Step(whole if undoes else column, sign, row))
        assert fact is not None
        counted = Square.of(
            fact, [(child.then if as_then else child.now)[fact] for child in children]
        )
        return replace(
            counted,
            slow=0 if as_then else sum(fact in child.slow for child in children),
            gain=counted.known - sum(fact in child.known_then for child in children),
        )

    return FactGrid(
        sign,
        [f"={number}" if undoes else str(number) for number in numbers],
        [
            (f"{sign}{row}" if undoes else str(row), [square(row, column) for column in numbers])
            for row in numbers
        ],
    )


def sign_in_hand(children: Collection[ChildsFacts]) -> Sign:
    """The sign that most of them are working on. Stops without facts count as ×."""
    signs = Counter(
        child.stop.facts[0].sign if child.stop.facts else Sign.MULTIPLY
        for child in children
        if child.stop
    )
    if signs:
        return signs.most_common(1)[0][0]
    has_multiplied = any(child.has_met(Sign.MULTIPLY) for child in children)
    return Sign.MULTIPLY if has_multiplied else Sign.ADD
