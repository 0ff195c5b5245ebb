"""A course's learners, as a class list for the usual preview."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from classroom.models import Classroom, User
from classroom.rosters import Entry, Meaning, Row, Sheet
from lms.actions.arrivals import know
from lms.models import Course, Person
from lms.protocol import services
from plumbing.refusals import Refusal


def fetch_members(course: Course) -> None:
    if not course.members_url:
        raise Refusal(
            gettext_noop(
                "%(platform)s has not offered this course’s list. Ask its administrator to switch "
                "on Names and Roles, then open a link in the course again."
            ),
            platform=course.platform,
        )
    members = services.learners(course.platform, course.members_url)
    with transaction.atomic():
        people = [know(course.platform, member) for member in members]
        # Moodle lists non-editing teachers as learners. We know those who have come as teachers.
        teachers = set(course.platform.people.filter(user__role=User.Role.TEACHER))
        course.learners.set([person for person in people if person not in teachers])


def as_sheet(course: Course, classroom: Classroom) -> Sheet:
    """Make a class list of the learners. It has no IDs, as those would replace the school's own."""
    known = set(classroom.places.taken_up().values_list("student", flat=True))
    people = list(course.learners.select_related("user").order_by("given", "family", "pk"))
    # Linked children come first, under their names here, so that no namesake is matched to them.
    listed = [(one, one.user) for one in people if one.user and one.user.pk in known]
    names = [(one, [user.first_name, user.last_name]) for one, user in listed]
    names += [(one, [one.given, one.family]) for one in people if not one.user and one.given]
    if not names:
        raise Refusal(
            gettext_noop("%(platform)s sent no new students, or is set not to share their names."),
            platform=course.platform,
        )
    rows = [Row(n, cells, source=str(one.pk)) for n, (one, cells) in enumerate(names, 1)]
    notes = []
    if course.platform.is_moodle:
        notes.append(_("Moodle lists non-editing teachers as students. Untick any that you see."))
    if others := len(people) - len(rows):
        note = ngettext(
            "%d student is not listed, having no name or an account already. They join the class "
            "when they open a link.",
            "%d students are not listed, having no name or an account already. They join the "
            "class when they open a link.",
            others,
        )
        notes.append(note % others)
    return Sheet([_("Given name"), _("Family name")], [Meaning.GIVEN, Meaning.FAMILY], rows, notes)


def link_new_accounts(classroom: Classroom, made: list[tuple[Entry, User]], **signal: Any) -> None:
    """Link each new account to the person whose row made it. A match by name links nobody."""
    for entry, student in made:
        if entry.source:
            theirs = Person.objects.filter(pk=entry.source, learns_in__classroom=classroom)
            theirs.filter(user=None).update(user=student)
