"""The children who need a teacher before they can get in."""

from dataclasses import dataclass

from django.utils import timezone

from classroom.models import Classroom, User
from plumbing.htmx import digest


@dataclass(frozen=True)
class SignInRequests:
    locked: list[User]
    unlockable: set[int]
    waiting: list[User]
    # Those waiting under a name that the class has: often a child who missed it on the list.
    namesakes: set[int]

    @property
    def digest(self) -> str:
        """Changes when the children do, so that a poll can leave the page alone until then."""
        children = [[child.pk for child in group] for group in (self.locked, self.waiting)]
        return digest(children)


def sign_in_requests(classroom: Classroom, teacher: User) -> SignInRequests:
    students = classroom.students()
    locked = list(students.filter(card__locked_until__gt=timezone.now()).select_related("card"))
    queue = classroom.places.waiting().select_related("student").order_by("pk")
    waiting = [place.student for place in queue]
    names = {student.get_full_name().casefold() for student in students} if waiting else set()
    return SignInRequests(
        locked=locked,
        unlockable={child.pk for child in locked if child.home_class_id in teacher.run_class_ids},
        waiting=waiting,
        namesakes={child.pk for child in waiting if child.get_full_name().casefold() in names},
    )
