"""Children who join by the class code, and the teacher's answer."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from classroom.actions import students
from classroom.actions.holding import held_class, hold_class, hold_students
from classroom.actions.second_classes import ask_home, turn_down
from classroom.models import Classroom, Ending, Place, User
from plumbing.refusals import Refusal

MOST_WAITING = 60


def set_joining(classroom: Classroom, is_open: bool) -> None:
    classroom.joining_open = is_open and not classroom.archived_at
    classroom.save(update_fields=["joining_open"])


@transaction.atomic
def join_as_new(classroom: Classroom, given: str, family: str) -> User:
    waiting = _hold_queue(classroom)
    if waiting.filter(student__first_name__iexact=given, student__last_name__iexact=family):
        raise Refusal(gettext_noop("Someone with that name has asked already. Tell your teacher."))
    student = students.make_student(classroom, given, family, roster_id="")
    student.places.update(started_at=None)
    return student


@transaction.atomic
def join_as(classroom: Classroom, student: User) -> None:
    """Ask for a place in the class for a child who has an account.

    Their home class stays the same.
    """
    if not classroom.places.not_left().filter(student=student).exists():
        _hold_queue(classroom)
        classroom.places.not_left().get_or_create(classroom=classroom, student=student)


@transaction.atomic
def approve(classroom: Classroom, waiting: QuerySet[Place], by: User) -> tuple[int, int]:
    """Approve these requests.

    Returns how many children joined, and how many now wait for their home class to agree.
    """
    places = list(waiting.select_related("student"))
    hold_students([place.student for place in places], classroom)
    own = [place for place in places if by.looks_after(place.student)]
    students.enrol_all(classroom, own)
    for place in places:
        if place not in own:
            ask_home(classroom, place.student)
    return len(own), len(places) - len(own)


@transaction.atomic
def decline(classroom: Classroom, waiting: QuerySet[Place]) -> int:
    """Decline these requests, and return how many there were.

    An account that was made only to ask for this class is deleted.
    """
    hold_class(classroom.pk)
    # Only a new account has a roster name. A removed child who asks again keeps their work.
    made_to_ask = list(waiting.exclude(roster_name="").values_list("student", flat=True))
    declined = turn_down(classroom, waiting, Ending.DECLINED)
    has_a_place = Place.objects.taken_up() | Place.objects.waiting()
    unused = User.objects.filter(pk__in=made_to_ask, home_class=classroom)
    unused.exclude(pk__in=has_a_place.values("student")).delete()
    return declined


def _hold_queue(classroom: Classroom) -> QuerySet[Place]:
    """Hold the class and return its waiting requests.

    Refuses if joining is closed or the queue is full. Nobody else can join until the commit.
    """
    held = held_class(classroom.pk)
    if not held.joining_open:
        raise Refusal(gettext_noop("This class is not open for joining. Ask your teacher."))
    waiting = classroom.places.waiting()
    if waiting.count() >= MOST_WAITING:
        raise Refusal(gettext_noop("Too many children are waiting to join. Tell your teacher."))
    return waiting
