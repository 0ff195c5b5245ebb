"""What has been played in this lesson, and what each child touched last."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from types import SimpleNamespace

from django.db.models import Count, Max, OuterRef, Q, Subquery

from classroom.models import Classroom
from gameplay.models import Assignment, Game, Seat, Turn, Visit
from gameplay.models.formats import FORMATS, LED_BY_THE_TEACHER
from gameplay.models.games import active_since
from plumbing.prepared import Blank, PreparedValues

# A game that has been still for longer than this is from another lesson.
LESSON_LENGTH = timedelta(hours=1)


@dataclass(frozen=True)
class Activity:
    """One child's seat at one game of this lesson."""

    student_id: int
    game_id: int
    assignment_id: int | None
    mode: str
    status: str
    rounds: int | None
    one_device: bool
    playing: bool
    left: bool
    turns: int
    # Whether they have rolled in it. A skipped turn does not count.
    has_rolled: bool
    is_their_move: bool
    wrong_answers: int
    # When the last pause or class game ended. Silence before then does not make them stuck.
    excused_until: datetime | None
    # The game's last move while they are in it. Once they are out, their own last turn.
    touched_at: datetime
    visit: Visit | None

    @property
    def is_finished(self) -> bool:
        return self.status == Game.Status.FINISHED and not self.left

    @property
    def is_class_game(self) -> bool:
        return self.mode in LED_BY_THE_TEACHER

    @property
    def is_at_a_table(self) -> bool:
        return FORMATS[self.mode].has_opponents


_COLUMNS = (
    *("player", "game", "assignment", "position", "playing", "left"),
    *("wrong_answers", "scored", "rolled", "last_turn_at"),
    *("game__mode", "game__status", "game__rounds", "game__one_device", "game__current"),
    *("game__excused_until", "game__created_at", "game__moved_at"),
    *("pk", "visit__kind", "visit__stop"),
)


@cache
def _seats() -> PreparedValues:
    """Build the query for this lesson's seats.

    It can't be a constant, as the formats are not all loaded when this module is imported.
    """
    since = Blank("since")
    recent = Game.objects.filter(active_since(since), classroom=Blank("classroom")).values("pk")
    # With "or" in place of a union, SQLite reads every game that the class has ever played.
    games = recent.filter(status=Game.Status.PLAYING).union(recent.filter(finished_at__gte=since))
    open_turn = Turn.objects.filter(game=OuterRef("game"), status=Turn.Status.OPEN)
    return PreparedValues(
        Seat.objects.filter(game__in=games, kind=Seat.Kind.STUDENT, player__isnull=False)
        .filter(Q(counted=True) | Q(playing=True))
        .values("pk")
        .annotate(
            wrong_answers=Subquery(open_turn.values("wrong_answers")),
            scored=Count("turns", filter=Q(turns__status=Turn.Status.SCORED)),
            rolled=Count("turns", filter=~Q(turns__status=Turn.Status.SKIPPED)),
            last_turn_at=Max("turns__finished_at"),
        )
        .values_list(*_COLUMNS)
    )


def activity_in(classroom: Classroom, now: datetime) -> list[Activity]:
    """List this lesson's seats in one query, the latest first.

    A class game comes last of all, as children go back from it to what they were doing before.
    """
    seats = _seats().values(classroom=classroom.pk, since=now - LESSON_LENGTH)
    found = [_activity(SimpleNamespace(**dict(zip(_COLUMNS, row, strict=True)))) for row in seats]
    found.sort(
        key=lambda each: (not each.is_class_game, each.touched_at, each.playing), reverse=True
    )
    return found


def _activity(seat: SimpleNamespace) -> Activity:
    others_play_on = FORMATS[seat.game__mode].has_opponents and not seat.playing
    own_last_turn_at = seat.last_turn_at or seat.game__created_at
    return Activity(
        student_id=seat.player,
        game_id=seat.game,
        assignment_id=seat.assignment,
        mode=seat.game__mode,
        status=seat.game__status,
        rounds=seat.game__rounds,
        one_device=seat.game__one_device,
        playing=seat.playing,
        left=seat.left,
        turns=seat.scored,
        has_rolled=bool(seat.rolled),
        is_their_move=seat.position == seat.game__current,
        wrong_answers=seat.wrong_answers or 0,
        excused_until=seat.game__excused_until,
        touched_at=own_last_turn_at if others_play_on else seat.game__moved_at,
        visit=seat.visit__kind and Visit(pk=seat.pk, kind=seat.visit__kind, stop=seat.visit__stop),
    )


def played_since_opening(assignments: Iterable[Assignment], activity: list[Activity]) -> set[int]:
    """Return the IDs of the assignments that were played in this lesson since they last opened."""
    open_since = {assignment.pk: assignment.open_since for assignment in assignments}
    return {
        each.assignment_id
        for each in activity
        if each.assignment_id in open_since and each.touched_at >= open_since[each.assignment_id]
    }
