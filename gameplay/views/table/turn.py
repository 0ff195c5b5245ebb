"""A turn as its own player sees it. It holds no more of the solver's answer than was asked for."""

import json
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from gameplay.engine.calls import die_to_call
from gameplay.engine.coach import Coach
from gameplay.engine.dice import ALL_DICE, DiceSet, Hand
from gameplay.engine.faces import SIGN_VALUE, Face, Sign
from gameplay.engine.hints import Hint, hint
from gameplay.engine.rules import Rules
from gameplay.engine.solver import best_play
from gameplay.engine.table import Latest, Table, TurnState
from gameplay.engine.typed import SPELLINGS, write_number
from gameplay.names import SIGN_NAMES

from . import messages


class Die(NamedTuple):
    number: int
    face: str
    name: str
    is_sign: bool
    # "use" or "first" from a hint, "keep" from the coach.
    mark: str = ""

    @property
    def classes(self) -> str:
        kinds = ("die", "sign" * self.is_sign, "long" * (len(self.face) > 2), self.mark)
        return " ".join(filter(None, kinds))


def spoken(face: Face) -> str:
    return str(SIGN_NAMES[face] if isinstance(face, Sign) else face)


def dice_of(hand: Hand, marks: dict[int, str] | None = None) -> list[Die]:
    return [
        Die(die, str(face), spoken(face), isinstance(face, Sign), (marks or {}).get(die, ""))
        for die, face in enumerate(hand.faces)
    ]


@lru_cache
def notation(rules: Rules) -> str:
    """Return JSON that tells the page's script how to lay dice. The script knows no rules."""
    right_first = [a + b for a, b in product(Sign, repeat=2) if rules.reads_right_first(a, b)]
    told = {"spellings": SPELLINGS, "rightFirst": right_first, "signValue": SIGN_VALUE}
    return json.dumps(told, ensure_ascii=False)


class Buttons(NamedTuple):
    has_hints: bool
    has_coach: bool
    may_roll: bool
    is_told_to_roll: bool
    adding_faces: bool


class ForTheYoungest(NamedTuple):
    left_to_right: bool
    signs_are_laid: bool


@dataclass(frozen=True)
class TurnView:
    dice: list[Die]
    rolls_left: int
    adding_faces: bool
    asks_for_each_step: bool
    youngest: ForTheYoungest
    buttons: Buttons
    coached: bool
    # What each die can land on. Empty unless the game has dice of its own, which nobody knows.
    faces_of_each_die: tuple[str, ...]
    # What the last move of the turn led to.
    message: messages.Message | None
    # Both are JSON, for the page's script.
    layout: str
    notation: str


def turn_view(
    table: Table,
    coach: Coach | None = None,
    *,
    asks_for_each_step: bool = False,
    lays_the_signs: bool = False,
    leads_to_roll_again: bool = False,
) -> TurnView:
    """The turn as its player sees it. `coach` is needed only where they may ask for advice."""
    assert table.turn is not None
    turn, setup = table.turn, table.setup
    shown = hint(turn.hand, setup.rules, turn.hint_level) if turn.hint_level else None
    marks = {}
    if shown:
        marks = dict.fromkeys(shown.dice, "use") | dict.fromkeys(shown.first_step_dice, "first")

    message, to_roll = None, None
    match turn.latest:
        case Latest.SUM | Latest.STUCK if turn.no_equation:
            message = messages.about_sum(turn)
        case Latest.ANSWER | Latest.STUCK:
            message = messages.about_answer(turn, setup.rules)
        case Latest.CLAIM:
            message = messages.about_claim(turn)
        case Latest.HINT if shown:
            message = messages.about_hint(shown, turn.hand, table.rolls_left, setup.rules)
        case Latest.CALL | Latest.MISSED_CALL:
            message = messages.about_call(turn, setup.rules)
        case Latest.COACH if coach:
            advice = coach.advise(turn.hand, table.rolls_left)
            message, to_roll = messages.about_advice(advice, turn.hand), advice.reroll
        case Latest.ROLL if coach and leads_to_roll_again:
            if for_a_beginner := _beginners_reroll(turn.hand, table.rolls_left, coach):
                message, to_roll = messages.about_rolling_again(), for_a_beginner
    if to_roll is not None:
        marks = {die: "keep" for die in ALL_DICE if die not in to_roll}

    signs = _signs(turn.hand, setup.rules) if lays_the_signs else None
    return TurnView(
        dice=dice_of(turn.hand, marks),
        rolls_left=table.rolls_left,
        adding_faces=turn.no_equation,
        asks_for_each_step=asks_for_each_step,
        youngest=ForTheYoungest(not setup.rules.sums_have_brackets, lays_the_signs),
        buttons=Buttons(
            has_hints=setup.hint_cap > 0,
            has_coach=setup.coach and table.rolls_left > 0,
            may_roll=table.rolls_left > 0,
            is_told_to_roll=bool(to_roll and setup.dice_to_call),
            adding_faces=turn.no_equation,
        ),
        coached=to_roll is not None,
        faces_of_each_die=_faces_of_each(setup.dice_to_call),
        message=message,
        layout=json.dumps(_layout(turn, shown) or signs),
        notation=notation(setup.rules),
    )


def _beginners_reroll(hand: Hand, rolls_left: int, coach: Coach) -> tuple[int, ...]:
    """Return the dice that a first match leads a child to roll again, if rolling is worth it.

    That is one die which they can call, where there is one. The coach mostly rolls two, so a child
    who copied it would never meet a call.
    """
    best, die = coach.advise(hand, rolls_left).reroll, die_to_call(hand, coach.dice)
    return (die,) if best and die is not None else best


def _layout(turn: TurnState, shown: Hint | None) -> dict[str, object] | None:
    """Return how the dice should be laid, after a hint or when the game opens on another device."""
    if turn.latest is Latest.HINT and shown and shown.places:
        return {"hint": shown.level, "places": shown.places, "rightFirst": shown.right_first}
    if answer := turn.last_answer:
        typed = {"first": answer.first, "value": answer.value, "total": answer.total}
        return {
            "places": turn.hand.find(answer.equation.faces),
            "rightFirst": answer.equation.right_first,
            "typed": {box: write_number(n) for box, n in typed.items() if n is not None},
        }
    return None


def _faces_of_each(dice: DiceSet | None) -> tuple[str, ...]:
    return tuple(" ".join(map(str, dict.fromkeys(die))) for die in dice.dice) if dice else ()


def _signs(hand: Hand, rules: Rules) -> dict[str, object] | None:
    """Lay the signs of the best play, and leave gaps for its numbers."""
    equation = best_play(hand, rules).equation
    return {"signs": hand.find(equation.faces[1::2])} if equation else None
