"""How far a class has got with each of its assignments, for lists of them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from classroom.models import Classroom
from gameplay.models import Assignment, Game, Seat


@dataclass(frozen=True)
class SessionProgress:
    assignment: Assignment
    given: int
    started: int
    finished: int
    late: int


def progress_of(classroom: Classroom, assignments: Iterable[Assignment]) -> list[SessionProgress]:
    listed = list(assignments)
    members = set(classroom.students().values_list("pk", flat=True))
    chosen = defaultdict(set)
    choices = Assignment.chosen_students.through.objects.filter(assignment__in=listed)
    for assignment_id, student in choices.values_list("assignment", "user"):
        chosen[assignment_id].add(student)
    seats = defaultdict(list)
    for seat in Seat.objects.filter(assignment__in=listed, counted=True).values_list(
        "assignment", "player", "left", "game__status", "game__finished_at", named=True
    ):
        seats[seat.assignment].append(seat)

    def progress(assignment: Assignment) -> SessionProgress:
        given = members if assignment.whole_class else members & chosen[assignment.pk]
        theirs = [seat for seat in seats[assignment.pk] if seat.player in given]
        done = [s for s in theirs if s.game__status == Game.Status.FINISHED and not s.left]
        due = assignment.due_at
        late = [seat for seat in done if due and seat.game__finished_at > due]
        counts = (len({seat.player for seat in some}) for some in (theirs, done, late))
        return SessionProgress(assignment, len(given), *counts)

    return [progress(assignment) for assignment in listed]
