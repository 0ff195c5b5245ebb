"""The mistakes that come back, and the facts that are missed."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Max, QuerySet
from django.utils.translation import gettext as _

from gameplay.engine.diagnosis import Slip
from gameplay.engine.faces import Sign
from gameplay.engine.judging import Outcome
from gameplay.models import Attempt
from gameplay.names import OUTCOME_NAMES, SLIP_NAMES

from .scope import Scope

RECURS_FROM = 2
MOST_MISTAKES = 4
MOST_FACTS = 12
RULE_SLIPS = (
    Outcome.WRONG_TOTAL,
    Outcome.DOES_NOT_COUNT,
    Outcome.EQUATION_EXISTS,
    Outcome.WRONG_SUM,
)


@dataclass(frozen=True)
class Mistake:
    words: str
    turns: int
    # The latest, with its turn and student.
    example: Attempt


def name_mistake(slip: str, sign: str, step_instead: str) -> str:
    """Put a mistake in words, such as "Subtracted where the sign was ÷". It is "" with no slip."""
    if not slip:
        return ""
    if not sign or slip in (Slip.BRACKETS, Slip.ONE_STEP):
        return str(SLIP_NAMES[slip])
    if slip == Slip.WRONG_SIGN:
        return {
            Sign.ADD: _("Added where the sign was %(sign)s"),
            Sign.SUBTRACT: _("Subtracted where the sign was %(sign)s"),
            Sign.MULTIPLY: _("Multiplied where the sign was %(sign)s"),
            Sign.DIVIDE: _("Divided where the sign was %(sign)s"),
        }[Sign(step_instead.split()[1])] % {"sign": sign}
    return f"{SLIP_NAMES[slip]} ({sign})"


def commonest_mistakes(attempts: QuerySet[Attempt]) -> list[Mistake]:
    """Count the kinds of mistake, one for each turn.

    The commonest come first, and those that no slip explains come last.
    """
    rows = (
        attempts.filter(decides_accuracy=True)
        .values_list("slip", "missed_sign", "step_instead")
        .annotate(Count("pk"), Max("pk"))
    )
    turns: Counter[str] = Counter()
    latest: dict[str, int] = {}
    for slip, sign, step_instead, count, attempt in rows:
        words = name_mistake(slip, sign, step_instead)
        turns[words] += count
        latest[words] = max(attempt, latest.get(words, 0))
    kinds = sorted(turns, key=lambda words: (not words, -turns[words], words))[:MOST_MISTAKES]
    examples = Attempt.objects.select_related("turn__student").in_bulk([latest[k] for k in kinds])
    return [Mistake(words, turns[words], examples[latest[words]]) for words in kinds]


def recurring_mistakes(scope: Scope) -> list[Mistake]:
    explained = commonest_mistakes(scope.attempts().exclude(slip=""))
    return [mistake for mistake in explained if mistake.turns >= RECURS_FROM]


def missed_facts(scope: Scope) -> list[tuple[str, int]]:
    """Steps such as "7 × 8", each with the number of turns in which it went wrong."""
    # A step that the child forgot to do says nothing about the fact.
    worked = scope.attempts().exclude(missed_step="").exclude(slip=Slip.ONE_STEP)
    facts = worked.values_list("missed_step").annotate(turns=Count("turn", distinct=True))
    return list(facts.order_by("-turns", "missed_step")[:MOST_FACTS])


def rule_slips(scope: Scope) -> list[tuple[str, int]]:
    """Count the turns with each kind of slip in the game's rules. Accuracy ignores these slips."""
    slips = scope.attempts().filter(outcome__in=RULE_SLIPS).values_list("outcome")
    turns = dict(slips.annotate(Count("turn", distinct=True)))
    return [(str(OUTCOME_NAMES[slip]), turns[slip]) for slip in RULE_SLIPS if slip in turns]
