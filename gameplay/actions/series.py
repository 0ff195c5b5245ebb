"""Keeping a series in order. Its sessions open and give way by the clock, with no worker."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils import timezone

from classroom.models import Classroom
from gameplay.models import Assignment, Game
from gameplay.models.games import IN_THIS_LESSON, active_since

from .games import stop_games


def take_turns(series_id: int | None) -> None:
    """Set when each session closes: when the next opens, or when it is due if that is later.

    A session that is over keeps its closing time, whatever is done to the other dates.
    """
    if series_id is None:
        return
    assignments = Assignment.objects.filter(series=series_id).order_by("opens_at")
    openings = list(assignments.not_called_off().values_list("opens_at", flat=True))
    changed = []
    for assignment in assignments:
        ends = next((opening for opening in openings if opening > assignment.open_since), None)
        if ends and assignment.due_at:
            ends = max(ends, assignment.due_at)
        if assignment.is_over and (closed_since := assignment.closed_since):
            ends = ends and max(ends, closed_since)
            if ends != assignment.gives_way_at:
                assignment.closed_at = closed_since
                stop_games(assignment.games.all())
        if ends != assignment.gives_way_at:
            assignment.gives_way_at = ends
            changed.append(assignment)
    Assignment.objects.bulk_update(changed, ["gives_way_at", "closed_at"], batch_size=100)


def follow_new_zone(classroom: Classroom, old_zone: ZoneInfo) -> None:
    """Move the repeats still to come, so that they keep their time of day in the new zone."""

    def on_the_new_clock(moment: datetime) -> datetime:
        return moment.astimezone(old_zone).replace(tzinfo=classroom.zone)

    assignments = list(classroom.assignments.to_come().exclude(series=None))
    for assignment in assignments:
        assignment.opens_at = on_the_new_clock(assignment.opens_at)
        assignment.due_at = assignment.due_at and on_the_new_clock(assignment.due_at)
    Assignment.objects.bulk_update(assignments, ["opens_at", "due_at"], batch_size=100)
    for series_id in {assignment.series_id for assignment in assignments}:
        take_turns(series_id)


def stop_games_left_behind() -> None:
    """Stop the games of sessions that have given way, except those that are still being played."""
    now = timezone.now()
    left_behind = Game.objects.filter(
        ~active_since(now - IN_THIS_LESSON),
        status__in=Game.UNDER_WAY,
        assignment__gives_way_at__lte=now,
    )
    if found := list(left_behind.values_list("pk", flat=True)):
        stop_games(Game.objects.filter(pk__in=found))
