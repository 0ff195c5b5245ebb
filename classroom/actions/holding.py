"""The first locks of whatever changes a class's list, or several of its games. See `hold`."""

from collections.abc import Iterable

from django.db.models import Q

from classroom.models import Classroom, Place, User
from plumbing.locks import held, hold


def hold_class(class_id: int) -> None:
    hold(Classroom.objects.filter(pk=class_id))


def held_class(class_id: int) -> Classroom:
    """Hold the class, and read it as it is now. Raises `DoesNotExist` if it has been erased."""
    return held(Classroom.objects.all()).get(pk=class_id)


def hold_account(user: User) -> None:
    """Makes the same person's second click wait until it can see the first."""
    held(User.objects.all()).get(pk=user.pk)


def hold_students(students: Iterable[User], *classes: Classroom) -> None:
    """These classes and every other that the children are in, and then their accounts."""
    ids = [student.pk for student in students]
    theirs = Place.objects.not_left().filter(student__in=ids).values("classroom")
    hold(Classroom.objects.filter(Q(pk__in=theirs) | Q(pk__in=[one.pk for one in classes])))
    hold(User.objects.filter(pk__in=ids))
