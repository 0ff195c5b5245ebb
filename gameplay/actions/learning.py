"""Keeping the model of each child, so that their older answers need not be read again.

Nothing depends on this being done: what is not kept is worked out whenever it is read.
"""

import json
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.db.models import Case, Exists, F, OuterRef, When
from django.http import HttpRequest
from django.utils import timezone

from classroom.models import Place, User
from gameplay.engine.learning import VERSION
from gameplay.models import FirstAnswer, KeptKnowledge
from gameplay.reports.learning import Folded, answers_not_kept, answers_since, before_any_answer
from gameplay.reports.school import KEPT_UNTIL
from gameplay.reports.school_days import today_in_zone
from gameplay.reports.summary import summarise
from plumbing.heavy import step_aside

# The pause between two children, which leaves the processor to moves.
REST_SECONDS = 0.2
# Adding this many answers takes about a tenth of a second.
MOST_ANSWERS_TO_ADD_AT_ONCE = 2000
# So does a page about this many children.
MOST_CHILDREN_AT_ONCE = 60

_TIME_ZONE = "home_class__time_zone"


def keep(student_id: int) -> None:
    """Bring one child's kept model up to date with their answers, and its summary with today."""
    # The row is made first, so that a correction made meanwhile has something to mark.
    with suppress(IntegrityError):  # The child has just been erased.
        kept, _is_new = KeptKnowledge.objects.get_or_create(student_id=student_id)
        is_whole = _is_whole(kept)
        folded = Folded.of(kept) if is_whole else before_any_answer([student_id])[student_id]
        since = answers_since(student_id, folded.last_answer)
        time_zone = User.objects.filter(pk=student_id).values_list(_TIME_ZONE, flat=True)
        today = today_in_zone(time_zone.first())
        if is_whole and not since and kept.summarised_on == today:
            return
        folded.add(since)
        KeptKnowledge.objects.filter(pk=student_id, corrections=kept.corrections).update(
            dumped=json.dumps(folded.knowledge.dump(), separators=(",", ":")),
            version=VERSION,
            last_answer=folded.last_answer,
            answers=folded.answers,
            summary=summarise(folded.knowledge, today.toordinal()),
            summarised_on=today,
        )


def keep_everyone(rest_seconds: float = REST_SECONDS) -> int:
    """Keep every child who has new answers or an old summary. Returns how many there were."""
    began = timezone.now()
    kept_up_to = Case(
        When(keptknowledge__version=VERSION, then="keptknowledge__last_answer"),
        default=0,
        output_field=KeptKnowledge._meta.get_field("last_answer"),
    )
    later = FirstAnswer.objects.counted().filter(student=OuterRef("pk"), pk__gt=OuterRef("up_to"))
    behind = User.objects.annotate(up_to=kept_up_to).filter(Exists(later))
    student_ids = sorted({*behind.values_list("pk", flat=True), *_with_an_old_summary()})
    for student_id in student_ids:
        keep(student_id)
        time.sleep(rest_seconds)
    cache.set(KEPT_UNTIL, began, timeout=None)
    return len(student_ids)


def _with_an_old_summary() -> list[int]:
    """List the children whose summary is from an earlier day. It goes stale as children forget."""
    in_a_class = User.objects.filter(pk__in=Place.objects.current().values("student"))
    rows = in_a_class.filter(keptknowledge__version=VERSION).values_list(
        "pk", "keptknowledge__summarised_on", _TIME_ZONE
    )
    return [pk for pk, day, time_zone in rows if day != today_in_zone(time_zone)]


def step_aside_for_many(request: HttpRequest, children: int) -> None:
    """Make a page about this many children away from the threads that serve moves, if need be."""
    if children > MOST_CHILDREN_AT_ONCE:
        step_aside(request)


def catch_up(request: HttpRequest, student_ids: Sequence[int]) -> None:
    """Bring these children's kept models up to date, if many answers are missing from them.

    Call it before a page that reads their models. Many are missing after an upgrade or a
    correction. The work is done away from the threads that serve moves, and so is the whole page
    of a large class.
    """
    step_aside_for_many(request, len(student_ids))
    if answers_not_kept(student_ids)[MOST_ANSWERS_TO_ADD_AT_ONCE:].exists():
        step_aside(request)
        for student_id in student_ids:
            keep(student_id)


@transaction.atomic(savepoint=False)
def start_afresh(students: Iterable[Any]) -> None:
    """Drop these children's kept models, once their answers have changed hands or been deleted."""
    KeptKnowledge.objects.filter(student__in=students).update(
        dumped="",
        version=0,
        last_answer=0,
        answers=0,
        summary=None,
        summarised_on=None,
        corrections=F("corrections") + 1,
    )


def _is_whole(kept: KeptKnowledge) -> bool:
    """Say whether a kept model includes every answer up to its last one.

    It may not, because on PostgreSQL a lower ID can commit later.
    """
    earlier = FirstAnswer.objects.counted().filter(student=kept.pk, pk__lte=kept.last_answer)
    return kept.version == VERSION and earlier.count() == kept.answers
