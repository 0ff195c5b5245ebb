"""The grid of facts as a spreadsheet: a column a fact, and two rows a child."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from gameplay.engine.facts import ALL_FACTS, Fact
from gameplay.trail_names import stop_name
from plumbing.spreadsheets import Cell

from .children import children_of
from .exports import Who, who_columns
from .facts import Shown, shown_for
from .grid import listed_students
from .school_days import today_in
from .scope import Scope

_COUNTED = (Shown.KNOWN, Shown.BEING_LEARNT, Shown.OFTEN_MISSED, Shown.NOT_MET)
_BY_SPEED = (Shown.BY_HEART, Shown.WORKED_OUT)


def fact_rows(scope: Scope, since: date) -> Iterator[list[Cell]]:
    """Yield each child today, and then on the earlier day.

    The earlier row is today's without the facts learnt since. So the two differ by the gain, and
    never by what we only found out in between.
    """
    who, today = who_columns(), today_in(scope.classroom)
    names = {shown: str(shown.label) for shown in _COUNTED}
    names |= {Shown.BY_HEART: names[Shown.KNOWN], Shown.WORKED_OUT: _("Known, but slow")}

    def cells(facts: Mapping[Fact, Shown], is_timed: bool) -> list[Cell]:
        counts = Counter(facts.values())
        counts[Shown.KNOWN] += sum(counts[shown] for shown in _BY_SPEED)
        return [
            *(counts[shown] for shown in _COUNTED),
            counts[Shown.WORKED_OUT] if is_timed else None,
            *(names[facts[fact]] for fact in ALL_FACTS),
        ]

    yield [
        *(column.heading for column in who),
        _("Date"),
        pgettext("on the Trail", "Stop"),
        *(names[shown] for shown in _COUNTED),
        _("Right, but slowly"),
        *(f"{fact} = {fact.answer}" for fact in ALL_FACTS),
        _("Right, with a picture showing"),
        str(Shown.BY_HEART.label),
        _("Known, but not asked yet"),
    ]
    # A class may not see what a child knows today once the child has left it.
    students = [student for student in listed_students(scope) if not student.has_left]
    for student, child in zip(students, children_of(students, today), strict=True):
        named = [column.cell(Who(student, student.roster_id)) for column in who]
        now = {fact: shown_for(child, fact) for fact in ALL_FACTS}
        then = {fact: Shown.KNOWN if it in _BY_SPEED else it for fact, it in now.items()}
        then |= dict.fromkeys(child.learnt_after(since), Shown.BEING_LEARNT)
        yield [
            *(*named, today, stop_name(child.stop) if child.stop else None),
            *cells(now, child.is_timed),
            child.counts.with_picture,
            child.counts.by_heart if child.is_timed else None,
            sum(it.is_known and not it.asked for it in child.estimates.values()),
        ]
        yield [*named, since, None, *cells(then, is_timed=False), None, None, None]
