"""Who was in a class and when, and where a child has been. It is all read from `Place`."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.alphabet import sort_key
from classroom.display_names import name_everyone
from classroom.models import Classroom, Ending, Place, User
from classroom.models.places import NOT_LEFT

# How long a child's home page says that they have left a class.
NEWS_FOR = timedelta(days=7)


def register_of(classroom: Classroom) -> list[Any]:
    """List everyone who is or was in the class, by name. Don't save these users.

    Each has `stays`, their places in the class from first to last, and the last place's
    `roster_id`. `has_left` is true if they are no longer on the class's list.
    """
    places = classroom.places.taken_up().select_related("student")
    stays = defaultdict(list)
    for place in places.order_by("student__sort_name", "student", "started_at", "pk"):
        stays[place.student].append(place)
    students: list[Any] = list(stays)
    for student in students:
        student.stays = stays[student]
        student.roster_id = student.stays[-1].roster_id
        student.has_left = not any(place.is_listed for place in student.stays)
    return students


def class_list(classroom: Classroom, at: datetime | None = None) -> list[Any]:
    """List the children who were in the class at the time `at`.

    By default that is now, or the class's last moment if it has ended. Children who moved up stay
    on this list for good, even if their class is brought back without them.
    """
    moment = min(filter(None, [at, classroom.archived_at]), default=None)

    def counts(place: Place) -> bool:
        moved_up = place.ending == Ending.MOVED_UP and place.had_begun_by(moment or timezone.now())
        return moved_up or place.covers(moment)

    return told_apart(one for one in register_of(classroom) if any(map(counts, one.stays)))


def told_apart(students: Iterable[Any]) -> list[Any]:
    """Sort some children of a register by name, and give namesakes names that differ.

    Two who have gone to different classes may both be plain "Ada" by now.
    """
    listed = list(students)
    if any(student.has_left for student in listed):
        name_everyone(sorted(listed, key=lambda student: student.pk))
        listed.sort(key=lambda student: (sort_key(student.display_name), student.pk))
    return listed


def last_places(classroom: Classroom) -> dict[int, Place]:
    """By student, the last place of each child who was on the class's list and is not now."""
    gone = classroom.places.left().select_related("student")
    return {place.student_id: place for place in gone.order_by("ended_at", "pk")}


def moved_students(classroom: Classroom) -> QuerySet[User]:
    """Return the children who moved from this class to another."""
    moves = classroom.places.left().moves()
    return User.objects.filter(pk__in=moves.values("student")).order_by("sort_name", "pk")


def earlier_classes(
    student: User, classroom: Classroom
) -> tuple[list[Classroom | None], datetime | None]:
    """The classes whose play came with the child to this one, and when the child left this one.

    What they did elsewhere after leaving is not this class's to see. None stands for a class that
    has been erased, whose games are kept in no class.
    """
    places = list(student.places.taken_up().select_related("classroom").order_by("-pk"))
    earlier, left_at = _way_to(classroom.pk, places)
    classes = {place.classroom_id: place.classroom for place in places}
    return [classes[class_id] for class_id in earlier], left_at


def earlier_classes_of(
    members: Collection[tuple[int, int]],
) -> dict[tuple[int, int], tuple[list[int | None], datetime | None]]:
    """Like `earlier_classes`, for many pairs of a student ID and a class ID. It returns IDs."""
    places = defaultdict(list)
    theirs = Place.objects.taken_up().filter(student__in={student for student, _class in members})
    for place in theirs.order_by("-pk"):
        places[place.student_id].append(place)
    return {(student, here): _way_to(here, places[student]) for student, here in members}


def _way_to(class_id: int, places: list[Place]) -> tuple[list[int | None], datetime | None]:
    """Follow one child's moves back from a class. `places` are all of theirs, the latest first."""
    ends = [place.ended_at for place in places if place.classroom_id == class_id]
    left_at = max(filter(None, ends)) if ends and all(ends) else None
    moves = [
        place
        for place in places
        if place.is_a_move and place.ended_at and (not left_at or place.ended_at <= left_at)
    ]
    found: list[int | None] = [class_id]
    # The list grows as it is walked.
    for later in found:
        for move in moves:
            if move.moved_to_id == later and move.classroom_id not in found:
                found.append(move.classroom_id)
    return found[1:], left_at


def news_for(student: User) -> list[str]:
    """Return a sentence for the child about each class that they have lately left."""
    lately = _places_lost(student).filter(ended_at__gt=timezone.now() - NEWS_FOR)
    latest = {place.classroom_id: place for place in lately}
    return [_in_words(place) for place in latest.values()]


def why_gone(student: User, classroom_id: int | None = None) -> str:
    """Tell the child why they are no longer in this class, or in the last class that they left.

    Returns "" if no reason is recorded.
    """
    places = _places_lost(student)
    if classroom_id is not None:
        places = places.filter(classroom=classroom_id)
    place = places.last()
    return _in_words(place) if place else ""


def _in_words(place: Place) -> str:
    """Why a place ended, for the child to read."""
    names = {"name": place.classroom, "other": place.moved_to}
    if place.ending == Ending.DECLINED:
        return _("The teacher of %(name)s did not add you. Ask them why.") % names
    if place.ending == Ending.NOT_AGREED:
        return _("Your own teacher did not say yes to %(name)s. Ask them why.") % names
    if place.moved_to:
        return _("You have moved from %(name)s to %(other)s. Your work came with you.") % names
    return _("Your teacher took you out of %(name)s. Ask them if that is a mistake.") % names


def _places_lost(student: User) -> QuerySet[Place]:
    """Return the child's ended places, oldest first.

    It leaves out classes that they are in again or have asked to join again, and a move that is
    still waiting.
    """
    lost = student.places.exclude(ending__in=NOT_LEFT).exclude(classroom=None)
    lost = lost.exclude(classroom__in=student.places.not_left().values("classroom"))
    lost = lost.exclude(moved_to__in=student.places.waiting().values("classroom"))
    return lost.select_related("classroom", "moved_to").order_by("ended_at", "pk")
