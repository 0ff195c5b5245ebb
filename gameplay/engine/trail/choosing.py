"""Choosing the next item of a visit: its kind, by a fixed rhythm, and its topic, by its score."""

from collections.abc import Collection, Sequence
from heapq import nlargest

from ..dice import Chance
from ..facts import Fact
from ..learning import FIRST_STOP, STOPS, Knowledge, Stop, Topic
from ..learning.memory import MISSED
from .hands import hand_for
from .items import HAND_SECONDS, NEED_A_HAND, Answered, Item, QuickFact, lay
from .puzzle_visit import is_warmed_up, next_puzzle
from .scores import Moment

# A visit is measured in the seconds that its items usually take, and never by a clock.
VISIT_SECONDS = 300
FACTS_BETWEEN_HANDS = 7
FACTS_BETWEEN_HANDS_AT_A_STOP_OF_HANDS = 3
# The best few scores are shaken by up to this much, so that a table is not recited in order.
SHORTLIST, SHAKE = 8, 0.1

_QUICK_TOPICS = [topic for topic in FIRST_STOP if topic not in NEED_A_HAND]


def how_far(visit: Sequence[Answered]) -> float:
    """From 0 to 1, when the visit is over. A miss never makes it longer."""
    return min(sum(answered.item.usual_seconds for answered in visit) / VISIT_SECONDS, 1)


def next_item(
    knowledge: Knowledge,
    stop: Stop | None,
    visit: Sequence[Answered],
    *,
    today: int,
    chance: Chance,
    tables: Collection[int] = (),
) -> Item | None:
    """The next item, or None when the visit is over.

    `knowledge` includes the visit's answers, and `tables` are this week's times tables. A first
    visit has no stop, and follows the child's place as it comes to light.
    """
    if how_far(visit) >= 1:
        return None
    is_for_puzzles = stop is not None and stop.is_endless
    if stop and is_for_puzzles and is_warmed_up(knowledge, visit):
        return next_puzzle(knowledge, stop, visit, chance)
    moment = Moment(knowledge, stop, visit, today, tables)
    if not is_for_puzzles and _is_time_for_a_hand(moment.stop, visit):
        dealt = [it.item.hand for it in visit if it.item.hand]
        return hand_for(_topic_for_a_hand(moment, chance), moment.stop, chance, avoid=dealt)
    topic = _best({it: moment.score(it) for it in _QUICK_TOPICS}, chance)
    return QuickFact(lay(topic, chance), picture=_needs_its_picture(topic, knowledge, visit))


def _best(scores: dict[Topic, float], chance: Chance) -> Topic:
    shortlist = nlargest(SHORTLIST, scores, key=scores.__getitem__)
    return max(shortlist, key=lambda topic: scores[topic] + SHAKE * chance.random())


def _is_time_for_a_hand(stop: Stop, visit: Sequence[Answered]) -> bool:
    often = stop.topic in NEED_A_HAND
    gap = FACTS_BETWEEN_HANDS_AT_A_STOP_OF_HANDS if often else FACTS_BETWEEN_HANDS
    fits = how_far(visit) + HAND_SECONDS / VISIT_SECONDS < 1
    return fits and len(visit) >= gap and not any(it.item.hand for it in visit[-gap:])


def _topic_for_a_hand(moment: Moment, chance: Chance) -> Topic:
    """A fact of this stop or the two before, or the stop's own wider topic. One hand in a visit
    goes to an earlier topic that only a hand can ask, until the child has shown that they know it.
    """
    stop, knowledge = moment.stop, moment.knowledge
    for topic in NEED_A_HAND:
        is_shown = knowledge.memory(topic).just_right and knowledge.knows(topic, moment.today)
        if FIRST_STOP[topic].number < stop.number and not (is_shown or moment.asks[topic]):
            return topic
    if stop.topic:
        return stop.topic
    facts = (fact for it in STOPS[max(stop.number - 2, 0) : stop.number + 1] for fact in it.facts)
    return _best({it: moment.score(it, in_a_hand=True) for it in facts}, chance)


def _needs_its_picture(topic: Topic, knowledge: Knowledge, visit: Sequence[Answered]) -> bool:
    """A fact just missed for the second time running comes back once with its picture."""
    asks = [it for it in visit if topic in it.item.topics]
    just_missed = bool(asks) and not asks[-1].right and not asks[-1].item.picture
    stuck = knowledge.memory(topic).recent.endswith(2 * MISSED)
    return isinstance(topic, Fact) and just_missed and stuck
