"""The first answers in stored play, as evidence of what a child knows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Exists, F, OuterRef, QuerySet

from gameplay.engine.diagnosis import Slip, only_brackets_explain
from gameplay.engine.equation import Equation, Step
from gameplay.engine.faces import Sign
from gameplay.engine.facts import Fact
from gameplay.engine.knowledge import Evidence, with_a_picture
from gameplay.engine.rules import SCHOOL
from gameplay.engine.topics import choice_evidence, equation_evidence, step_evidence
from gameplay.models import Attempt, Seat, VisitItem
from gameplay.models.turns import stored_number


class Given(NamedTuple):
    at: datetime
    evidence: Evidence


def day_of(moment: datetime, time_zone: str | None) -> int:
    """The school's date, as the engine counts days. Play in no class has no time zone."""
    return moment.astimezone(ZoneInfo(time_zone or "UTC")).toordinal()


def evidence_in(seats: QuerySet[Seat]) -> dict[int | None, list[Given]]:
    """For each of these seats' players, oldest first. It takes two queries."""
    return evidence_of(attempts_at(seats), items_at(seats))


def attempts_at(seats: QuerySet[Seat]) -> QuerySet[Attempt]:
    attempts = Attempt.objects.filter(turn__seat__in=seats).exclude(equation="")
    # Only the Trail stores whether a hand's dice had dots or ten-frames.
    dealt_with_dots = VisitItem.objects.filter(
        visit=OuterRef("turn__seat"), faces=OuterRef("faces"), supported=True
    )
    return attempts.annotate(
        **_who_and_where("turn__seat"), had_dots=Exists(dealt_with_dots)
    ).order_by("pk")


def items_at(seats: QuerySet[Seat]) -> QuerySet[VisitItem]:
    items = VisitItem.objects.filter(visit__in=seats.values("pk"), answered_at__isnull=False)
    return items.annotate(**_who_and_where("visit__seat")).order_by("pk")


def evidence_of(
    attempts: Iterable[Attempt], items: Iterable[VisitItem]
) -> dict[int | None, list[Given]]:
    found: dict[int | None, list[Given]] = defaultdict(list)
    for player, given in (*_in_attempts(attempts), *_in_items(items)):
        found[player].append(given)
    for answers in found.values():
        answers.sort(key=lambda given: given.at)
    return found


def item_evidence(item: VisitItem, day: int) -> list[Evidence]:
    """A hand's arithmetic is in its attempts, so here it speaks only of the choice of play."""
    if not item.is_quick_fact:
        return choice_evidence(item.hand, bool(item.right), day=day, helped=item.helped)
    helped = item.helped and not item.supported
    answers = step_evidence(item.step, bool(item.right), day=day, helped=helped)
    return [each for it in answers for each in _with_support(it)] if item.supported else answers


def _with_support(evidence: Evidence) -> list[Evidence]:
    """It does not prove the fact, but counts among what the child can do with a picture."""
    return [
        replace(evidence, helped=True, supported=not evidence.helped),
        replace(evidence, fact=with_a_picture(evidence.fact)),
    ]


def _in_a_hand(evidence: Evidence, had_dots: bool) -> list[Evidence]:
    """Dots on the dice give a sum or a difference away, but no product."""
    fact = evidence.fact
    can_be_counted = isinstance(fact, Fact) and fact.sign in (Sign.ADD, Sign.SUBTRACT)
    return _with_support(evidence) if had_dots and can_be_counted else [evidence]


def _who_and_where(seat: str) -> dict[str, F]:
    return {"player": F(f"{seat}__player"), "time_zone": F(f"{seat}__game__classroom__time_zone")}


def _in_items(items: Iterable[Any]) -> Iterator[tuple[int | None, Given]]:
    for item in items:
        for evidence in item_evidence(item, day_of(item.answered_at, item.time_zone)):
            yield item.player, Given(item.answered_at, evidence)


def _in_attempts(attempts: Iterable[Any]) -> Iterator[tuple[int | None, Given]]:
    """A step counts once in a turn. A second try at it may have had help from the first verdict."""
    tried: set[tuple[int, Step]] = set()
    judged: set[tuple[int, Step]] = set()
    for attempt in attempts:
        equation = Equation.parse(attempt.equation, SCHOOL)
        verdicts = dict(attempt.steps_judged())
        steps = [(attempt.turn_id, step) for step in equation.steps]
        news = [None if key in judged else verdicts.get(key[1]) for key in steps]
        helped = bool(attempt.hint_level) or not tried.isdisjoint(steps)
        tried.update(steps)
        judged.update((attempt.turn_id, step) for step in verdicts)
        is_repeat = any(step in verdicts for step in equation.steps) and news == [None] * len(news)
        if is_repeat:
            continue
        day = day_of(attempt.created_at, attempt.time_zone)
        # An answer with a step that is unknown, or passed over, reads as a slip over the brackets.
        blames_something = False in news or (
            not helped and _misread_the_brackets(attempt, equation)
        )
        for evidence in equation_evidence(equation, news, day=day, helped=helped):
            if evidence.right or blames_something:
                for each in _in_a_hand(evidence, attempt.had_dots):
                    yield attempt.player, Given(attempt.created_at, each)


def _misread_the_brackets(attempt: Attempt, equation: Equation) -> bool:
    if attempt.slip == Slip.BRACKETS:
        return only_brackets_explain(equation, stored_number(attempt.typed_value))
    return attempt.slip == Slip.ONE_STEP and bool(attempt.missed_step)
