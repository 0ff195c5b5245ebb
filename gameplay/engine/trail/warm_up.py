"""Choosing the next quick fact, and how much help comes with it. See docs/learning.md."""

from collections.abc import Sequence
from heapq import nlargest

from ..dice import Chance
from ..equation import Step
from ..faces import Sign
from ..facts import ALL_FACTS, Fact, fact_in
from ..learning import FIRST_STOP, Knowledge, Status, Topic
from ..ways import Way, best_way
from .items import NEED_A_HAND, Answered, Help, QuickFact, lay
from .scores import Moment

# A shortlist has this many of the visit's own topics, and twice as many of the others.
SHORTLIST = 10
# The best few scores are shaken by up to this much, so that a table is not recited in order.
BEST_FEW, SHAKE = 8, 0.1
MOST_NEW_FACTS = 3
# Below the first of these chances a miss is expected. From the second, it may be only a slip.
EXPECTS_A_MISS, TRUSTED = 0.5, 0.75
# The model must have read this many answers before anything is taught on its word alone.
ANSWERS_TO_EXPECT = 25
# How many other items come before a new fact is back with less help.
GAP_AFTER_THE_STEPS, GAP_AFTER_THE_CRACK = 2, 4
# In a hard first visit, this many easy items follow a miss.
REST_AFTER_A_MISS = 2
# Every so many items may be a fact that is right but slow.
SLOW_FACT_EVERY = 6

_SIGNS = (Sign.ADD, Sign.SUBTRACT, Sign.MULTIPLY, Sign.DIVIDE)
_QUICK_TOPICS = [topic for topic in FIRST_STOP if topic not in NEED_A_HAND]


def shortlist(moment: Moment) -> list[Topic]:
    """Score every topic, and return those that the next few quick facts are chosen from.

    It always has some of the visit's own topics and some others, as they take turns to be owed.
    It also has the visit's misses, which score low only until a few other items have come between.
    """
    topics = _topics_to_ask(moment, _new_facts(moment.visit))
    ranked = sorted(topics, key=moment.score, reverse=True)
    own = [topic for topic in ranked if topic in moment.own_topics]
    others = [topic for topic in ranked if topic not in moment.own_topics]
    wanted = {*own[:SHORTLIST], *others[: 2 * SHORTLIST], *moment.unmended}
    return [topic for topic in ranked if topic in wanted]


def next_warm_up(moment: Moment, topics: Sequence[Topic], chance: Chance) -> QuickFact:
    """Return a fact whose time has come to be back, or else one of the best of these topics."""
    new_facts = _new_facts(moment.visit)
    step = _back_with_less_help(moment, new_facts[:MOST_NEW_FACTS])
    slow_fact = None if step else _slow_fact(moment)
    topic = (step and fact_in(step)) or slow_fact or _best_of(topics, moment, chance)
    step = step or lay(topic, chance)
    knowledge, today = moment.knowledge, moment.today
    way = best_way(step, knowledge, today)
    return QuickFact(
        step,
        way=way.key,
        help=_help_with(topic, way, moment, new_facts),
        is_trusted=_is_trusted(topic, moment, new_facts),
        is_slow=knowledge.is_slow(topic, today),
    )


def _is_trusted(topic: Topic, moment: Moment, new_facts: Sequence[Fact]) -> bool:
    """Whether a miss would probably be only a slip.

    A child who has needed help today is not left to guess again at what they have never got right.
    """
    memory = moment.knowledge.memory(topic)
    if memory.just_missed or (new_facts and not memory.rights):
        return False
    return moment.knowledge.chance(topic, moment.today) >= TRUSTED


def _best_of(topics: Sequence[Topic], moment: Moment, chance: Chance) -> Topic:
    scores = {topic: moment.score(topic) for topic in topics}
    best_few = nlargest(BEST_FEW, scores, key=scores.__getitem__)
    return max(best_few, key=lambda topic: scores[topic] + SHAKE * chance.random())


def _topics_to_ask(moment: Moment, new_facts: Sequence[Fact]) -> Sequence[Topic]:
    """Once a visit has its few new facts, it asks no other that the child would probably miss.

    If they need help with one more even so, the model is wrong about this child. Then the visit
    keeps to what they last got right, and to facts that are smaller than those they missed. A first
    visit does that only just after a miss, as easy facts alone would place the child too far on.
    """
    model_is_wrong = len(new_facts) > MOST_NEW_FACTS
    needs_a_rest = model_is_wrong and not all(it.right for it in moment.visit[-REST_AFTER_A_MISS:])
    if len(new_facts) < MOST_NEW_FACTS or (moment.is_a_first_visit and not needs_a_rest):
        return _QUICK_TOPICS
    shown = {it for it in _QUICK_TOPICS if moment.knowledge.memory(it).just_right}
    safe = near = [it for it in _QUICK_TOPICS if it in shown or _is_reached(it, moment)]
    if model_is_wrong:
        safe = [it for it in near if it in shown or all(_is_smaller(it, new) for new in new_facts)]
    likely = [it for it in safe if moment.outlook(it).belief >= EXPECTS_A_MISS]
    if len(likely) > len(moment.visit):
        return likely
    return safe if len(safe) > BEST_FEW else near


