"""What a child is told at the end of a visit to the Trail."""

from dataclasses import dataclass

from gameplay.engine.learning import STOP_BY_KEY
from gameplay.engine.trail.stop_dice import STOP_DICE
from gameplay.models import FirstAnswer, Game, Visit
from gameplay.reports.learning import knowledge_at
from gameplay.reports.school_days import today_in_class
from gameplay.reports.trail import stop_of
from gameplay.trail_names import stop_face, stop_name

from .match import Match
from .trail import VisitSoFar

# With fewer right than this share, a child is praised for trying, and not for the result.
HARD_BELOW = 0.6


@dataclass(frozen=True)
class StopReached:
    face: str
    name: str
    stars: int
    percent: int


@dataclass(frozen=True)
class VisitResult:
    kind: str
    was_finished: bool
    quick_facts_right: int
    quick_facts: int
    # False for a visitor, whose results are not kept.
    is_kept: bool
    stop: StopReached | None = None
    # Only for a match that was played to its end.
    match: Match | None = None
    # The name of the stop that Play now leads to, if it is not this one.
    next_stop: str = ""

    @property
    def was_hard(self) -> bool:
        return self.quick_facts_right < HARD_BELOW * self.quick_facts

    @property
    def was_placing(self) -> bool:
        return self.kind == Visit.Kind.PLACING


def visit_result(game: Game) -> VisitResult:
    visit = Visit.objects.select_related("seat__player").get(seat__game=game)
    seat, was_finished = visit.seat, game.status == Game.Status.FINISHED
    knowledge, today = knowledge_at(seat), today_in_class(game.classroom_id)
    reached = None
    stop = STOP_BY_KEY.get(visit.stop)
    here = stop_of(seat.player, knowledge) if stop and seat.counted and seat.player else stop
    if visit.kind == Visit.Kind.PLACING:
        # Their teacher may have moved them meanwhile.
        stop = here
    if stop:
        percent = int(100 * knowledge.progress(stop, today.toordinal()))
        reached = StopReached(stop_face(stop), stop_name(stop), knowledge.stars(stop), percent)
    quick_facts = seat.first_answers.filter(asked=FirstAnswer.Asked.QUICK_FACT)
    verdicts = list(quick_facts.values_list("right", flat=True))
    was_a_match = was_finished and game.dice in STOP_DICE
    match = Match.of(VisitSoFar.of(game), seat) if was_a_match else None
    return VisitResult(
        visit.kind,
        was_finished,
        quick_facts_right=sum(verdicts),
        quick_facts=len(verdicts),
        is_kept=seat.counted,
        stop=reached,
        match=match,
        next_stop=stop_name(here) if here and here is not stop else "",
    )
