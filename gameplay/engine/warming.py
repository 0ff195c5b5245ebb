"""Keeping the slow work on a dice set, within a bound on memory."""

from collections.abc import Callable
from functools import lru_cache, wraps
from threading import Lock
from typing import TypeVar

from .dice import DiceSet
from .rules import Rules

SETS_KEPT_WARM = 24

Work = TypeVar("Work")


def kept_warm(work_out: Callable[[DiceSet, Rules], Work]) -> Callable[[DiceSet, Rules], Work]:
    """Remember the sets that were used last. A whole class asking at once waits for one answer."""

    @lru_cache(maxsize=SETS_KEPT_WARM)
    def place_for(dice: DiceSet, rules: Rules) -> tuple[Lock, list[Work]]:
        return Lock(), []

    @wraps(work_out)
    def warm(dice: DiceSet, rules: Rules) -> Work:
        lock, kept = place_for(dice, rules)
        with lock:
            if not kept:
                kept.append(work_out(dice, rules))
        return kept[0]

    return warm
