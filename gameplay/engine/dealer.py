"""Hands made for a fact, a skill or a mistake, with the solver as the judge.

>>> from random import Random
>>> from .solver import best_play
>>> hand = deal(Fact(7, Sign.MULTIPLY, 8), SCHOOL, Random(1))
>>> "7 × 8" in str(best_play(hand, SCHOOL).equation)
True
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from . import drafts
from .aims import Aim, Challenge, has_a_tempting_play, serves, steps_for
from .diagnosis import Slip
from .dice import DICE, Chance, Hand
from .drafts import Draft
from .equation import Step
from .faces import Sign
from .facts import Fact
from .practice import Skill
from .reach import ADD_AND_SUBTRACT, EVERYTHING, Reach
from .rules import SCHOOL, Rules
from .scoring import objection
from .solver import best_plays

# A step whose first few drafts fail makes way for the next step.
DRAFTS_OF_A_STEP = 6


def deal(
    aim: Aim, rules: Rules, chance: Chance, reach: Reach = EVERYTHING, avoid: Iterable[Hand] = ()
) -> Hand:
    """Deal a hand for the aim, in shuffled order.

    A hand in `avoid` is dealt only if no other fits.
    """
    seen = {hand.sorted() for hand in avoid}
    hand = next(_hands(aim, rules, chance, reach, seen), None)
    hand = hand or next(hands_for(aim, rules, chance, reach))
    faces = chance.sample(hand.faces, DICE)
    if isinstance(faces[1], Sign) and isinstance(faces[3], Sign):
        # In this order, the dice may already spell out the best play.
        faces[0], faces[1] = faces[1], faces[0]
    return Hand(tuple(faces))


def hands_for(aim: Aim, rules: Rules, chance: Chance, reach: Reach = EVERYTHING) -> Iterator[Hand]:
    """Yield different hands for the aim, the better ones first.

    They go beyond `reach` only if no hand fits within it.
    """
    for wider in (reach, Reach(reach.signs | ADD_AND_SUBTRACT, max(reach.largest, 20)), EVERYTHING):
        hands = _hands(aim, rules, chance, wider, set())
        if first := next(hands, None):
            yield first
            yield from hands
            return


def _hands(aim: Aim, rules: Rules, chance: Chance, reach: Reach, seen: set[Hand]) -> Iterator[Hand]:
    def judged(step: Step, most: int | None = None) -> Iterator[Hand]:
        found = _drafts(step, aim, rules)
        if aim == Skill.BRACKETS:
            # Pick the outer sign at random. By score alone, nearly every hand would be a − (b + c).
            outer = chance.choice(sorted((reach.signs | {Sign.SUBTRACT}) - {Sign.ADD}))
            found = [draft for draft in found if outer in draft.others]
        promising = drafts.best_first(found, step, reach, chance)
        for draft in islice(promising, most):
            if _could_serve(draft, aim) and (hand := draft.hand) not in seen:
                seen.add(hand)
                if _is_made_for(hand, aim, rules):
                    yield hand

    if isinstance(aim, Fact):
        yield from judged(aim.step)
    else:
        for step in steps_for(aim, reach, chance):
            yield from islice(judged(step, DRAFTS_OF_A_STEP), 1)


def _drafts(step: Step, aim: Aim, rules: Rules) -> list[Draft]:
    if aim is Skill.LEFTOVERS:
        return list(drafts.with_dice_left_over(step))
    found = list(drafts.starting_with(step))
    if step.sign is Sign.MULTIPLY and rules.only_the_result_counts:
        # Where a first step may be a fraction, (a ÷ c) × b always ties with (a × b) ÷ c.
        found = [draft for draft in found if draft.faces[3] is not Sign.DIVIDE]
    if isinstance(aim, Fact):
        found += [*drafts.ending_with(step), *drafts.with_dice_left_over(step)]
    elif aim is Slip.ZERO_OR_ONE and step.result == 0:
        found = list(drafts.ending_with(step))
    return found


def _could_serve(draft: Draft, aim: Aim) -> bool:
    if aim is Challenge.NOT_OBVIOUS:
        return has_a_tempting_play(draft.hand, draft.score)
    return serves(draft.equation, aim)


def _is_made_for(hand: Hand, aim: Aim, rules: Rules) -> bool:
    best = [play.equation for play in best_plays(hand, rules) if play.equation]
    in_school = [equation for equation in best if not objection(equation, SCHOOL)]
    if not in_school:
        return False
    if not isinstance(aim, Fact):
        return all(serves(equation, aim) for equation in in_school)
    if aim.sign in ADD_AND_SUBTRACT:
        # Not every best play can need the fact: (9 − 4) − 3 always ties with (9 − 3) − 4.
        uses_its_sign = all(aim.sign in equation.faces for equation in best)
        return uses_its_sign and any(serves(equation, aim) for equation in in_school)
    return all(serves(equation, aim) for equation in best)
