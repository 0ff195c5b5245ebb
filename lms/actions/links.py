"""Which class a course is, and what each of its links opens."""

from django.db import transaction
from django.utils.translation import gettext_noop

from classroom.models import Classroom, TeacherRemoval, User
from gameplay.models import Assignment
from lms.models import Course, Link, Marking
from plumbing.ids import read_id
from plumbing.refusals import Refusal

TRAIL = "trail"


def work_named(choice: str, marking: str) -> str:
    """Return the text that a platform stores in a link. `choice` is `TRAIL` or a session's ID."""
    return choice if choice == TRAIL else f"{choice}-{marking}"


def follow_platform(link: Link) -> None:
    choice, _dash, marking = link.asked_for.partition("-")
    aim(link, choice, marking)


def aim(link: Link, choice: str, marking: str) -> None:
    """Set what the link opens and how it is marked, without saving it.

    A link in a copied course names another class's assignment, so it is given none.
    """
    link.is_trail = choice == TRAIL
    link.assignment = _assignment(link.course.classroom, choice)
    link.marking = marking if link.assignment and marking in Marking.values else Marking.NONE
    if link.assignment and link.assignment.format.gives_a_mark and marking == Marking.COMPLETION:
        # It is the default, but 100% for finishing a check would be read as full marks.
        link.marking = Marking.ACCURACY


def _assignment(classroom: Classroom | None, choice: str) -> Assignment | None:
    chosen = read_id(choice)
    return classroom.assignments.filter(pk=chosen).first() if classroom and chosen else None


def has_lost_its_work(link: Link, classroom: Classroom) -> bool:
    choice = link.asked_for.partition("-")[0]
    return choice not in ("", TRAIL) and _assignment(classroom, choice) is None


def change_link(link: Link, choice: str, marking: str) -> None:
    aim(link, choice, marking)
    link.save(update_fields=["is_trail", "assignment", "marking"])


@transaction.atomic
def connect(course: Course, classroom: Classroom) -> None:
    if not Course.objects.filter(pk=course.pk, classroom=None).update(classroom=classroom):
        raise Refusal(gettext_noop("This course has just been given a class."))
    course.classroom = classroom
    for link in course.links.all():
        follow_platform(link)
        link.save()


def admit_teacher(classroom: Classroom, teacher: User) -> None:
    """Make a course's instructor a teacher of its class, unless a colleague has removed them."""
    if classroom.teachers.filter(pk=teacher.pk).exists():
        return
    if TeacherRemoval.objects.filter(classroom=classroom, teacher=teacher).exists():
        raise Refusal(
            gettext_noop("You were removed from %(name)s. Ask one of its teachers to invite you."),
            name=classroom,
        )
    classroom.teachers.add(teacher)
