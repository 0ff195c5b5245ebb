"""Choosing the next item of a visit.

A visit is a match of three rounds. In each the robot warms up while the child keeps its score, the
robot takes its turn, and the child takes theirs. At the last stop it is one warm-up, and puzzles.
"""

from collections.abc import Collection, Iterable, Sequence
from heapq import nlargest

from ..dice import Chance
from ..facts import Fact
from ..learning import FIRST_STOP, Knowledge, Stop, Topic, Wider
from ..learning.memory import MISSED
from .bracketed import Bracketed
from .items import NEED_A_HAND, Answered, Item, QuickFact, lay
from .puzzle_visit import VISIT_SECONDS, is_warmed_up, next_puzzle
from .scores import Moment
from .stop_dice import StopDice, dice_for
from .turns import ROUNDS, OwnTurn, RobotsTurn

# A visit is measured in the seconds that its items usually take, and never by a clock.
WARM_UP_SECONDS = 64
ROUND_SECONDS = WARM_UP_SECONDS + RobotsTurn.usual_seconds + OwnTurn.usual_seconds
# The best few scores are shaken by up to this much, so that a table is not recited in order.
SHORTLIST, SHAKE = 8, 0.1

_QUICK_TOPICS = [topic for topic in FIRST_STOP if topic not in NEED_A_HAND]
_BRACKETS = FIRST_STOP[Wider.BRACKETS]


def how_far(visit: Sequence[Answered], stop: Stop | None) -> float:
    """From 0 to 1, when the visit is over."""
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
    topic = _best({it: moment.score(it) for it in _QUICK_TOPICS}, chance)
    return QuickFact(lay(topic, chance), picture=_needs_its_picture(topic, knowledge, warm_ups))


def _rounds_played(items: Iterable[Item]) -> int:
    return sum(isinstance(item, OwnTurn) for item in items)


def _is_time_for_brackets(moment: Moment, warm_ups: Sequence[Answered]) -> bool:
    """Every other item at their own stop. Later on, once a visit until the child has shown them."""
    if not warm_ups or isinstance(warm_ups[-1].item, Bracketed):
        return False
    if moment.stop.number <= _BRACKETS.number:
        return moment.stop is _BRACKETS
    knowledge, topic = moment.knowledge, Wider.BRACKETS
    is_shown = knowledge.memory(topic).just_right and knowledge.knows(topic, moment.today)
    return not (is_shown or moment.asks[topic])


def _best(scores: dict[Topic, float], chance: Chance) -> Topic:
    shortlist = nlargest(SHORTLIST, scores, key=scores.__getitem__)
    return max(shortlist, key=lambda topic: scores[topic] + SHAKE * chance.random())


def _needs_its_picture(topic: Topic, knowledge: Knowledge, visit: Sequence[Answered]) -> bool:
    """A fact just missed for the second time running comes back once with its picture."""
    asks = [it for it in visit if topic in it.item.topics]
    just_missed = bool(asks) and not asks[-1].right and not asks[-1].item.picture
    stuck = knowledge.memory(topic).recent.endswith(2 * MISSED)
    return isinstance(topic, Fact) and just_missed and stuck
