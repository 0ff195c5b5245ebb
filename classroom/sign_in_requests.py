"""The children who need a teacher before they can get in."""

from dataclasses import dataclass

from django.utils import timezone

from classroom.models import Classroom, Place, User
from classroom.second_classes import requests_to
from plumbing.htmx import digest


@dataclass(frozen=True)
class Asker:
    """A child who asks to join, as much as this teacher may know of them."""

    pk: int
    # Only the given name, for a child whom another teacher looks after.
    name: str
    is_anothers: bool
    # The class has said yes, and it is now for the child's own teacher to agree.
    waits_for_home: bool
    # True if the class already has a child of this name. Often it is the same child, who did not
    # find their name on the list.
    is_namesake: bool


@dataclass(frozen=True)
class SignInRequests:
    locked: list[User]
    unlockable: set[int]
    waiting: list[Asker]
    # Other classes' requests for this one's children.
    asking_home: list[Place]

    @property
    def to_answer(self) -> list[Asker]:
        return [asker for asker in self.waiting if not asker.waits_for_home]

    @property
    def digest(self) -> str:
        """A hash of who is on these lists, which tells a poll whether to redraw the page."""
        groups = (self.locked, self.waiting, self.to_answer, self.asking_home)
        return digest([[each.pk for each in group] for group in groups])


def sign_in_requests(classroom: Classroom, teacher: User) -> SignInRequests:
    students = classroom.students()
    locked = list(students.filter(card__locked_until__gt=timezone.now()).select_related("card"))
    queue = list(classroom.places.waiting().select_related("student").order_by("pk"))
    names = {student.get_full_name().casefold() for student in students} if queue else set()
    return SignInRequests(
        locked=locked,
        unlockable={child.pk for child in locked if teacher.looks_after(child)},
        waiting=[_asker(place, teacher, names) for place in queue],
        asking_home=list(requests_to(classroom)),
    )


def _asker(place: Place, teacher: User, names_taken: set[str]) -> Asker:
    child = place.student
    is_anothers = not teacher.looks_after(child)
    name = child.first_name if is_anothers else child.get_full_name()
    return Asker(
        child.pk,
        name,
        is_anothers,
        waits_for_home=place.waits_for_home and is_anothers,
        is_namesake=not is_anothers and name.casefold() in names_taken,
    )
