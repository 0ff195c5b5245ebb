"""Every class at a glance, from the `Summary` that is kept of each child."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from statistics import median
from typing import Any

from django.core.cache import cache
from django.db.models import Exists, OuterRef, Prefetch
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.models import Classroom, Place, User
from gameplay.engine.learning.needs import FACTS_TO_SHOW
from gameplay.models import FirstAnswer
from plumbing.spreadsheets import Cell

from .checks import Comparison, latest_comparisons
from .flags import Flag
from .school_days import today_in
from .summary import Summary

PLAYED_IN_DAYS = 7
QUIET_AFTER_DAYS = 14
# A fact that this many children of a class often miss is worth a lesson.
MISSED_BY_MANY = 3
FACTS_NAMED = 3
# The cache's key for the moment before which every child's answers are in their summary.
KEPT_UNTIL = "everyone-kept-until"


def figures_until() -> datetime | None:
    until: datetime | None = cache.get(KEPT_UNTIL)
    return until


@dataclass(frozen=True)
class Pupil:
    student_id: int
    name: str
    roster_id: str
    # They have answers, but no summary yet: after a correction, an upgrade or their first game.
    is_pending: bool
    known: int
    gained: int
    often_missed: list[str]
    last_played: date | None
    # False if they have only sat a check, which asks too little to count the facts that they know.
    has_practised: bool


@dataclass(frozen=True)
class ClassAtAGlance:
    classroom: Classroom
    today: date
    children: list[Pupil]
    checks: Comparison | None

    @cached_property
    def players(self) -> list[Pupil]:
        """The children who have played more than a check.

        Averages cover only them, as the others would pull them down.
        """
        return [child for child in self.children if child.last_played and child.has_practised]

    @cached_property
    def days_since_played(self) -> list[int]:
        return [(self.today - one.last_played).days for one in self.children if one.last_played]

    @property
    def played_lately(self) -> int:
        return sum(days < PLAYED_IN_DAYS for days in self.days_since_played)

    @property
    def pending(self) -> int:
        return sum(child.is_pending for child in self.children)

    @property
    def known(self) -> int:
        return round(sum(child.known for child in self.players) / len(self.players))

    @property
    def gained(self) -> int:
        return round(sum(child.gained for child in self.players) / len(self.players))

    @cached_property
    def far_behind(self) -> list[Pupil]:
        """List the children who know under half as many facts as the class's middle child.

        Misses alone would list nearly everyone, because the Trail asks each child what they find
        hard. But a child must often miss a few facts too: a newcomer's count is low only because
        they have not been asked much.
        """
        if not self.players:
            return []
        middle = median(child.known for child in self.players)
        return [
            child
            for child in self.players
            if 2 * child.known < middle and len(child.often_missed) >= FACTS_TO_SHOW
        ]

    @property
    def most_missed(self) -> list[str]:
        missed = Counter(fact for child in self.players for fact in child.often_missed)
        in_order = sorted(missed, key=lambda fact: (-missed[fact], fact))
        return [fact for fact in in_order[:FACTS_NAMED] if missed[fact] >= MISSED_BY_MANY]

    @cached_property
    def flags(self) -> list[Flag]:
        flags = []
        if not self.classroom.teachers.all():
            flags.append(Flag(_("No teacher"), urgent=True))
        if not self.children:
            flags.append(Flag(_("No students yet")))
        elif not self.days_since_played and not self.pending:
            flags.append(Flag(_("Not started")))
        elif not self.pending and (days := min(self.days_since_played)) >= QUIET_AFTER_DAYS:
            words = ngettext("No play for %d day", "No play for %d days", days)
            flags.append(Flag(words % days))
        return flags


def classes_at_a_glance(administrator: User) -> list[ClassAtAGlance]:
    """Summarise the classes that are not archived. More classes take no more queries.

    They are in order of name, and are never ranked.
    """
    current = Classroom.objects.visible_to(administrator).filter(archived_at=None)
    teachers = Prefetch("teachers", User.objects.filter(is_active=True).order_by("pk"))
    enrolled, checks = _enrolled(current), latest_comparisons(current)
    glances = []
    for classroom in current.prefetch_related(teachers).by_name():
        today = today_in(classroom)
        children = [_pupil(*row) for row in enrolled[classroom.pk]]
        glances.append(ClassAtAGlance(classroom, today, children, checks.get(classroom.pk)))
    return glances


def _enrolled(classes: Any) -> dict[int, list[list[Any]]]:
    answers = FirstAnswer.objects.counted().filter(student=OuterRef("student"))
    rows = (
        Place.objects.current()
        .filter(classroom__in=classes)
        .order_by("student__sort_name", "student")
        .values_list(
            *("classroom", "student", "student__first_name", "student__last_name", "roster_id"),
            Exists(answers),
            Exists(answers.without_checks()),
            "student__keptknowledge__summary",
        )
    )
    by_class = defaultdict(list)
    for class_id, *row in rows:
        by_class[class_id].append(row)
    return by_class


def _pupil(
    student_id: int,
    given: str,
    family: str,
    roster_id: str,
    has_answers: bool,
    has_practised: bool,
    kept: Any,
) -> Pupil:
    summary = Summary(*kept) if kept else Summary(0, 0, [], 0)
    return Pupil(
        student_id=student_id,
        name=f"{given} {family}".strip(),
        roster_id=roster_id,
        is_pending=has_answers and not kept,
        known=summary.known,
        gained=summary.learnt_lately,
        often_missed=summary.often_missed,
        last_played=date.fromordinal(summary.last_day) if summary.last_day else None,
        has_practised=has_practised,
    )


def school_rows(classes: list[ClassAtAGlance]) -> list[list[Cell]]:
    """A row for each child in each class. One with no figures has empty cells, not zeros."""
    rows: list[list[Cell]] = [
        [
            *(_("Class"), _("Teachers"), _("Student"), _("Student ID"), _("Last played")),
            *(_("Facts known"), _("Facts gained in four weeks"), _("Facts often missed")),
        ]
    ]
    for glance in classes:
        teachers = ", ".join(map(str, glance.classroom.teachers.all()))
        for child in glance.children:
            figures: list[Cell] = [None] * 4
            if child.last_played:
                figures = [child.last_played, child.known, child.gained, len(child.often_missed)]
            if not child.has_practised:
                figures[1:3] = None, None
            rows.append([glance.classroom.name, teachers, child.name, child.roster_id, *figures])
    return rows
