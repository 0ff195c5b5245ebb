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
        course.learners.set([know(course.platform, member) for member in members])


def as_sheet(course: Course, classroom: Classroom) -> Sheet:
    """It has no column of IDs, as those would replace the school's own."""
    known = set(classroom.places.taken_up().values_list("student", flat=True))
    people = list(course.learners.select_related("user").order_by("given", "family", "pk"))
    # The linked come first and under their names here, so that no namesake takes their place.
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
    """An account that was made from someone's own row is theirs. One paired by name is not."""
    for entry, student in made:
        if entry.source:
            theirs = Person.objects.filter(pk=entry.source, learns_in__classroom=classroom)
            theirs.filter(user=None).update(user=student)
