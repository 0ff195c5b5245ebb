"""Accuracy week by week. A week starts on Monday, by the class's clock."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from django.db.models import Case, When

from gameplay.models.formats import MARKED_HAND_BY_HAND
from gameplay.models.plans import monday_of

from .figures import ACCURACY, Share, counted_by
from .scope import Scope

MOST_WEEKS = 53
WEEK = timedelta(weeks=1)


@dataclass(frozen=True)
class Week:
    monday: date
    accuracy: Share
    kept_out: int


def accuracy_by_week(scope: Scope, with_practice: bool = False) -> list[Week]:
    """Return each week's accuracy, from the first week with an answer to the last.

    Practice aims at weak spots, so it counts only with `with_practice`, or if the scope names a
    mode.
    """
    span = scope.days_played()
    if span is None:
        return []
    last_monday = monday_of(span[1])
    count = min(MOST_WEEKS, (last_monday - span[0] + timedelta(days=6)) // WEEK + 1)
    mondays = [last_monday - back * WEEK for back in range(count)]
    turns = replace(scope, first_day=max(span[0], mondays[-1])).turns()
    if not (with_practice or scope.mode):
        turns = turns.exclude(mode__in=MARKED_HAND_BY_HAND)
    # On SQLite, TruncWeek calls Python for every row. Comparing with each Monday does not.
    weeks_back = Case(
        *(When(created_at__gte=scope.start_of(day), then=n) for n, day in enumerate(mondays))
    )
    rows = counted_by(turns.values(back=weeks_back), ACCURACY)
    weeks = {
        row["back"]: Week(
            mondays[row["back"]], Share(row["right"], row["checked"]), row["hinted_first"]
        )
        for row in rows
    }
    answered = [back for back, week in weeks.items() if week.accuracy]
    if not answered:
        return []
    oldest_first = range(max(answered), min(answered) - 1, -1)
    return [weeks.get(back, Week(mondays[back], Share(), 0)) for back in oldest_first]
