"""Finds the children whom a list could be naming: those of a class, and the rest of the school."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from django.db.models import Q

from classroom.likeness import Identity
from classroom.models import Classroom, Place, User
from classroom.models.people import DEMO_MARK
from classroom.models.places import MOVES


class Situation(StrEnum):
    """Where a child is now, as seen from the class that a list is for."""

    HERE = "here"
    # They have asked to join this class.
    WAITING = "waiting"
    # They are in another class, and this teacher looks after the account.
    ELSEWHERE = "elsewhere"
    # They were removed, or their class ended. This teacher still looks after the account.
    GONE = "gone"
    # They are or were in a class of this teacher's, but someone else looks after the account.
    OUT_OF_REACH = "out of reach"


@dataclass(eq=False)
class Known:
    """A child who has an account, with their present place or their last one."""

    place: Place
    whereabouts: Situation

    @property
    def student(self) -> User:
        return self.place.student

    @cached_property
    def identity(self) -> Identity:
        return Identity(self.place.roster_id, self.place.roster_name, self.student.get_full_name())

    @property
    def is_here(self) -> bool:
        return self.whereabouts == Situation.HERE

    @property
    def is_simulated(self) -> bool:
        """Say whether the demo made this child up, so that no real child can be the same one."""
        return self.place.roster_id.startswith(DEMO_MARK)

    @property
    def can_be_placed(self) -> bool:
        """Say whether this teacher can put the child on the class's list, or keep them on it."""
        return self.whereabouts not in (Situation.WAITING, Situation.OUT_OF_REACH)


def children_of(classroom: Classroom) -> list[Known]:
    """List the class's children, and after them those of its own who have asked to join it.

    Another class's child who asks is left out, as their full name is not this class's to know yet.
    """
    places = classroom.places.not_left().filter(
        Q(started_at__isnull=False) | Q(student__home_class=classroom)
    )
    places = places.select_related("student", "classroom").order_by("student")
    return [
        Known(place, Situation.HERE if place.is_listed else Situation.WAITING)
        for place in sorted(places, key=lambda place: not place.is_listed)
    ]


def children_of_the_school(seen_by: User | None) -> list[Known]:
    """List everyone who is or was in a class that this teacher runs. None sees every class."""
    classes = Classroom.objects.run_by(seen_by) if seen_by else Classroom.objects.all()
    class_ids = set(classes.values_list("pk", flat=True))
    places = (
        Place.objects.taken_up()
        .filter(classroom__in=classes)
        # A child who moved within these classes has a later place in them.
        .exclude(ending__in=MOVES, moved_to__in=classes)
        .select_related("student", "classroom")
    )
    best = {place.student_id: place for place in sorted(places, key=_most_telling_last)}
    return [Known(place, _whereabouts(place, class_ids)) for place in best.values()]


def _most_telling_last(place: Place) -> tuple[bool, bool, int]:
    return place.ended_at is None, place.classroom_id == place.student.home_class_id, place.pk


def _whereabouts(place: Place, class_ids: set[int]) -> Situation:
    if place.student.home_class_id not in class_ids:
        return Situation.OUT_OF_REACH
    return Situation.GONE if place.ended_at else Situation.ELSEWHERE
