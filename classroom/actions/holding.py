"""Holding the rows that must be held first, before changing a class's list or its games.

See `plumbing.locks` for the order.
"""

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
    """Hold the account, so that the same person's second click waits for their first to finish."""
    held(User.objects.all()).get(pk=user.pk)


def hold_students(students: Iterable[User], *classes: Classroom) -> None:
    """Hold these classes and every other class that the children are in, and then the children."""
    ids = [student.pk for student in students]
    theirs = Place.objects.not_left().filter(student__in=ids).values("classroom")
    hold(Classroom.objects.filter(Q(pk__in=theirs) | Q(pk__in=[one.pk for one in classes])))
    hold(User.objects.filter(pk__in=ids))
