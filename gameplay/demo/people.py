"""The demo's teacher and class, which are found again rather than made twice."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils import timezone

from classroom.actions.classes import create_class, unarchive
from classroom.actions.students import make_student, tell_apart
from classroom.codes import new_code
from classroom.models import Classroom, User
from classroom.models.people import DEMO_DOMAIN, DEMO_MARK
from classroom.models.places import NOT_LEFT
from gameplay.actions.class_settings import set_year

from .children import CHILDREN
from .playing import Pupils

# Longer than the term that is played for them, so that they were there for all of it.
IN_THE_CLASS_FOR = timedelta(weeks=12)


def demo_teacher() -> User:
    """Find the demo's teacher, or make one whose address nobody else has."""
    for teacher in User.objects.filter(username__startswith=DEMO_MARK).order_by("pk"):
        if teacher.is_demo_teacher:
            return teacher
    email = f"teacher@{DEMO_DOMAIN}"
    while any(known.objects.filter(email__iexact=email).exists() for known in (User, EmailAddress)):
        email = f"teacher-{new_code(4).lower()}@{DEMO_DOMAIN}"
    teacher = User.objects.create_user(
        DEMO_MARK + new_code(8), email, role=User.Role.TEACHER, display_name="Demo teacher"
    )
    # Verified, so that a server which insists on that still lets the demo's teacher in.
    EmailAddress.objects.create(user=teacher, email=email, primary=True, verified=True)
    return teacher


@transaction.atomic
def demo_class(teacher: User) -> Classroom:
    ours = Classroom.objects.taught_by(teacher).filter(
        places__roster_id__startswith=DEMO_MARK, places__ending__in=NOT_LEFT
    )
    if classroom := ours.order_by("pk").first():
        unarchive(classroom)
        return classroom
    classroom = create_class(teacher, Classroom(name="Demo class 4B"))
    set_year(classroom, "year_4")
    for number, child in enumerate(CHILDREN):
        given, family = child.name.split()
        make_student(classroom, given, family, f"{DEMO_MARK}{number}")
    classroom.places.update(started_at=timezone.now() - IN_THE_CLASS_FOR)
    tell_apart(classroom)
    return classroom


def pupils_of(classroom: Classroom) -> Pupils:
    """The simulated children who are still in the class."""
    children = {f"{DEMO_MARK}{number}": child for number, child in enumerate(CHILDREN)}
    places = classroom.places.listed().filter(roster_id__in=children)
    return {
        place.student: children[place.roster_id]
        for place in places.select_related("student").order_by("pk")
    }
