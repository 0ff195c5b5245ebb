"""A grid of children by assignments."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from classroom.history import told_apart
from classroom.models import User
from gameplay.models import Assignment
from gameplay.reports.figures import Share
from gameplay.reports.standing import Standing, class_standings


@dataclass(frozen=True)
class WhoDidWhat:
    # Each assignment, with how many children finished it.
    columns: list[tuple[Assignment, Share]]
    # A cell is None where the child does not have the assignment.
    rows: list[tuple[User, list[Standing | None], Share]]


def _finished(cells: Iterable[Standing | None]) -> Share:
    given = [cell for cell in cells if cell]
    return Share(sum(cell.finished for cell in given), len(given))


def who_did_what(
    assignments: Sequence[Assignment], shown: Sequence[Assignment], students: Sequence[Any]
) -> WhoDidWhat:
    """Make a grid with a column for each assignment `shown`, and a row for each student.

    A child's total counts all the `assignments`. The students come from the class's register. One
    who has left gets a row only if they had one of the assignments.
    """
    found = class_standings(assignments, students)
    with_a_cell = {student for each in shown for student in found[each.pk]}
    students = told_apart(one for one in students if one.pk in with_a_cell or not one.has_left)

    def cells(student: User, of: Sequence[Assignment]) -> list[Standing | None]:
        return [found[assignment.pk].get(student.pk) for assignment in of]

    return WhoDidWhat(
        [(each, _finished(found[each.pk].values())) for each in shown],
        [(child, cells(child, shown), _finished(cells(child, assignments))) for child in students],
    )
