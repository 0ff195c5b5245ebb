"""Keeping the sum of each child's older answers. No move waits for this, or depends on it."""

import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.db.models import F, Q
from django.utils import timezone

from classroom.models import User
from gameplay.models import KnowledgeSummary, Seat, SettledKnowledge
from gameplay.reports.knowledge import Learning, unsettled
from gameplay.reports.school import SETTLED_UNTIL, summarise
from plumbing.locks import hold

from .learning import start_afresh

# An answer is stamped a moment before it is saved, and two servers' clocks may differ.
SETTLES_AFTER = timedelta(minutes=10)
# Between two children, so that moves keep the processor.
REST_SECONDS = 0.2


def _settled_by_now() -> datetime:
    # Whole ten minutes, so that many children share the moment, and one query finds their play.
    now = timezone.now()
    return now.replace(minute=now.minute // 10 * 10, second=0, microsecond=0) - SETTLES_AFTER


def settle(student_id: int) -> None:
    until = _settled_by_now()
    _make_row(student_id)
    [(_student_id, earlier, since)] = unsettled([student_id])
    if earlier.until and earlier.until >= until:
        return
    learning = Learning.of(earlier).after(given for given in since if given.at < until)
    summary, memories = summarise(student_id, learning), learning.knowledge.dump()
    as_it_was = SettledKnowledge.objects.filter(pk=student_id, corrections=earlier.corrections)
    with transaction.atomic():
        # The account first, in the same order as erasing takes them.
        hold(User.objects.filter(pk=student_id))
        if as_it_was.update(until=until, memories=memories, changes=learning.changes):
            summary.save()


def settle_everyone(rest_seconds: float = REST_SECONDS) -> int:
    """Every child who has played since they were last settled. Returns how many there were."""
    until = "player__settledknowledge__until"
    behind = Q((until, None)) | Q(game__moved_at__gte=F(until))
    moment = _settled_by_now()
    # A game that began after that moment has nothing to add yet.
    seats = Seat.objects.filter(
        behind, counted=True, player__isnull=False, game__created_at__lt=moment
    )
    corrected = SettledKnowledge.objects.filter(until=None).values_list("pk", flat=True)
    student_ids = sorted({*seats.values_list("player", flat=True).distinct(), *corrected})
    for student_id in student_ids:
        settle(student_id)
        time.sleep(rest_seconds)
    cache.set(SETTLED_UNTIL, moment, timeout=None)
    return len(student_ids)


@transaction.atomic(savepoint=False)
def unsettle(students: Iterable[Any]) -> None:
    """Call this once these children's earlier answers have changed hands or been deleted."""
    SettledKnowledge.objects.filter(student__in=students).update(
        until=None, memories={}, changes=[], corrections=F("corrections") + 1
    )
    KnowledgeSummary.objects.filter(student__in=students).delete()
    start_afresh(students)


def _make_row(student_id: int) -> None:
    """Before any answer is read, so that a correction made meanwhile has a row to mark."""
    with suppress(IntegrityError):  # The child has just been erased.
        SettledKnowledge.objects.only("pk").get_or_create(student_id=student_id)
