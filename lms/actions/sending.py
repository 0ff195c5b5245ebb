"""Sending queued marks, from a thread of its own in each of `serve`'s workers."""

import logging
import random
import time
from datetime import datetime, timedelta
from typing import NoReturn

from django.db import connections
from django.db.models import QuerySet
from django.utils import timezone

from lms.actions.marking import changed_links, queue_marks
from lms.models import Mark, Marking, Platform, as_problem
from lms.protocol.calling import CallFailed, Outage
from lms.protocol.services import send_score

SECONDS_AFTER_STARTING = 2
SECONDS_BETWEEN_LOOKS = 15
SECONDS_WITH_NO_PLATFORM = 60
SECONDS_FOR_A_ROUND = 30
# Long enough for a round and its slowest last mark. After this, another worker takes over.
HELD_FOR = timedelta(minutes=2)
# The first wait and the longest. Each is twice the one before.
AFTER_AN_OUTAGE = timedelta(seconds=15), timedelta(minutes=15)
AFTER_A_REFUSAL = timedelta(minutes=1), timedelta(hours=6)
MOST_REFUSALS = 20

logger = logging.getLogger(__name__)


def keep_sending() -> NoReturn:
    seconds = SECONDS_AFTER_STARTING
    while True:
        time.sleep(seconds * random.uniform(0.5, 1))  # Chance keeps the workers out of step.
        seconds = SECONDS_BETWEEN_LOOKS
        try:
            if not send_marks():
                seconds = SECONDS_WITH_NO_PLATFORM
        except Exception:
            logger.exception("Sending marks failed, and will be tried again")
        finally:
            connections.close_all()


def send_marks() -> bool:
    """Queue and send the marks that are due. Return False if no platform is registered."""
    platforms = list(Platform.objects.order_by("pk"))
    for platform in platforms:
        # During an outage marks are still queued, so that the teacher sees what is waiting.
        for link, marked_from in changed_links(platform):
            queue_marks(link, marked_from)
        if _due(platform).exists():
            _take_a_round(platform)
    return bool(platforms)


def _due(platform: Platform) -> QuerySet[Mark]:
    due = Mark.objects.filter(link__course__platform=platform, due_at__lte=timezone.now())
    due = due.exclude(link__marking=Marking.NONE)
    return due.select_related("link", "person").order_by("queued_at", "pk")


def _take_a_round(platform: Platform) -> None:
    """Send the marks that are due. Only one worker does at a time, which keeps them in order."""
    row, now = Platform.objects.filter(pk=platform.pk), timezone.now()
    free = row.filter(resting_until__lte=now, outages=platform.outages)
    if not free.update(resting_until=now + HELD_FOR, outages=0):
        return
    stop_at = time.monotonic() + SECONDS_FOR_A_ROUND
    outages = platform.outages
    try:
        while time.monotonic() < stop_at and (mark := _due(platform).first()):
            _send(platform, mark)
            outages = 0
    except Outage as outage:
        until = _after(outages, *AFTER_AN_OUTAGE)
        row.update(resting_until=until, outages=outages + 1, problem=as_problem(outage))
    else:
        row.update(resting_until=timezone.now(), problem={})


def _send(platform: Platform, mark: Mark) -> None:
    stamp = timezone.now()
    if mark.stamped_at:
        # Moodle compares whole seconds, and refuses a mark that is not newer than the last.
        stamp = max(stamp, mark.stamped_at.replace(microsecond=0) + timedelta(seconds=1))
    # Written first, as the mark may arrive though its answer is lost.
    Mark.objects.filter(pk=mark.pk).update(stamped_at=stamp)
    unchanged = Mark.objects.filter(pk=mark.pk, queued_at=mark.queued_at)
    try:
        send_score(
            platform, mark.link.line_item, mark.person.sub, mark.percent, mark.finished_at, stamp
        )
    except Outage:
        raise
    except CallFailed as failure:
        gives_up = mark.refusals + 1 >= MOST_REFUSALS
        due_at = None if gives_up else _after(mark.refusals, *AFTER_A_REFUSAL)
        unchanged.update(due_at=due_at, refusals=mark.refusals + 1, problem=as_problem(failure))
    else:
        unchanged.update(due_at=None, arrived_at=timezone.now(), refusals=0, problem={})


def _after(failures: int, first: timedelta, longest: timedelta) -> datetime:
    wait: timedelta = first * 2 ** min(failures, 20)
    return timezone.now() + min(wait, longest)
