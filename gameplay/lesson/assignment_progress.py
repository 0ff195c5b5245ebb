"""How far a class has got with each of its assignments, for lists of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from django.utils import timezone

from classroom.history import register_of
from classroom.models import Classroom
from gameplay.models import Assignment
from gameplay.reports.standing import class_standings


class LikelyAction(StrEnum):
    EDIT = "edit"
    TABLES = "tables"
    WATCH = "watch"
    REPORT = "report"


@dataclass(frozen=True)
class AssignmentProgress:
    assignment: Assignment
    given: int
    started: int
    finished: int
    late: int

    @property
    def has_unfinished_games(self) -> bool:
        return self.assignment.is_open and self.started > self.finished

    @property
    def still_repeats(self) -> bool:
        """Whether this session, or the next of its series, has yet to open."""
        assignment = self.assignment
        latest = assignment.gives_way_at or assignment.opens_at
        return assignment.series_id is not None and latest > timezone.now()

    @property
    def likely_action(self) -> LikelyAction:
        """What a teacher most likely wants from its row in the list."""
        assignment = self.assignment
        if assignment.takes_no_more_play:
            return LikelyAction.REPORT
        if assignment.format.gives_a_mark and not assignment.is_open:
            return LikelyAction.REPORT
        if not assignment.is_open:
            return LikelyAction.EDIT
        if assignment.format.has_opponents:
            return LikelyAction.TABLES
        if assignment.is_overdue or 0 < self.given == self.finished:
            return LikelyAction.REPORT
        return LikelyAction.WATCH


def progress_of(
    classroom: Classroom, assignments: Iterable[Assignment]
) -> list[AssignmentProgress]:
    listed = list(assignments)
    found = class_standings(listed, register_of(classroom))

    def progress(assignment: Assignment) -> AssignmentProgress:
        everyone = found[assignment.pk].values()
        return AssignmentProgress(
            assignment,
            given=len(everyone),
            started=sum(standing.started for standing in everyone),
            finished=sum(standing.finished for standing in everyone),
            late=sum(standing.late for standing in everyone),
        )

    return [progress(assignment) for assignment in listed]
