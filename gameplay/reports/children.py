"""What the model says of one child today, as every page and export shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.models import User
from gameplay.engine.facts import ALL_FACTS, Fact
from gameplay.engine.learning import (
    FIRST_STOP,
    Counts,
    Estimate,
    Knowledge,
    Need,
    Stop,
    Wider,
    missed_families,
    often_missed,
    slow_families,
)
from gameplay.engine.learning.needs import FACTS_TO_SHOW
from gameplay.engine.learning.stops import FIRST_TABLE
from gameplay.names import left_to_right, listed_with_and
from gameplay.trail_names import stop_name

from .flags import Flag
from .learning import knowledge_of_each
from .summary import RECENT_DAYS
from .trail import Start, starts_of

# The most times tables, or facts, that a flag names.
MOST_NAMED = 3
# A week without play may be only a holiday.
QUIET_AFTER_DAYS = 10


@dataclass(frozen=True, eq=False)
class Child:
    student: User
    knowledge: Knowledge
    today: date
    # None until their first visit has found their place on the Trail.
    stop: Stop | None
    # The key of the way that their teacher showed them, while they are at the stop that it was for.
    given_way: str = ""

    @property
    def day(self) -> int:
        return self.today.toordinal()

    @property
    def last_played(self) -> date | None:
        return date.fromordinal(self.knowledge.day) if self.knowledge.day else None

    @property
    def is_timed(self) -> bool:
        """Whether the child's answers are timed. If not, pages say nothing about speed."""
        return self.knowledge.is_timed and not self.student.untimed

    @cached_property
    def counts(self) -> Counts:
        counts = self.knowledge.counts(self.day)
        return counts if self.is_timed else counts._replace(by_heart=0)

    @cached_property
    def estimates(self) -> dict[Fact, Estimate]:
        return {fact: self.knowledge.estimate(fact, self.day) for fact in ALL_FACTS}

    @cached_property
    def often_missed(self) -> list[Fact]:
        return often_missed(self.knowledge, self.day)

    def learnt_after(self, day: date) -> list[Fact]:
        """Return the facts learnt since that day ended. No page shows any other gain."""
        return self.knowledge.learnt_since(day.toordinal() + 1, self.day)

    @cached_property
    def learnt_lately(self) -> list[Fact]:
        return self.learnt_after(self.today - timedelta(days=RECENT_DAYS))

    def _has_reached(self, stop: Stop | None) -> bool:
        """Dividing as a whole has no stop, and is reached with the first times table."""
        return self.stop is None or (stop or FIRST_TABLE).number <= self.stop.number

    @cached_property
    def _often_missed_so_far(self) -> list[Fact]:
        return [fact for fact in self.often_missed if self._has_reached(FIRST_STOP[fact])]

    @property
    def hard_facts(self) -> list[Fact]:
        """Return the facts that they often miss up to their stop, or else those further on."""
        return self._often_missed_so_far or self.often_missed

    @cached_property
    def missed_families(self) -> list[Need]:
        """Return the earliest family of facts that they miss.

        If it is a times table, the next few tables that they have reached and miss come with it.
        A check or a roll can ask what a child has never been taught, so a family beyond their stop
        counts only if nothing nearer needs teaching.

        Passing over the best play in a tricky hand is no mistake in arithmetic, so it is left out.
        """
        missed = [
            need
            for need in missed_families(self.knowledge, self.day)
            if not (need.stop and need.stop.topic is Wider.TRICKY)
        ]
        reached = [need for need in missed if self._has_reached(need.stop)] or self._own_stop()
        if not reached:
            return [] if self._often_missed_so_far else missed[:1]
        tables = [need for need in reached if need.stop and need.stop.times_table]
        return tables[:MOST_NAMED] if tables[:1] == reached[:1] else reached[:1]

    def _own_stop(self) -> list[Need]:
        """The stop that they are working on is a need too, once they often miss a few of it."""
        facts = self.stop.facts if self.stop else ()
        missed = tuple(fact for fact in facts if fact in self.often_missed)
        asked = sum(bool(self.knowledge.memory(fact).recent) for fact in facts)
        return [Need(self.stop, missed, asked)] if len(missed) >= FACTS_TO_SHOW else []

    @cached_property
    def slow_facts(self) -> list[Fact]:
        """Facts that they were timed on, in families that they get right but slowly."""
        facts = (fact for need in slow_families(self.knowledge, self.day) for fact in need.facts)
        return list(dict.fromkeys(facts)) if self.is_timed else []

    @property
    def works_most_out(self) -> bool:
        return 2 * self.counts.by_heart < self.counts.known and bool(self.slow_facts)

    @cached_property
    def flags(self) -> list[Flag]:
        """What a teacher should look at: the child's first need, and a long time without play."""
        if not self.last_played:
            return [Flag(_("Has not played yet"))]
        flags = []
        if self.missed_families:
            # Nearly every child misses some of what they are learning. Missing most is urgent.
            first = self.missed_families[0]
            is_urgent = 2 * len(first.facts) > first.asked
            flags.append(Flag(_misses(self.missed_families), urgent=is_urgent))
        elif self.hard_facts:
            facts = listed_with_and([left_to_right(it) for it in self.hard_facts[:MOST_NAMED]])
            flags.append(Flag(_("Misses %(facts)s") % {"facts": facts}))
        elif self.works_most_out:
            flags.append(Flag(_("Right, but works most out")))
        if (days := (self.today - self.last_played).days) >= QUIET_AFTER_DAYS:
            flags.append(Flag(ngettext("No play for %d day", "No play for %d days", days) % days))
        return flags

    def to_practise(self, most: int) -> list[Fact]:
        """Return the facts that they often miss, then those of their stop not known yet, and then
        those that they are slow at.

        Any that lie beyond their stop come last.
        """
        missed = (fact for need in self.missed_families for fact in need.facts)
        at_the_stop = self.stop.facts if self.stop else ()
        unknown = (fact for fact in at_the_stop if not self.knowledge.knows(fact, self.day))
        slow = self.slow_facts if self.works_most_out else ()
        facts = dict.fromkeys([*self.often_missed, *missed, *unknown, *slow])
        return sorted(facts, key=lambda fact: not self._has_reached(FIRST_STOP[fact]))[:most]


def _misses(families: Sequence[Need]) -> str:
    stops = [need.stop for need in families if need.stop]
    if not stops:
        return _("Misses dividing")
    if not stops[0].times_table:
        return _("Misses “%(stop)s”") % {"stop": stop_name(stops[0])}
    tables = [str(number) for number in sorted(stop.times_table or 0 for stop in stops)]
    words = ngettext(
        "Misses the %(numbers)s times table", "Misses the %(numbers)s times tables", len(tables)
    )
    return words % {"numbers": listed_with_and(tables)}


def children_of(students: Sequence[User], today: date) -> list[Child]:
    """Read these children from all their answers, in any class, in at most four queries."""
    ids = [student.pk for student in students]
    knowledge, starts = knowledge_of_each(ids), starts_of(ids)
    return [_child(one, knowledge[one.pk], starts[one.pk], today) for one in students]


def _child(student: User, knowledge: Knowledge, start: Start, today: date) -> Child:
    stop = start.current_stop(knowledge, today)
    return Child(student, knowledge, today, stop, start.way if stop is start.moved_to else "")
