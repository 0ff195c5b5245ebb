"""The marks of checks, and before and after. A child with no mark is in no mean."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from django.db.models import Exists, F, OuterRef, QuerySet

from classroom.models import Classroom, User
from gameplay.engine.checks import change_by_chance
from gameplay.engine.facts import Fact, fact_in
from gameplay.models import Assignment, Mode, Sitting

# By student ID.
Marks = dict[int, Sitting]

MOST_MISSED = 6


def _marked() -> QuerySet[Sitting]:
    return Sitting.objects.filter(seat__counted=True, seat__player__isnull=False).exclude(mark=None)


def marks_in(checks: Collection[Assignment]) -> dict[int, Marks]:
    """By check ID, each child's first finished sitting, as their standing reports it."""
    sittings = _marked().filter(seat__assignment__in=checks).defer("questions", "handed_out")
    whose = sittings.annotate(check_id=F("seat__assignment"), student_id=F("seat__player"))
    found: dict[int, Marks] = defaultdict(dict)
    for sitting in whose.order_by("pk"):
        found[sitting.check_id].setdefault(sitting.student_id, sitting)
    return found


def marks_of(student: User, classroom: Classroom) -> list[Sitting]:
    """One child's finished sittings in this class, the latest first."""
    theirs = _marked().filter(seat__player=student, seat__assignment__classroom=classroom)
    return list(theirs.select_related("seat__assignment__classroom").order_by("-answered_at"))


def checks_with_marks(classes: Iterable[Classroom]) -> list[Assignment]:
    """List the checks that have a mark, the latest first."""
    has_a_mark = Exists(_marked().filter(seat__assignment=OuterRef("pk")))
    checks = Assignment.objects.filter(has_a_mark, classroom__in=classes, mode=Mode.CHECK)
    return list(checks.select_related("classroom").order_by("-opens_at", "-pk"))


def comparable(check: Assignment, others: Iterable[Assignment]) -> list[Assignment]:
    """Keep those of the class's checks that came before this one and had the same paper."""
    return [
        other
        for other in others
        if other.skill == check.skill and (other.opens_at, other.pk) < (check.opens_at, check.pk)
    ]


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
        """Return the size of the change.

        It is worked out from the rounded means, so that the page's figures add up.
        """
        return round(self.after - self.before, 1)

    @property
    def by_chance(self) -> float:
        return round(change_by_chance(self.marks), 1)

    @property
    def is_beyond_chance(self) -> bool:
        return abs(self.size) > self.by_chance


@dataclass(frozen=True)
class Comparison:
    """A check, beside an earlier one if there is one."""

    check: Assignment
    marks: Marks
    earlier: Assignment | None
    earlier_marks: Marks

    @cached_property
    def pairs(self) -> dict[int, tuple[int, int]]:
        """The two marks of each child who sat both, by student ID."""
        return {
            student: (before.mark or 0, after.mark or 0)
            for student, after in self.marks.items()
            if (before := self.earlier_marks.get(student)) and _came_first(before, after)
        }

    @property
    def change(self) -> Change | None:
        return Change(list(self.pairs.values())) if self.pairs else None

    def change_of(self, student_id: int) -> Change | None:
        return Change([self.pairs[student_id]]) if student_id in self.pairs else None

    @property
    def mean(self) -> float:
        return round(fmean(sitting.mark or 0 for sitting in self.marks.values()), 1)

    @cached_property
    def most_missed(self) -> list[Fact]:
        """The facts that most children missed, leaving out any that only one did."""
        missed = Counter(
            fact
            for sitting in self.marks.values()
            for answer in sitting.missed
            if (fact := fact_in(answer.step))
        )
        in_order = sorted(missed, key=lambda fact: (-missed[fact], fact))
        return [fact for fact in in_order[:MOST_MISSED] if missed[fact] > 1]


def _came_first(before: Sitting, after: Sitting) -> bool:
    """Say whether the child sat the earlier check first. It may have been reopened since.

    A mark from paper may be typed in late, so its time is no guide.
    """
    assert before.answered_at is not None
    assert after.answered_at is not None
    return before.on_paper or before.answered_at < after.answered_at


def compare(check: Assignment, earlier: Assignment | None) -> Comparison:
    [comparison] = _comparisons([(check, earlier)])
    return comparison


def latest_comparisons(classes: Iterable[Classroom]) -> dict[int, Comparison]:
    """By class ID, its latest check that has a mark, beside the one before. At most two queries."""
    by_class = defaultdict(list)
    for check in checks_with_marks(classes):
        by_class[check.classroom_id].append(check)
    pairs = [(last, next(iter(comparable(last, rest)), None)) for last, *rest in by_class.values()]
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
    marks = marks_in([check for pair in pairs for check in pair if check])
    return [
        Comparison(check, marks[check.pk], earlier, marks[earlier.pk] if earlier else {})
        for check, earlier in pairs
    ]
