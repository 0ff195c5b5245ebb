"""Compares a check with an earlier one. A child with no mark is in no mean."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from django.db.models import Count, Q

from classroom.models import Classroom
from gameplay.engine.checks import change_by_chance
from gameplay.engine.facts import Fact, fact_in
from gameplay.engine.typed import write_number
from gameplay.models import Assignment, Mode

from .marks import Marks, Wanted, marks_brought, marks_in

MOST_MISSED = 6


def checks_with_marks(classes: Iterable[Classroom]) -> dict[Assignment, int]:
    """Return the checks that have a mark, the latest first, with how many children have one."""
    has_a_mark = Q(seats__counted=True, seats__sitting__mark__isnull=False)
    checks = (
        Assignment.objects.filter(has_a_mark, classroom__in=classes, mode=Mode.CHECK)
        .annotate(children=Count("seats__player", distinct=True))
        .select_related("classroom")
    )
    return {check: check.children for check in checks.order_by("-opens_at", "-pk")}


def comparable(check: Assignment, others: Iterable[Assignment]) -> list[Assignment]:
    """Keep those of the class's checks that came before this one and had the same paper."""
    return [
        other
        for other in others
        if other.skill == check.skill and (other.opens_at, other.pk) < (check.opens_at, check.pk)
    ]


def usual_baseline(check: Assignment, marked: dict[Assignment, int]) -> Assignment | None:
    """Choose the earlier check to compare this one with, from the class's `checks_with_marks`.

    It is the latest that at least half as many children sat, or else the latest of all. So a false
    start, or a check that was run for one absent child, does not replace the real baseline.
    """
    earlier = comparable(check, marked)
    well_attended = [other for other in earlier if 2 * marked[other] >= marked.get(check, 0)]
    return next(iter(well_attended or earlier), None)


def is_replaced(check: Assignment) -> bool:
    """Say whether the class is sitting the same paper again, or has sat it again.

    It is then too late to sit this one, as a child's "before" would come after their "after".
    """
    open_now = check.classroom.assignments.open().filter(mode=Mode.CHECK)
    others = [*open_now, *checks_with_marks([check.classroom])]
    return any(comparable(other, [check]) for other in others)


@dataclass(frozen=True)
class Change:
    """From one check to a later one, for one child or the mean of several."""

    marks: list[tuple[int, int]]

    @property
    def children(self) -> int:
        return len(self.marks)

    @property
    def before(self) -> float:
        return round(fmean(before for before, _after in self.marks), 1)

    @property
    def after(self) -> float:
        return round(fmean(after for _before, after in self.marks), 1)

    @property
    def size(self) -> float:
        """The difference of the rounded means, so that the page's figures add up."""
        return round(self.after - self.before, 1)

    @property
    def signed(self) -> str:
        """One child's change, as "+3", "−2" or "0"."""
        size = round(self.size)
        return f"+{size}" if size > 0 else write_number(size)

    @property
    def by_chance(self) -> float:
        return round(change_by_chance(self.marks), 1)

    @property
    def is_beyond_chance(self) -> bool:
        return abs(self.size) > self.by_chance


@dataclass(frozen=True)
class Comparison:
    """A check's marks, beside the children's earlier marks in the same paper."""

    check: Assignment
    marks: Marks
    # The class's own earlier check, if it has one.
    earlier: Assignment | None
    # The marks in that check. A child who has moved in since has their last mark from their old
    # class instead.
    earlier_marks: Marks

    @property
    def has_a_before(self) -> bool:
        return bool(self.earlier or self.earlier_marks)

    @cached_property
    def pairs(self) -> dict[int, tuple[int, int]]:
        """The two marks of each child who sat both in the right order, by student ID."""
        return {
            student: (before.value, after.value)
            for student, after in self.marks.items()
            if (before := self.earlier_marks.get(student)) and before.sat_at < after.sat_at
        }

    @property
    def uses_another_class(self) -> bool:
        """Whether a child who sat both sat the first in another class."""
        here = self.check.classroom_id
        return any(self.earlier_marks[student].class_id != here for student in self.pairs)

    @property
    def change(self) -> Change | None:
        return Change(list(self.pairs.values())) if self.pairs else None

    def change_of(self, student_id: int) -> Change | None:
        return Change([self.pairs[student_id]]) if student_id in self.pairs else None

    @property
    def mean(self) -> float:
        return round(fmean(mark.value for mark in self.marks.values()), 1)

    @cached_property
    def most_missed(self) -> list[Fact]:
        """The facts that most children missed, leaving out any that only one did."""
        missed = Counter(
            fact
            for mark in self.marks.values()
            for answer in mark.sitting.missed
            if (fact := fact_in(answer.step))
        )
        in_order = sorted(missed, key=lambda fact: (-missed[fact], fact))
        return [fact for fact in in_order[:MOST_MISSED] if missed[fact] > 1]


def compare(check: Assignment, earlier: Assignment | None) -> Comparison:
    [comparison] = _comparisons([(check, earlier)])
    return comparison


def latest_comparisons(classes: Iterable[Classroom]) -> dict[int, Comparison]:
    """Compare each class's latest check that has a mark with its baseline, by class ID."""
    by_class: dict[int, dict[Assignment, int]] = defaultdict(dict)
    for check, children in checks_with_marks(classes).items():
        by_class[check.classroom_id][check] = children
    pairs = []
    for marked in by_class.values():
        latest = next(iter(marked))
        pairs.append((latest, usual_baseline(latest, marked)))
    return {each.check.classroom_id: each for each in _comparisons(pairs)}


@dataclass(frozen=True)
class SchoolsChange:
    """Before and after in one paper, over every class that has sat it twice."""

    title: str
    classes: int
    change: Change


def across_the_school(comparisons: Iterable[Comparison]) -> list[SchoolsChange]:
    """Pool the classes' comparisons, in the order of the papers' names.

    A child who is in two classes counts once, by the later check.
    """
    by_paper = defaultdict(list)
    for each in sorted(comparisons, key=lambda each: each.check.opens_at):
        if each.pairs:
            by_paper[each.check.format.title(each.check.skill)].append(each)
    pooled = []
    for title, alike in sorted(by_paper.items()):
        pairs = {student: marks for each in alike for student, marks in each.pairs.items()}
        pooled.append(SchoolsChange(title, len(alike), Change(list(pairs.values()))))
    return pooled


def _comparisons(pairs: list[tuple[Assignment, Assignment | None]]) -> list[Comparison]:
    """Compare each check with the earlier one beside it. No two pairs are of one class."""
    marks = marks_in([check for pair in pairs for check in pair if check])
    brought = marks_brought(
        {
            check.classroom_id: Wanted(
                paper=check.skill,
                sat_before=check.opens_at,
                arrived_after=earlier.opens_at if earlier else None,
            )
            for check, earlier in pairs
        }
    )
    return [
        Comparison(
            check,
            marks[check.pk],
            earlier,
            brought[check.classroom_id] | (marks[earlier.pk] if earlier else {}),
        )
        for check, earlier in pairs
    ]
