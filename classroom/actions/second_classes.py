"""A child is in another teacher's class only while their home class agrees to it."""

from collections import defaultdict

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from classroom.actions.holding import hold_students
from classroom.actions.students import check_room, enrol, move_student, remove_students
from classroom.models import Classroom, Ending, Place, User
from classroom.news import announce


@transaction.atomic
def ask_home(classroom: Classroom, student: User) -> None:
    """Record that this class wants the child, and leave it for their home class to answer."""
    hold_students([student], classroom)
    check_room(classroom, 1)
    place, _is_new = classroom.places.not_left().get_or_create(classroom=classroom, student=student)
    classroom.places.waiting().filter(pk=place.pk).update(waits_for_home=True)
    _announce(classroom, student)


@transaction.atomic
def agree(classroom: Classroom, student: User, as_home: bool = False) -> None:
    """Let the child into a class that asked for them. With `as_home`, they move there."""
    hold_students([student], classroom)
    student.refresh_from_db(fields=["home_class"])
    theirs = classroom.places.filter(student=student, ended_at=None)
    place = theirs.exclude(started_at=None, waits_for_home=False).first()
    if place is None:
        return
    _announce(classroom, student)
    if as_home and student.home_class and student.home_class != classroom:
        move_student(student.home_class, student, classroom)
        return
    enrol(classroom, student, place.roster_id, place.roster_name)
    if as_home:
        User.objects.filter(pk=student.pk).update(home_class=classroom)


@transaction.atomic
def take_out(classroom: Classroom, student: User) -> None:
    """End the child's place in another class, or refuse its request for them."""
    hold_students([student], classroom)
    turn_down(classroom, classroom.places.waiting().filter(student=student), Ending.NOT_AGREED)
    remove_students(classroom, [student])
    _announce(classroom, student)


def turn_down(classroom: Classroom, requests: QuerySet[Place], ending: Ending) -> int:
    """End these requests, and return how many there were.

    Only a child's latest refusal is kept, so that asking again and again can't fill the disk.
    """
    earlier = classroom.places.filter(started_at=None, ended_at__isnull=False)
    earlier.filter(student__in=requests.values("student")).delete()
    return requests.update(ended_at=timezone.now(), ending=ending)


def take_back_from(teacher: User, home: Classroom) -> None:
    """Take this class's children out of the other classes of a teacher who has just left it.

    That teacher could have shared them with nobody's word but their own. Each place becomes a
    request, so that the remaining teachers can give it back with one press.
    """
    theirs = Classroom.objects.taught_by(teacher).exclude(teachers__in=home.teachers.all())
    shared = Place.objects.listed().filter(classroom__in=theirs, student__home_class=home)
    places = defaultdict(list)
    for place in shared.select_related("classroom", "student"):
        places[place.classroom].append(place)
    for classroom, some in places.items():
        assert classroom is not None
        remove_students(classroom, [place.student for place in some])
        Place.objects.bulk_create(
            Place(classroom=classroom, student=place.student, waits_for_home=True)
            for place in some
            if place.ended_at is None
        )
        announce(classroom.pk)


def _announce(classroom: Classroom, student: User) -> None:
    for class_id in sorted({classroom.pk, student.home_class_id or classroom.pk}):
        announce(class_id)
