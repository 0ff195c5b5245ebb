"""A visit to the Trail's last stop, which never ends: a warm-up of quick facts, then puzzles."""

from collections import Counter
from collections.abc import Sequence

from ..dice import Chance
from ..learning import Knowledge, Stop
from ..puzzles import PUZZLE_KINDS, Puzzle, kinds_at, set_puzzle
from .items import Answered

VISIT_SECONDS = 300
# The warm-up keeps the facts fresh. It is longer after each miss, and at its longest while the
# model has had too few answers to have found a child's weak facts.
WARM_UP_SECONDS, FOR_EACH_MISS, LONGEST_WARM_UP = 64, 16, 176
ANSWERS_TO_KNOW_A_CHILD = 400


def is_warmed_up(knowledge: Knowledge, visit: Sequence[Answered]) -> bool:
    if any(isinstance(it.item, Puzzle) for it in visit):
        return True
    wanted = WARM_UP_SECONDS + FOR_EACH_MISS * sum(not it.right for it in visit)
    if knowledge.answers < ANSWERS_TO_KNOW_A_CHILD:
        wanted = LONGEST_WARM_UP
    return sum(it.item.usual_seconds for it in visit) >= min(wanted, LONGEST_WARM_UP)


def next_puzzle(
    knowledge: Knowledge, stop: Stop, visit: Sequence[Answered], chance: Chance
) -> Puzzle:
    """Return a puzzle of a kind that this visit has had least of."""
    earlier = [it.item for it in visit if isinstance(it.item, Puzzle)]
    had = Counter(type(puzzle) for puzzle in earlier)
    kind = min(chance.sample(PUZZLE_KINDS, len(PUZZLE_KINDS)), key=had.__getitem__)
    return set_puzzle(kind, knowledge.puzzle_level(kind.kind), stop, chance, avoid=earlier)


def hand_of_the_day(knowledge: Knowledge, stop: Stop, chance: Chance) -> Puzzle:
    """Return one puzzle at the child's level, made from what their stop has taught."""
    kind = chance.choice(kinds_at(stop))
    return set_puzzle(kind, knowledge.puzzle_level(kind.kind), stop, chance)
