"""Erasing leavers whose notice has run out. Every server tries, and only one erases each child."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.models import Place
from classroom.school_log import log

from .erasing import erase_student

# A year's leavers go over several rounds of tidying, so that no round is long.
MOST_IN_A_ROUND = 25
# After this long, the server that began on a child is taken to have stopped.
CLAIM_LASTS = timedelta(hours=1)


def erase_leavers() -> None:
    now = timezone.now()
    unclaimed = Q(claimed_at=None) | Q(claimed_at__lt=now - CLAIM_LASTS)
    due = Place.objects.leavers().filter(unclaimed, erase_at__lte=now)
    erased = 0
    try:
        for leaver in due.select_related("student").order_by("pk")[:MOST_IN_A_ROUND]:
            if due.filter(pk=leaver.pk).update(claimed_at=timezone.now()):
                erase_student(leaver.student)
                erased += 1
    finally:
        if erased:
            log(None, gettext_noop("Erased leavers, after notice: %(count)s."), count=erased)
