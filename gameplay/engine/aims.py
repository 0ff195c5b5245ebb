"""The aims that a hand can be made for.

Each has steps to build hands around, and a test that the hand's best plays must pass.
"""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum

from .diagnosis import Slip, diagnose, wrong_values
from .dice import Chance, Hand
from .drafts import rough_scores
from .equation import Equation, Step, is_whole
from .faces import Sign
from .facts import Fact, fact_in
from .practice import SKILL_OF_SIGN, Skill, brackets_matter, skills_in, takes_thought
from .reach import ADD_AND_SUBTRACT, Reach, facts_within
from .rules import SCHOOL

# An obvious play is tempting if it is no more than this much worse than the best.
TEMPTING_WITHIN = 9
# With larger numbers, the obvious play nearly always scores too badly to tempt anyone.
TEMPTING_UP_TO = 30
FRESH_STEPS = 200


class Challenge(StrEnum):
    TWO_DIGITS = "two_digits"
    TWO_DIGIT_ADDING = "two_digit_adding"
    TWO_DIGIT_TIMES = "two_digit_times"
    # A hand in which starting with the step that has the smallest result scores well, but not best.
    NOT_OBVIOUS = "not_obvious"


# `Skill.BRACKETS` and `Slip.BRACKETS` are equal as text, so tell them apart with `is`.
Aim = Fact | Skill | Slip | Challenge

_TWO_DIGIT_SIGNS: dict[Aim, frozenset[Sign]] = {
    Challenge.TWO_DIGITS: frozenset(Sign),
    Challenge.TWO_DIGIT_ADDING: ADD_AND_SUBTRACT,
    Challenge.TWO_DIGIT_TIMES: frozenset(Sign) - ADD_AND_SUBTRACT,
}
_OWN_SIGNS: dict[Aim, frozenset[Sign]] = {
    **_TWO_DIGIT_SIGNS,
    **{skill: frozenset({sign}) for sign, skill in SKILL_OF_SIGN.items()},
    Skill.BRACKETS: ADD_AND_SUBTRACT,
    Slip.NEIGHBOUR_FACT: frozenset({Sign.MULTIPLY}),
    Slip.REVERSED: frozenset({Sign.SUBTRACT, Sign.DIVIDE}),
    Slip.OFF_BY_ONE: ADD_AND_SUBTRACT,
    # With these it matters which dice are left over.
    Skill.LEFTOVERS: frozenset({Sign.SUBTRACT, Sign.DIVIDE}),
}
# These slips show in one step's value, even if the whole equation would not come out whole.
_SEEN_IN_THE_STEP = (Slip.ZERO_OR_ONE, Slip.REVERSED)


def needs(equation: Equation, fact: Fact) -> bool:
    """Whether the fact has to be worked out. In (7 × 8) × 0 it does not."""
    steps = equation.steps[1:] if equation.first_step_is_wiped_out else equation.steps
    return any(fact_in(step) == fact for step in steps)


def skill_of(aim: Aim) -> Skill | None:
    if isinstance(aim, Fact):
        return SKILL_OF_SIGN[aim.sign]
    return Skill(aim) if aim in list(Skill) else None


def serves(equation: Equation, aim: Aim) -> bool:
    """Whether playing this equation is practice of the aim."""
    if isinstance(aim, Fact):
        return needs(equation, aim)
    if aim is Skill.BRACKETS:
        return needs_its_brackets(equation)
    if aim is Slip.BRACKETS:
        return needs_its_brackets(equation) and _invites(equation, aim)
    if isinstance(aim, Skill):
        return aim in skills_in(equation)
    if isinstance(aim, Slip):
        return _invites(equation, aim)
    if signs := _TWO_DIGIT_SIGNS.get(aim):
        return any(step.sign in signs and _is_two_digit_work(step) for step in equation.steps)
    return equation.uses_all_dice


