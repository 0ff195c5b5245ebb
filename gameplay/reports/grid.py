"""A row of turns for each student: what a session's report and the summary export show."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from classroom.history import class_list, register_of, told_apart
from classroom.models import User
from gameplay.engine.dice import DiceSet
from gameplay.engine.faces import Sign
from gameplay.engine.practice import SKILL_OF_SIGN
from gameplay.models import ClassSettings

from .figures import Figures, Share, figures_by_student
from .flags import Flag, flags_for, leans_on_hints
from .scope import Scope
from .standing import Standing, class_standings


@dataclass(frozen=True)
class Row:
    # None for the row that holds the play of those who have left the class.
    student: User | None
    figures: Figures
    flags: Collection[Flag] = ()
    standing: Standing | None = None
    roster_id: str = ""

    @property
    def untested(self) -> bool:
        """Whether most turns had a hint. The few without must not make the student look strong."""
        return leans_on_hints(self.figures)


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    departed: Row | None
    total: Figures

    @property
    def finished(self) -> Share:
        done = sum(row.standing.finished for row in self.rows if row.standing)
        return Share(done, len(self.rows))

    @property
    def late(self) -> int:
        return sum(row.standing.late for row in self.rows if row.standing)


def _by_sign(sign: Sign) -> Callable[[Row], float | None]:
    return lambda row: row.figures.by_sign[sign].fraction


# The sort key for each column. The row that most needs a look comes first.
SORT_KEYS: dict[str, Callable[[Row], float | None]] = {
    "turns": lambda row: row.standing.turns if row.standing else row.figures.finished_turns,
    "accuracy": lambda row: row.figures.accuracy.fraction,
    **{str(skill): _by_sign(sign) for sign, skill in SKILL_OF_SIGN.items()},
    "best": lambda row: row.figures.best_found.fraction,
    "hints": lambda row: -share.count / share.of if (share := row.figures.hint_use) else None,
    "flags": lambda row: -sum(10 if flag.urgent else 1 for flag in row.flags) or None,
}


def sort_rows(rows: list[Row], column: str, reverse: bool) -> list[Row]:
    """Sort rows that are in order of name by a column. Blank cells stay last either way."""
    if column not in SORT_KEYS:
        return rows[::-1] if reverse else rows
    key, direction = SORT_KEYS[column], -1 if reverse else 1
    return sorted(rows, key=lambda row: (key(row) is None, direction * (key(row) or 0)))


def signs_on_offer(scope: Scope) -> set[Sign]:
    """The signs that a student could be expected to use."""
    assert scope.classroom is not None
    assignment = scope.assignment
    if assignment and assignment.format.has_a_skill:
        return assignment.focus.signs
    dice = DiceSet.parse((assignment or ClassSettings.of(scope.classroom)).dice)
    return {face for die in dice.dice for face in die if isinstance(face, Sign)}


def listed_students(scope: Scope) -> list[Any]:
    """List a report's students by name, each with a `roster_id`.

    For an assignment, they are those who have it or have played it.
    """
    return _with_standings(scope)[0]


def _with_standings(scope: Scope) -> tuple[list[Any], dict[int, Standing]]:
    assert scope.classroom is not None
    if not (scope.student or scope.assignment):
        return class_list(scope.classroom, at=scope.ended_at), {}
    students = [one for one in register_of(scope.classroom) if scope.student in (None, one)]
    if not scope.assignment:
        return students, {}
    found = class_standings([scope.assignment], students)[scope.assignment.pk]
    return told_apart(student for student in students if student.pk in found), found


def grid_of(scope: Scope) -> Grid:
    """Build the grid for a scope that names a class. Students who have not played get a row too."""
    figures = figures_by_student(scope)
    total = Figures.together(figures.values())
    signs = signs_on_offer(scope)
    students, found = _with_standings(scope)
    rows = []
    for student in students:
        own = figures.pop(student.pk, Figures())
        standing = found.get(student.pk)
        rows.append(Row(student, own, flags_for(own, signs), standing, student.roster_id))
    departed = Figures.together(figures.values())
    return Grid(rows, Row(None, departed) if departed.played_turns else None, total)
