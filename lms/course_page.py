"""What a teacher reads about a course: its links, the marks that are not there yet, who is who."""

from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from classroom.access import card_holders
from classroom.models import Classroom, User
from classroom.rosters.text import key
from lms.actions.links import has_lost_its_work
from lms.actions.people import unlinked
from lms.forms.work import LinkForm
from lms.models import Course, Link, Mark, Marking, Person, in_words


@dataclass(frozen=True)
class LinkRow:
    link: Link
    form: LinkForm
    # Why its marks can't be sent, if they can't.
    warning: str


@dataclass(frozen=True)
class Missing:
    mark: Mark
    why: str
    has_failed: bool


@dataclass(frozen=True)
class Stranger:
    person: Person
    # The one student with that name, for the teacher to confirm.
    suggested: User | None


def link_rows(course: Course, classroom: Classroom) -> list[LinkRow]:
    arrived = Count("marks", filter=Q(marks__arrived_at__isnull=False, marks__percent__gte=0))
    links = course.links.select_related("assignment__classroom").annotate(arrived=arrived)
    return [
        LinkRow(link, LinkForm(None, link, classroom), _warning(link, classroom))
        for link in links.order_by("-pk")
    ]


def _warning(link: Link, classroom: Classroom) -> str:
    if link.marking != Marking.NONE and not link.line_item:
        return _(
            "No marks can be sent: the platform has given this link no gradebook column. Let it "
            "accept grades there, then open it again."
        )
    if not (link.assignment_id or link.is_trail) and has_lost_its_work(link, classroom):
        return _(
            "This link’s session was dropped or is another class’s, so it opens the home page."
        )
    return ""


def marks_of(course: Course) -> QuerySet[Mark]:
    return Mark.objects.filter(link__course=course).exclude(link__marking=Marking.NONE)


def missing_marks(course: Course) -> list[Missing]:
    outage = in_words(course.platform.problem)
    marks = marks_of(course).filter(arrived_at=None).order_by("queued_at", "pk")
    return [
        Missing(mark, in_words(mark.problem) or outage, bool(mark.problem or outage))
        for mark in marks.select_related("link__assignment__classroom", "person__user")
    ]


def free_students(course: Course, classroom: Classroom, teacher: User) -> list[User]:
    """List the unlinked children whose cards this teacher holds, as a link also signs them in."""
    return list(unlinked(card_holders(classroom, teacher), course.platform))


def strangers(course: Course, free: list[User]) -> list[Stranger]:
    people = list(course.learners.filter(user=None).order_by("given", "family", "pk"))
    names = [key(person.name) for person in people]
    students = [key(student.get_full_name()) for student in free]
    return [
        Stranger(
            person,
            free[students.index(name)] if names.count(name) == students.count(name) == 1 else None,
        )
        for person, name in zip(people, names, strict=True)
    ]
