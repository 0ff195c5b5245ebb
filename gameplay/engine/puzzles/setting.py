"""Setting a puzzle that is a little hard for one child."""

from collections.abc import Collection
from functools import lru_cache
from math import log

from ..dice import Chance
from ..equation import Step
from ..faces import HIGHEST_NUMBER, Sign
from ..learning import FIRST_STOP, STOPS, Stop, Wider
from .every_way import EveryWay
from .hidden_die import HiddenDie
from .keep_or_roll import KeepOrRoll
from .puzzle import Puzzle
from .zero import UNDOES, hardness_of_step

PUZZLE_KINDS: tuple[type[Puzzle], ...] = (HiddenDie, EveryWay, KeepOrRoll)
PUZZLE_NAMES = tuple(kind.kind for kind in PUZZLE_KINDS)

# How often a child should solve a puzzle first time.
CHANCE_TO_AIM_FOR = 0.72
# More of either would come nearer to that chance, with less variety and more work for the server.
PUZZLES_TO_CHOOSE_FROM, STEPS_TO_CHOOSE_FROM = 5, 6


def kinds_at(stop: Stop) -> tuple[type[Puzzle], ...]:
    """Only the hidden die can be solved without laying or reading brackets."""
    return PUZZLE_KINDS if _has_reached(stop, Wider.BRACKETS) else (HiddenDie,)


def set_puzzle(
    kind: type[Puzzle], level: float, stop: Stop, chance: Chance, avoid: Collection[Puzzle] = ()
) -> Puzzle:
    """Make a few puzzles from what this stop has taught, and return the best for this level."""
    wanted = level - log(CHANCE_TO_AIM_FOR / (1 - CHANCE_TO_AIM_FOR))
    made = [
        kind.made_from(_step_near(wanted - kind.usual_extra_hardness, stop, chance), stop, chance)
        for _ in range(PUZZLES_TO_CHOOSE_FROM)
    ]
    met = [sorted(puzzle.faces.split()) for puzzle in avoid]
    return min(made, key=lambda it: (sorted(it.faces.split()) in met, abs(it.hardness - wanted)))


def _has_reached(stop: Stop, topic: Wider) -> bool:
    return stop.number >= FIRST_STOP[topic].number


def _step_near(hardness: float, stop: Stop, chance: Chance) -> Step:
    steps = [_any_step(stop, chance) for _ in range(STEPS_TO_CHOOSE_FROM)]
    return min(steps, key=lambda step: abs(hardness_of_step(step) - hardness))


def _any_step(stop: Stop, chance: Chance) -> Step:
    """Return a sum or a product that a child at this stop has been taught."""
    match chance.choice((Wider.TWO_DIGIT_ADDING, Wider.TWO_DIGIT_TIMES, None, None)):
        case Wider.TWO_DIGIT_ADDING if _has_reached(stop, Wider.TWO_DIGIT_ADDING):
            first = chance.choice(range(12, 88))
            return Step(first, Sign.ADD, chance.choice(range(12, 100 - first + 1)))
        case Wider.TWO_DIGIT_TIMES if _has_reached(stop, Wider.TWO_DIGIT_TIMES):
            small = chance.choice(range(3, 13))
            return Step(small, Sign.MULTIPLY, chance.choice(range(13, HIGHEST_NUMBER // small + 1)))
    return chance.choice(_facts_up_to(stop))


@lru_cache(maxsize=len(STOPS))
def _facts_up_to(stop: Stop) -> list[Step]:
    facts = dict.fromkeys(fact for it in STOPS[: stop.number + 1] for fact in it.facts)
    return [fact.step for fact in facts if fact.sign in UNDOES]
