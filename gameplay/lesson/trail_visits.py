"""How the visits to the Trail in this lesson are going."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

from gameplay.engine import trail
from gameplay.engine.learning import STOP_BY_KEY
from gameplay.models import Visit, VisitItem
from gameplay.trail_names import visit_name

from .activity import Activity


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
    answered = VisitItem.objects.filter(visit__in=list(visits), answered_at__isnull=False)
    for item in answered.order_by("number"):
        items[item.visit_id].append(item)
    return {
        each.game_id: _how_it_goes(each, visit, items[pk]) for pk, (each, visit) in visits.items()
    }


def _how_it_goes(activity: Activity, visit: Visit, items: list[VisitItem]) -> OnTheTrail:
    answered = [item.as_answered for item in items]
    done = 1 if activity.is_finished else trail.how_far(answered, STOP_BY_KEY.get(visit.stop))
    # A hand cannot be left until it is right, so it says nothing of whether they are still stuck.
    quick_facts = [item for item in items if item.is_quick_fact]
    misses = takewhile(lambda item: not item.right, reversed(quick_facts))
    return OnTheTrail(visit_name(visit), int(100 * done), len(list(misses)))
