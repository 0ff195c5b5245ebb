"""A turn as its own player sees it. It holds no more of the solver's answer than was asked for."""

import json
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from gameplay.engine.coach import coach_for
from gameplay.engine.dice import ALL_DICE, DiceSet, Hand
from gameplay.engine.faces import Face, Sign
from gameplay.engine.hints import Hint, hint
from gameplay.engine.rules import Rules
from gameplay.engine.table import Latest, Table, TurnState
from gameplay.engine.typed import SPELLINGS, write_number
from gameplay.names import SIGN_NAMES

from . import messages


@dataclass(frozen=True)
class Die:
    number: int
    face: str
    name: str
    is_sign: bool
    # "use" or "first" from a hint, "keep" from the coach.
    mark: str = ""


def spoken(face: Face) -> str:
    return str(SIGN_NAMES[face] if isinstance(face, Sign) else face)


def dice_of(hand: Hand, marks: dict[int, str] | None = None) -> list[Die]:
    return [
        Die(die, str(face), spoken(face), isinstance(face, Sign), (marks or {}).get(die, ""))
        for die, face in enumerate(hand.faces)
    ]


@lru_cache
def notation(rules: Rules) -> str:
    """What the page's script needs in order to lay dice, so that it knows no rule itself."""
    right_first = [a + b for a, b in product(Sign, repeat=2) if rules.reads_right_first(a, b)]
    return json.dumps({"spellings": SPELLINGS, "rightFirst": right_first}, ensure_ascii=False)


class TurnView:
    def __init__(self, table: Table, dice_set: DiceSet | None = None) -> None:
        """`dice_set` is needed only where there is a coach."""
        assert table.turn is not None
        turn, setup = table.turn, table.setup
        self.rolls_left = table.rolls_left
        self.adding_faces = turn.no_equation
        self.hint_cap = setup.hint_cap
        self.next_hint = min(turn.hint_level + 1, setup.hint_cap)
        self.has_coach = setup.coach and self.rolls_left > 0

        shown = hint(turn.hand, setup.rules, turn.hint_level) if turn.hint_level else None
        marks = {}
        if shown:
            marks = dict.fromkeys(shown.dice, "use") | dict.fromkeys(shown.first_step_dice, "first")

        self.message: messages.Message | None = None
        if turn.latest is Latest.ANSWER:
            self.message = messages.about_answer(turn, setup.rules)
        elif turn.latest is Latest.CLAIM:
            self.message = messages.about_claim(turn)
        elif turn.latest is Latest.SUM:
            self.message = messages.about_sum(turn)
        elif turn.latest is Latest.HINT and shown:
            self.message = messages.about_hint(shown, turn.hand, self.rolls_left)
        elif turn.latest is Latest.COACH and dice_set:
            advice = coach_for(dice_set, setup.rules).advise(turn.hand, self.rolls_left)
            self.message = messages.about_advice(advice, turn.hand)
            marks = {die: "keep" for die in ALL_DICE if die not in advice.reroll}

        self.dice = dice_of(turn.hand, marks)
        self.layout = json.dumps(_layout(turn, shown))
        self.coached = turn.latest is Latest.COACH


def _layout(turn: TurnState, shown: Hint | None) -> dict[str, object] | None:
    """How the server last saw or placed the dice: for a hint, or for a change of device."""
    if turn.latest is Latest.HINT and shown and shown.dice:
        return {"hint": shown.level, "places": shown.places, "rightFirst": shown.right_first}
    if answer := turn.last_answer:
        return {
            "places": turn.hand.find(answer.equation.faces),
            "rightFirst": answer.equation.right_first,
            "value": write_number(answer.value),
            "total": "" if answer.total is None else write_number(answer.total),
        }
    return None
