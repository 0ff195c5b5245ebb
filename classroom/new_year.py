"""What a new year would do. Nothing here writes."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from classroom.models import Classroom, Place, User

_YEAR = re.compile("(?<![0-9])([0-9]{1,2})(?:/[0-9]{1,2})?(?![0-9])")
_CALENDAR_YEARS = re.compile("20[0-9]{2}(?:[-/–](?:20)?[0-9]{2})?")
_ROOM = re.compile(r"\b(?:room|rm|aula|sala|sal[oó]n)\W*[0-9]+", re.IGNORECASE)


def year_in(name: str) -> int | None:
    """Return the school year in a class's name, such as the 4 of "4B" or "Year 4 (2026/27)"."""
    found = _YEAR.search(_undated(name))
    return int(found[1]) if found else None


def next_name(name: str) -> str:
    """4B becomes 5B, and Year 3/4 becomes Year 4/5. Empty if there is no number to go by."""
    if year_in(name) is None:
        return ""
    years_found = [*_CALENDAR_YEARS.finditer(name), *islice(_YEAR.finditer(_undated(name)), 1)]
    for years in sorted(years_found, key=lambda found: -found.start()):
        later = re.sub("[0-9]+", lambda year: str(int(year[0]) + 1).zfill(len(year[0])), years[0])
        name = name[: years.start()] + later + name[years.end() :]
    return name


def _undated(name: str) -> str:
    """Return the name with dates and other numbers that can't be a school year blanked out."""
    for pattern in (_CALENDAR_YEARS, _ROOM):
        name = pattern.sub(lambda found: " " * len(found[0]), name)
    return name


def places_by_class(classes: Iterable[Classroom]) -> dict[int | None, list[Place]]:
    """Return each class's current places, in order of name, keyed by the class's ID.

    A child who is in two classes is the same object in both.
    """
    places = Place.objects.current().filter(classroom__in=classes)
    students: dict[int, User] = {}
    found = defaultdict(list)
    for place in places.select_related("student").order_by("student__sort_name", "student"):
        place.student = students.setdefault(place.student_id, place.student)
        found[place.classroom_id].append(place)
    return found


@dataclass
class Destination:
    """One of next year's classes. It is unsaved unless it was there already."""

    classroom: Classroom
    # The places of the children who are in it already.
    members: list[Place] = field(default_factory=list)
    # The places of the children who will move in, by the class that they come from.
    arrivals: dict[Classroom, list[Place]] = field(default_factory=dict)
    # The teacher of a new class. If None, it gets the teachers of the classes that it comes from.
    teacher: User | None = None

    def __post_init__(self) -> None:
        self.was_there = self.classroom.pk is not None

    @property
    def newcomers(self) -> list[Place]:
        return [place for some in self.arrivals.values() for place in some]

    @property
    def students(self) -> list[User]:
        places = [*self.members, *self.newcomers]
        return list({place.student_id: place.student for place in places}.values())

    @property
    def teachers_so_far(self) -> list[User]:
        classes = [self.classroom] if self.was_there else self.arrivals
        teachers = {teacher for each in classes for teacher in each.teachers.all()}
        return sorted((teacher for teacher in teachers if teacher.is_active), key=str)


@dataclass
class NewYear:
    # These classes are archived. Each keeps its reports, and the children who leave.
    ending: list[Classroom] = field(default_factory=list)
    destinations: list[Destination] = field(default_factory=list)
    leaving: dict[Classroom, list[Place]] = field(default_factory=dict)

    @property
    def moving(self) -> list[Place]:
        return [place for to in self.destinations for place in to.newcomers]

    @property
    def children_moving(self) -> int:
        return len({place.student_id for place in self.moving})

    @property
    def places_left(self) -> list[Place]:
        return [place for some in self.leaving.values() for place in some]

    @property
    def leavers(self) -> list[Place]:
        """The places of the children who leave the school.

        Only a child's home class can say that they left, so the end of a club makes nobody a
        leaver.
        """
        moving = {place.student_id for place in self.moving}
        return [
            place
            for place in self.places_left
            if place.student.home_class_id in (place.classroom_id, None)
            and place.student_id not in moving
        ]

    @property
    def fingerprint(self) -> str:
        """A hash of the plan, which shows whether it has changed since it was previewed."""
        plan = (
            sorted(classroom.pk for classroom in self.ending),
            [
                (to.classroom.pk, to.classroom.name, sorted(child.pk for child in to.students))
                for to in self.destinations
            ],
            sorted(place.pk for place in self.places_left),
        )
        return hashlib.sha256(repr(plan).encode()).hexdigest()
