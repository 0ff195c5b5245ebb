"""The grid of facts as a spreadsheet: a column a fact, and two rows a child."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from gameplay.engine.facts import ALL_FACTS, Fact
from gameplay.engine.knowledge import Status
from gameplay.trail_names import stop_name
from plumbing.spreadsheets import Cell

from .exports import Who, who_columns
from .facts import STATUS_NAMES, facts_of_each
from .grid import listed_students
from .scope import Scope


def fact_rows(scope: Scope, since: date) -> Iterator[list[Cell]]:
    """Each child today, and then on the earlier day. Only today's stop and pace are kept."""
    who, today = who_columns(), timezone.localdate(timezone=scope.zone)
    names = {status: str(name) for status, name in STATUS_NAMES.items()}
    slow_names = {
        Status.KNOWN: _("Known, but slow"),
        Status.BEING_LEARNT: _("Being learnt, and slow"),
    }

    def cells(statuses: Mapping[Fact, Status], slow: Collection[Fact] | None) -> list[Cell]:
        counts = Counter(statuses.values())
        return [
            *(counts[status] for status in names),
            None if slow is None else len(slow),
            *(
                (slow_names if slow and fact in slow else names)[statuses[fact]]
                for fact in ALL_FACTS
            ),
        ]

    yield [
        *(column.heading for column in who),
        _("Date"),
        pgettext("on the Trail", "Stop"),
        *names.values(),
        _("Right, but slowly"),
        *(f"{fact} = {fact.answer}" for fact in ALL_FACTS),
        _("Right, with a picture showing"),
    ]
    # What a child knows today is not for a class that they have left.
    students = [student for student in listed_students(scope) if not student.has_left]
    for student, child in zip(students, facts_of_each(students, since), strict=True):
        named = [column.cell(Who(student, student.roster_id)) for column in who]
        stop = stop_name(child.stop) if child.stop else None
        yield [*named, today, stop, *cells(child.now, child.slow), len(child.known_with_a_picture)]
        yield [*named, since, None, *cells(child.then, None), None]
