"""A child's own visits to the Trail."""

from dataclasses import dataclass
from datetime import UTC, date, datetime

from django.db.models import F, QuerySet
from django.utils import timezone

from classroom.models import Classroom, User
from gameplay.engine import trail
from gameplay.engine.learning import STOP_BY_KEY
from gameplay.models import Game, Visit, VisitItem
from gameplay.models.robots import Robot
from gameplay.models.state import GameState
from gameplay.models.trail import ANSWERED_COLUMNS, read_answered
from gameplay.reports.school_days import today_in_zone
from gameplay.trail_names import robot_of
from plumbing.prepared import Blank, Prepared, PreparedValues

_VISIT = Prepared(
    Visit.objects.filter(seat__game=Blank("game")).annotate(
        time_zone=F("seat__game__classroom__time_zone")
    )
)
_ITEMS = VisitItem.objects.filter(visit=Blank("seat"))
_LATEST = Prepared(_ITEMS.order_by("-number")[:1])
_EARLIER = PreparedValues(
    _ITEMS.filter(number__lt=Blank("latest")).order_by("number").values_list(*ANSWERED_COLUMNS)
)

STEPS_IN_THE_BAR = 15


@dataclass(frozen=True)
class Progress:
    steps_done: int
    steps: int = STEPS_IN_THE_BAR

    @property
    def each_step(self) -> list[bool]:
        return [step < self.steps_done for step in range(self.steps)]


@dataclass
class VisitSoFar:
    visit: Visit
    earlier: list[trail.Answered]
    # It stays in play, answered or not, until the next item is chosen.
    latest: VisitItem | None
    time_zone: str | None

    @staticmethod
    def of(game: Game) -> "VisitSoFar":
        visit = _VISIT.first(game=game.pk)
        if visit is None:
            raise Visit.DoesNotExist
        latest = _LATEST.first(seat=visit.pk)
        rows = _EARLIER.values(seat=visit.pk, latest=latest.number) if latest else []
        earlier = [read_answered(*row) for row in rows]
        return VisitSoFar(visit, earlier, latest, getattr(visit, "time_zone"))  # noqa: B009

    @staticmethod
    def at(state: GameState) -> "VisitSoFar":
        """Read the visit once for this state. A move keeps it up to date, as it does the state."""
        if not isinstance(state.formats_rows, VisitSoFar):
            state.formats_rows = VisitSoFar.of(state.game)
        return state.formats_rows

    @property
    def today(self) -> date:
        return today_in_zone(self.time_zone)

    @property
    def robot(self) -> Robot:
        return robot_of(self.visit)

    @property
    def asked(self) -> VisitItem | None:
        """The item in front of the child. A turn stays so until they go on from its result."""
        return self.latest if self.latest and not self.latest.answered_at else None

    @property
    def answered(self) -> list[trail.Answered]:
        if self.latest and self.latest.answered_at:
            return [*self.earlier, self.latest.as_answered]
        return self.earlier

    def progress(self, game: Game) -> Progress:
        is_finished = game.status == Game.Status.FINISHED
        if self.visit.kind == Visit.Kind.HAND_OF_THE_DAY:
            return Progress(int(is_finished), steps=1)
        how_far = trail.how_far(self.answered, STOP_BY_KEY.get(self.visit.stop))
        return Progress(STEPS_IN_THE_BAR if is_finished else int(how_far * STEPS_IN_THE_BAR))


def visits_of(player: User | None, visitor: str = "") -> QuerySet[Visit]:
    if player is None:
        return (
            Visit.objects.filter(seat__game__visitor=visitor) if visitor else Visit.objects.none()
        )
    visits = Visit.objects.filter(seat__player=player)
    return visits.filter(seat__counted=True) if player.is_student else visits


def start_of_today(classroom: Classroom | None) -> datetime:
    now = timezone.localtime(timezone=classroom.zone if classroom else UTC)
    return now.replace(hour=0, minute=0, second=0, microsecond=0)
