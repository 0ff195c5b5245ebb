"""Finds children's marks in checks, including those that they bring from an earlier class."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from typing import Any, NamedTuple

from django.db.models import Case, F, QuerySet, When
from django.db.models.functions import Coalesce

from classroom.history import earlier_classes_of
from classroom.models import Place
from gameplay.models import Assignment, Mode, Sitting
from gameplay.models.formats import FORMATS

from .scope import Scope


@dataclass(frozen=True)
class Mark:
    """One child's finished sitting."""

    value: int
    sitting: Sitting
    student_id: int
    game_id: int
    # `TABLES_CHECK`, or a year's key.
    paper: str
    # A mark from paper may be typed in long after it was sat, so it has the check's opening time.
    sat_at: datetime
    # These three are None if the class has been erased.
    check_id: int | None
    class_id: int | None
    class_name: str | None

    @property
    def title(self) -> str:
        return FORMATS[Mode.CHECK].title(self.paper)

    def day_in(self, zone: tzinfo) -> date:
        return self.sat_at.astimezone(zone).date()


# By student ID.
Marks = dict[int, Mark]


def _finished() -> QuerySet[Any]:
    """The sittings that have a mark and are not left out, with the other fields of a `Mark`."""
    sittings = Sitting.objects.filter(seat__counted=True, seat__player__isnull=False)
    opened_at = Coalesce("seat__assignment__opens_at", "answered_at")
    return sittings.exclude(mark=None).annotate(
        student_id=F("seat__player"),
        game_id=F("seat__game"),
        paper=F("seat__game__skill"),
        sat_at=Case(When(on_paper=True, then=opened_at), default="answered_at"),
        check_id=F("seat__assignment"),
        class_id=F("seat__game__classroom"),
        class_name=F("seat__game__classroom__name"),
    )


def _read(sittings: QuerySet[Any]) -> list[Mark]:
    return [
        Mark(
            value=sitting.mark,
            sitting=sitting,
            student_id=sitting.student_id,
            game_id=sitting.game_id,
            paper=sitting.paper,
            sat_at=sitting.sat_at,
            check_id=sitting.check_id,
            class_id=sitting.class_id,
            class_name=sitting.class_name,
        )
        for sitting in sittings.defer("questions", "handed_out")
    ]


def marks_in(checks: Collection[Assignment]) -> dict[int | None, Marks]:
    """Return the marks by check ID. If a child has two in one check, the first counts."""
    found: dict[int | None, Marks] = defaultdict(dict)
    for mark in _read(_finished().filter(check_id__in=[it.pk for it in checks]).order_by("pk")):
        found[mark.check_id].setdefault(mark.student_id, mark)
    return found


def marks_of(scope: Scope) -> list[Mark]:
    """List the marks of the scope's child in the scope's classes, the latest first."""
    theirs = _finished().filter(scope.in_its_classes("seat__game__"), seat__player=scope.student)
    return _read(theirs.order_by("-sat_at"))


class Wanted(NamedTuple):
    """Which of the marks that children brought to a class are wanted. None sets no limit."""

    paper: str | None = None
    sat_before: datetime | None = None
    arrived_after: datetime | None = None

    def covers(self, paper: str, sat_at: datetime) -> bool:
        return self.paper in (None, paper) and (not self.sat_before or sat_at < self.sat_before)


def marks_brought(wanted: dict[int, Wanted]) -> dict[int, Marks]:
    """Find each child's last wanted mark in the classes that they moved from.

    `wanted` and the result are both keyed by the ID of the class that they moved to. A class gets
    only marks that the child's own page there shows, so never those from a second class.
    """
    found: dict[int, Marks] = {class_id: {} for class_id in wanted}
    arrivals = _arrivals(wanted)
    if not arrivals:
        return found
    theirs = _finished().filter(student_id__in={student_id for student_id, _class in arrivals})
    sittings = defaultdict(list)
    for row in theirs.order_by("sat_at").values("pk", "student_id", "class_id", "paper", "sat_at"):
        sittings[row["student_id"]].append(row)

    last = {}
    for (student_id, class_id), (came_from, left_at) in earlier_classes_of(arrivals).items():
        for row in sittings[student_id]:
            may_see = row["class_id"] in came_from and (not left_at or row["sat_at"] <= left_at)
            if may_see and wanted[class_id].covers(row["paper"], row["sat_at"]):
                last[student_id, class_id] = row["pk"]
    marks = {mark.sitting.pk: mark for mark in _read(_finished().filter(pk__in=last.values()))}
    for (student_id, class_id), pk in last.items():
        if pk in marks:  # Otherwise it was erased between the two queries.
            found[class_id][student_id] = marks[pk]
    return found


def _arrivals(wanted: dict[int, Wanted]) -> set[tuple[int, int]]:
    """The student ID and class ID of each move into these classes that was recent enough."""
    moves = Place.objects.moves().filter(moved_to__in=wanted)
    return {
        (student_id, class_id)
        for student_id, class_id, moved_at in moves.values_list("student", "moved_to", "ended_at")
        if not (since := wanted[class_id].arrived_after) or (moved_at and moved_at > since)
    }
