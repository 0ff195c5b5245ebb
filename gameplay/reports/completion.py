"""How far each student has got with an assignment, and whether their work was late."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Max
from django.utils.translation import gettext as _

from gameplay.models import Assignment, Game, Seat

GAME = ("game", "game__status", "game__rounds")


@dataclass(frozen=True)
class Completion:
    game_id: int | None = None
    finished: bool = False
    # The teacher ended it, or the student left the table.
    cut_short: bool = False
    turns: int = 0
    # The game's own length, which a later edit of the assignment does not change.
    rounds: int | None = None
    late: bool = False

    @property
    def started(self) -> bool:
        return self.game_id is not None

    def __str__(self) -> str:
        if self.finished:
            return _("Finished")
        if self.cut_short:
            return _("Stopped")
        return _("Working") if self.started else _("Not started")


def completions(assignments: Collection[Assignment]) -> dict[int, dict[int, Completion]]:
    """By assignment ID, then by student ID, in one query.

    Of a student's several games, the first that they finished speaks, or else the latest.
    """
    seats = (
        Seat.objects.filter(assignment__in=assignments, counted=True)
        .values("pk", "assignment", "player", "playing", "left", "turns_played", *GAME)
        .annotate(last_turn_at=Max("turns__finished_at"))
        .order_by("pk")
    )
    due_at = {assignment.pk: assignment.due_at for assignment in assignments}
    found: dict[int, dict[int, Completion]] = {pk: defaultdict(Completion) for pk in due_at}
    for seat in seats:
        by_student = found[seat["assignment"]]
        if by_student[seat["player"]].finished:
            continue
        cut_short = seat["left"] or seat["game__status"] == Game.Status.STOPPED
        due, last = due_at[seat["assignment"]], seat["last_turn_at"]
        by_student[seat["player"]] = Completion(
            game_id=seat["game"],
            finished=not seat["playing"] and not cut_short,
            cut_short=cut_short,
            turns=seat["turns_played"],
            rounds=seat["game__rounds"],
            late=bool(due and last and last > due),
        )
    return found
