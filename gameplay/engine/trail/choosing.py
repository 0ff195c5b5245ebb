"""Choosing the next item of a visit.

A visit is a match of three rounds. Each round is a warm-up of quick facts, the robot's turn and the
child's turn. At the last stop, a visit is one warm-up and then puzzles.
"""

from collections.abc import Collection, Iterable, Sequence

from ..dice import Chance
from ..learning import FIRST_STOP, Knowledge, Stop, Wider
from .bracketed import Bracketed
from .items import Answered, Item
from .puzzle_visit import VISIT_SECONDS, is_warmed_up, next_puzzle
from .scores import Moment
from .stop_dice import StopDice, dice_for
from .turns import ROUNDS, OwnTurn, RobotsTurn
from .warm_up import next_warm_up

# A visit is measured in the seconds that its items usually take, and never by a clock.
WARM_UP_SECONDS = 64
ROUND_SECONDS = WARM_UP_SECONDS + RobotsTurn.usual_seconds + OwnTurn.usual_seconds

_BRACKETS = FIRST_STOP[Wider.BRACKETS]


def how_far(visit: Sequence[Answered], stop: Stop | None) -> float:
    """Return how much of the visit is done, from 0 to 1."""
    items = [answered.item for answered in visit]
    if stop and stop.is_endless:
        return min(sum(item.usual_seconds for item in items) / VISIT_SECONDS, 1)
    this_round = warm_up_done(items) * WARM_UP_SECONDS / ROUND_SECONDS
    return (_rounds_played(items) + this_round) / ROUNDS


def warm_up_done(items: Iterable[Item]) -> float:
    """How much of the latest round's warm-up these items make, from 0 to 1."""
    seconds = 0
    for item in items:
        seconds = 0 if isinstance(item, OwnTurn) else seconds + item.usual_seconds
    return min(seconds / WARM_UP_SECONDS, 1)


def next_item(
    knowledge: Knowledge,
    stop: Stop | None,
    visit: Sequence[Answered],
    *,
    today: int,
    chance: Chance,
    tables: Collection[int] = (),
    dice: StopDice | None = None,
) -> Item | None:
    """The next item, or None when the visit is over.

    `knowledge` includes the visit's answers, and `tables` are this week's times tables. A first
    visit has no stop and no dice, and follows the child's place as it comes to light.
    """
    if how_far(visit, stop) >= 1:
        return None
    items = [answered.item for answered in visit]
    if stop and stop.is_endless:
        if is_warmed_up(knowledge, visit):
            return next_puzzle(knowledge, stop, visit, chance)
    elif items and isinstance(items[-1], RobotsTurn):
        return OwnTurn()
    elif warm_up_done(items) >= 1:
        dice = dice or dice_for(stop or knowledge.current_stop(today), _rounds_played(items))
        return RobotsTurn.play(dice, chance)
    warm_ups = [it for it in visit if not isinstance(it.item, RobotsTurn | OwnTurn)]
    moment = Moment(knowledge, stop, warm_ups, today, tables)
    if _is_time_for_brackets(moment, warm_ups):
        return Bracketed.lay(chance)
    return next_warm_up(moment, chance)


def _rounds_played(items: Iterable[Item]) -> int:
    return sum(isinstance(item, OwnTurn) for item in items)


def _is_time_for_brackets(moment: Moment, warm_ups: Sequence[Answered]) -> bool:
    """Say whether the next question of the warm-up should have brackets.

    At the stop for brackets, every other question does. At later stops one question in each visit
    does, until the child has shown that they know brackets.
    """
    if not warm_ups or isinstance(warm_ups[-1].item, Bracketed):
        return False
    if moment.stop.number <= _BRACKETS.number:
        return moment.stop is _BRACKETS
    knowledge, topic = moment.knowledge, Wider.BRACKETS
    is_shown = knowledge.memory(topic).just_right and knowledge.knows(topic, moment.today)
    return not (is_shown or moment.asks[topic])
