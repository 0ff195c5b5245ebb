"""A grid of children by assignments."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from classroom.models import User
from gameplay.models import Assignment
from gameplay.reports.figures import Share
from gameplay.reports.standing import Standing, class_standings


@dataclass(frozen=True)
class WhoDidWhat:
    # Each with how many finished it.
    columns: list[tuple[Assignment, Share]]
    # A cell is None where the child does not have the assignment.
    rows: list[tuple[User, list[Standing | None], Share]]


def _finished(cells: Iterable[Standing | None]) -> Share:
    given = [cell for cell in cells if cell]
    return Share(sum(cell.finished for cell in given), len(given))


def who_did_what(
    assignments: Sequence[Assignment], shown: Sequence[Assignment], students: Sequence[User]
) -> WhoDidWhat:
    """Make a column for each of those `shown`. A child's total counts all the `assignments`."""
    found = class_standings(assignments, students)

    def cells(student: User, of: Sequence[Assignment]) -> list[Standing | None]:
        return [found[assignment.pk].get(student.pk) for assignment in of]

    return WhoDidWhat(
        [(each, _finished(found[each.pk].values())) for each in shown],
        [(child, cells(child, shown), _finished(cells(child, assignments))) for child in students],
    )
