"""How far each student has got with an assignment, and whether their work was late."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max
from django.utils.translation import gettext as _

from gameplay.models import Assignment, Game, Seat


@dataclass(frozen=True)
class Completion:
    started: bool = False
    finished: bool = False
    # The teacher ended it, or the student left the table.
    cut_short: bool = False
    turns: int = 0
    late: bool = False

    def __str__(self) -> str:
        if self.finished:
            return _("Finished")
        if self.cut_short:
            return _("Stopped")
        return _("Working") if self.started else _("Not started")


def completion_by_student(assignment: Assignment) -> dict[int, Completion]:
    return completions([assignment])[assignment.pk]


def completions(assignments: Sequence[Assignment]) -> dict[int, dict[int, Completion]]:
    """By assignment and student. Of several games the first finished speaks, or else the latest."""
    seats = (
        Seat.objects.filter(assignment__in=assignments, counted=True)
        .values("pk", "assignment", "player", "playing", "left", "turns_played", "game__status")
        .annotate(last_turn_at=Max("turns__finished_at"))
        .order_by("pk")
    )
    due_at = {assignment.pk: assignment.due_at for assignment in assignments}
    every: dict[int, dict[int, Completion]] = {pk: defaultdict(Completion) for pk in due_at}
    for seat in seats:
        found = every[seat["assignment"]]
        if found[seat["player"]].finished:
            continue
        cut_short = seat["left"] or seat["game__status"] == Game.Status.STOPPED
        due, last = due_at[seat["assignment"]], seat["last_turn_at"]
        found[seat["player"]] = Completion(
            started=True,
            finished=not seat["playing"] and not cut_short,
            cut_short=cut_short,
            turns=seat["turns_played"],
            late=bool(due and last and last > due),
        )
    return every