def _is_smaller(topic: Topic, missed: Fact) -> bool:
    """Whether it is a fact with smaller numbers, or with a sign that is learnt earlier."""
    if not isinstance(topic, Fact):
        return False
    has_an_earlier_sign = _SIGNS.index(topic.sign) < _SIGNS.index(missed.sign)
    return has_an_earlier_sign or max(topic.left, topic.right) < max(missed.left, missed.right)


def _is_reached(topic: Topic, moment: Moment) -> bool:
    return FIRST_STOP[topic].number <= moment.stop.number or topic in moment.set_work


def _new_facts(visit: Sequence[Answered]) -> list[Fact]:
    """Return the facts that this visit has given help with, earliest first."""
    helped = (it.item for it in visit if isinstance(it.item, QuickFact) and it.item.had_help)
    return list(dict.fromkeys(fact for item in helped if (fact := fact_in(item.step))))


def _asks_of(fact: Topic, visit: Sequence[Answered]) -> list[tuple[int, QuickFact]]:
    """Return each time that it was asked, with how many items have come since."""
    return [
        (len(visit) - number, it.item)
        for number, it in enumerate(visit, start=1)
        if isinstance(it.item, QuickFact) and fact in it.item.topics
    ]


def _back_with_less_help(moment: Moment, new_facts: Sequence[Fact]) -> Step | None:
    """Return a fact that was taught in this visit, if it is time to ask it with less help.

    A first visit brings none back, as it is for finding the child's place.
    """
    if moment.is_a_first_visit or not (moment.visit and moment.visit[-1].right):
        return None
    for fact in new_facts:
        *earlier, (items_since, latest) = _asks_of(fact, moment.visit)
        gap = GAP_AFTER_THE_STEPS if latest.was_led else GAP_AFTER_THE_CRACK
        if latest.had_help and items_since >= gap and len(earlier) < 2:
            return latest.step
    return None


def _slow_fact(moment: Moment) -> Fact | None:
    """Return the slow fact that has waited longest, if it is time for one."""
    visit, knowledge = moment.visit, moment.knowledge
    if (len(visit) + 1) % SLOW_FACT_EVERY or not visit[-1].right or not knowledge.is_timed:
        return None
    timed = [
        (memory.turn, fact)
        for fact in ALL_FACTS
        if (memory := knowledge.memory(fact)).timed and memory.day != moment.today
    ]
    to_ask = (fact for _, fact in sorted(timed) if not moment.is_beneath(fact))
    return next((fact for fact in to_ask if knowledge.is_slow(fact, moment.today)), None)


def _help_with(topic: Topic, way: Way, moment: Moment, new_facts: Sequence[Fact]) -> Help:
    """Return the help that a fact comes with: every step at first, then the crack, then none."""
    knowledge, memory = moment.knowledge, moment.knowledge.memory(topic)
    if not isinstance(topic, Fact):
        return Help.NONE
    if asks := _asks_of(topic, moment.visit):
        return Help.CRACK if asks[-1][1].was_led else Help.NONE
    if moment.is_a_first_visit or len(new_facts) >= MOST_NEW_FACTS:
        return Help.NONE
    expects_a_miss = moment.outlook(topic).belief < EXPECTS_A_MISS
    if knowledge.days_led.get(str(topic)) == memory.day:
        return Help.CRACK if expects_a_miss or memory.just_missed else Help.NONE
    if memory.turn or not expects_a_miss:
        return Help.NONE
    # A fact from further along the Trail is asked to find out, and not to be taught.
    is_reached = _is_reached(topic, moment)
    is_a_new_kind = way.key not in knowledge.ways.values()
    teaches = is_reached and is_a_new_kind and knowledge.answers >= ANSWERS_TO_EXPECT
    return Help.STEPS if teaches else Help.NONE


def just_by_heart(knowledge: Knowledge, visit: Sequence[Answered], today: int) -> str:
    """Return the last item's fact, if its answer has turned it from worked out to by heart."""
    last = visit[-1] if visit else None
    if not (last and last.right and isinstance(last.item, QuickFact) and last.item.is_slow):
        return ""
    fact = fact_in(last.item.step)
    if fact and knowledge.estimate(fact, today).status is Status.BY_HEART:
        return last.item.faces
    return ""
