"""Choosing what the next hand of "My weak spots" is made for."""

from collections import Counter

from .aims import Aim, Challenge
from .diagnosis import Slip
from .dice import Chance
from .facts import ALL_FACTS
from .learning import Knowledge, Topic, Wider
from .learning.memory import MISSED
from .learning.model import KNOWN_FROM
from .practice import SKILL_OF_SIGN, Skill, skills_with
from .reach import Reach

# The other hands look for weak spots that have not shown yet.
SHARE_AIMED = 0.8
# With this many weak facts, a sign's other facts are worth trying too.
FACTS_FOR_A_WEAK_SIGN = 2

_AIM_OF_TOPIC: dict[Wider, Aim] = {
    Wider.ZERO_AND_ONE: Slip.ZERO_OR_ONE,
    Wider.BRACKETS: Skill.BRACKETS,
    Wider.TWO_DIGIT_ADDING: Challenge.TWO_DIGITS,
    Wider.TWO_DIGIT_TIMES: Challenge.TWO_DIGITS,
}


def next_aim(
    knowledge: Knowledge,
    today: int,
    reach: Reach,
    chance: Chance,
    *,
    miscounts_leftovers: bool = False,
) -> Aim:
    """Mostly choose something that the child has lately missed, and does not know."""

    def is_weak(topic: Topic) -> bool:
        memory = knowledge.memory(topic)
        # Repeating a right answer proves no more, so what was put right today waits for tomorrow.
        was_put_right = memory.day == today and knowledge.chance(topic, today) >= KNOWN_FROM
        return MISSED in memory.recent and not (was_put_right or knowledge.knows(topic, today))

    skills = skills_with(reach.signs)
    facts = [fact for fact in ALL_FACTS if is_weak(fact)]
    by_sign = Counter(SKILL_OF_SIGN[fact.sign] for fact in facts)
    wider: list[Aim] = [skill for skill in skills if by_sign[skill] >= FACTS_FOR_A_WEAK_SIGN]
    wider += [aim for topic, aim in _AIM_OF_TOPIC.items() if is_weak(topic)]
    if miscounts_leftovers:
        wider.append(Skill.LEFTOVERS)
    # Facts and skills get equal shares, or one weak skill would be lost among twenty facts.
    kinds: list[list[Aim]] = [[*kind] for kind in (facts, wider) if kind]
    if kinds and chance.random() < SHARE_AIMED:
        return chance.choice(chance.choice(kinds))
    return chance.choice(skills)
