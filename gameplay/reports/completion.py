"""How far each student has got with an assignment, and whether their work was late."""

from collections import defaultdict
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
    """By student ID. Of several games, the first that was finished speaks, or else the latest."""
    seats = (
        Seat.objects.filter(assignment=assignment, counted=True)
        .values("pk", "player", "playing", "left", "turns_played", "game__status")
        .annotate(last_turn_at=Max("turns__finished_at"))
        .order_by("pk")
    )
    found: dict[int, Completion] = defaultdict(Completion)
    for seat in seats:
        if found[seat["player"]].finished:
            continue
        cut_short = seat["left"] or seat["game__status"] == Game.Status.STOPPED
        due, last = assignment.due_at, seat["last_turn_at"]
        found[seat["player"]] = Completion(
            started=True,
            finished=not seat["playing"] and not cut_short,
            cut_short=cut_short,
            turns=seat["turns_played"],
            late=bool(due and last and last > due),
        )
    return found
