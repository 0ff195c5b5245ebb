"""How the visits to the Trail in this lesson are going."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

from gameplay.engine import trail
from gameplay.engine.learning import STOP_BY_KEY
from gameplay.models import Visit, VisitItem
from gameplay.models.trail import ANSWERED_COLUMNS, read_answered
from gameplay.trail_names import visit_name
from plumbing.prepared import BlankIds, PreparedValues

from .activity import Activity

_ANSWERED = PreparedValues(
    VisitItem.objects.filter(visit__in=BlankIds("visits"), answered_at__isnull=False)
    .order_by("visit", "number")
    .values_list("visit", *ANSWERED_COLUMNS)
)


@dataclass(frozen=True)
class OnTheTrail:
    where: str
    # How far they are through the visit.
    percent: int
    misses_in_a_row: int


def visits_in(activity: Iterable[Activity]) -> dict[int, OnTheTrail]:
    """Say how each visit to the Trail is going, keyed by game ID. It takes at most one query."""
    visits = {each.visit.pk: (each, each.visit) for each in activity if each.visit}
    if not visits:
        return {}
    items = defaultdict(list)
    for visit_id, *columns in _ANSWERED.values(visits=list(visits)):
        items[visit_id].append(read_answered(*columns))
    return {
        each.game_id: _how_it_goes(each, visit, items[pk]) for pk, (each, visit) in visits.items()
    }


def _how_it_goes(activity: Activity, visit: Visit, answered: list[trail.Answered]) -> OnTheTrail:
    done = 1 if activity.is_finished else trail.how_far(answered, STOP_BY_KEY.get(visit.stop))
    # A hand cannot be left until it is right, so it says nothing of whether they are still stuck.
    quick_facts = [it for it in answered if isinstance(it.item, trail.QuickFact)]
    misses = takewhile(lambda it: not it.right, reversed(quick_facts))
    return OnTheTrail(visit_name(visit), int(100 * done), len(list(misses)))