def needs_its_brackets(equation: Equation) -> bool:
    """Whether the equation would be read the other way without brackets, and have another value."""
    if not equation.uses_all_dice:
        return False
    left, right = Sign(str(equation.faces[1])), Sign(str(equation.faces[3]))
    return equation.right_first != SCHOOL.reads_right_first(left, right) and brackets_matter(
        equation
    )


def _invites(equation: Equation, slip: Slip) -> bool:
    """Whether the slip gives an answer that a child might type, and that we would trace to it."""
    for value in wrong_values(slip, equation):
        if is_whole(value) or slip in _SEEN_IN_THE_STEP:
            diagnosis = diagnose(equation, value)
            if diagnosis and diagnosis.slip is slip:
                return True
    return False


def _is_two_digit_work(step: Step) -> bool:
    smaller, larger = sorted((step.left, step.right))
    least = 10 if step.sign in ADD_AND_SUBTRACT else 2
    return smaller >= least and larger > 12 and takes_thought(step) and not fact_in(step)


def has_a_tempting_play(hand: Hand, best: int) -> bool:
    _, obvious = min(rough_scores(hand.faces))
    return best < obvious <= best + TEMPTING_WITHIN


def steps_for(aim: Skill | Slip | Challenge, reach: Reach, chance: Chance) -> Iterator[Step]:
    """Yield steps to build hands around. The signs take turns, and so do each sign's facts."""
    own = _OWN_SIGNS.get(aim, frozenset(Sign))
    if aim is Slip.BRACKETS:
        # Use additions. If a subtraction's brackets are misread, the result is seldom a number that
        # a child would type.
        own = frozenset({Sign.ADD})
    if aim is Challenge.NOT_OBVIOUS:
        # With only + and −, the best play is seldom hard to see.
        own = reach.signs - ADD_AND_SUBTRACT or ADD_AND_SUBTRACT
        reach = replace(reach, largest=min(reach.largest, TEMPTING_UP_TO))
    signs = sorted(own & reach.signs or own)
    if aim is Slip.ZERO_OR_ONE and Sign.MULTIPLY in signs:
        # Most wrong rules are about × 0 and × 1.
        signs += [Sign.MULTIPLY] * 2
    signs = chance.sample(signs, len(signs))
    if aim is Slip.ZERO_OR_ONE:
        piles = [_zero_and_one_steps(sign, reach, chance) for sign in signs]
    elif aim in _TWO_DIGIT_SIGNS:
        piles = [_two_digit_steps(sign, reach, chance) for sign in signs]
    else:
        piles = [_fact_steps(sign, reach, chance) for sign in signs]
    for turn in range(FRESH_STEPS):
        yield next(piles[turn % len(piles)])


def _fact_steps(sign: Sign, reach: Reach, chance: Chance) -> Iterator[Step]:
    facts = facts_within(reach, sign)
    while True:
        yield from (fact.step for fact in chance.sample(facts, len(facts)))


def _zero_and_one_steps(sign: Sign, reach: Reach, chance: Chance) -> Iterator[Step]:
    while True:
        number = chance.choice(range(2, max(3, min(reach.largest, 12)) + 1))
        pairs = [(number, 0)]
        if sign is Sign.MULTIPLY:
            pairs = [(number, 0), (number, 1)]
        elif sign is Sign.DIVIDE:
            pairs = [(0, number), (number, 1), (number, number)]
        left, right = chance.choice(pairs)
        yield Step(left, sign, right)


def _two_digit_steps(sign: Sign, reach: Reach, chance: Chance) -> Iterator[Step]:
    largest = max(reach.largest, 50)
    while True:
        if sign in ADD_AND_SUBTRACT:
            one, other = chance.sample(range(13, min(largest // 2, 50)), 2)
            whole = one + other
        else:
            other = chance.choice(range(3, min(largest // 14, 9) + 1))
            one = chance.choice(range(13, min(largest // other, 25) + 1))
            whole = one * other
        undoes = sign in (Sign.SUBTRACT, Sign.DIVIDE)
        yield Step(whole if undoes else one, sign, other)
