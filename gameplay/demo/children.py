"""Simulated children: each chooses moves as a child with these habits might."""

from dataclasses import dataclass, replace
from random import Random

from gameplay.engine import bot
from gameplay.engine.coach import Coach
from gameplay.engine.diagnosis import Slip
from gameplay.engine.equation import Equation, Number, Step, is_whole
from gameplay.engine.faces import Sign
from gameplay.engine.judging import Answer
from gameplay.engine.moves import AskCoach, CheckScore, Move, Roll, TakeHint
from gameplay.engine.scoring import Play
from gameplay.engine.solver import plays
from gameplay.engine.table import Table, TurnState


@dataclass(frozen=True)
class Child:
    name: str
    # From 0 to 1: how sure their arithmetic is, and how often they see the best play.
    strength: float
    habit: Slip | None = None
    # The share of turns on which they take a hint.
    hints: float = 0.06
    divides: bool = True

    def after(self, progress: float) -> "Child":
        """Return the child as they are this far (0 to 1) through the term."""
        return replace(self, strength=self.strength + (1 - self.strength) * 0.55 * progress)

    def next_move(self, table: Table, coach: Coach, chance: Random) -> Move:
        if table.check:
            off_by = 2 + table.check.tries
            return CheckScore(table.check.points + off_by * self._slips(0.6, chance))
        turn = table.turn
        if turn and (asking := self._ask_for_help(table, turn, chance)):
            return asking
        if turn and turn.last_answer:
            return self._try_again(turn, turn.last_answer, coach, chance)
        level = bot.Level.HARD if chance.random() < self.strength - 0.2 else bot.Level.EASY
        move = bot.next_move(table, level, coach, chance)
        if turn is None or not isinstance(move, Answer):
            return move
        seen = [play for play in plays(turn.hand, coach.rules) if self._would_play(play)]
        if not seen and table.rolls_left:
            return Roll(turn.hand)
        seen = sorted(seen or plays(turn.hand, coach.rules), key=lambda play: play.points)
        overlooks = turn.hint_level < 2 and self._slips(0.9, chance)
        choices = seen[:6] if overlooks else [p for p in seen if p.points == seen[0].points]
        return self._work_out(chance.choice(choices), chance)

    def _slips(self, difficulty: float, chance: Random) -> bool:
        return chance.random() < difficulty * (1 - self.strength)

    def _would_play(self, play: Play) -> bool:
        return self.divides or (
            play.equation is not None and Sign.DIVIDE not in play.equation.faces
        )

    def _ask_for_help(self, table: Table, turn: TurnState, chance: Random) -> Move | None:
        if turn.highest_hint:
            wants_more = 0 < turn.hint_level < table.setup.hint_cap and chance.random() < 0.4
            return TakeHint() if wants_more else None
        if chance.random() >= self.hints:
            return None
        if table.setup.coach and table.rolls_left and not turn.coached and chance.random() < 0.3:
            return AskCoach()
        return TakeHint() if table.setup.hint_cap else None

    def _work_out(self, play: Play, chance: Random) -> Answer:
        right = bot.right_answer(play)
        if self.habit and self._slips(1.9, chance):
            value = misworked(right.equation, self.habit)
            if value is not None:
                return wrong_answer(right, value)
        if self._slips(0.45, chance):
            slip = chance.choice([Slip.ONE_STEP, Slip.OFF_BY_ONE, Slip.ZERO_OR_ONE, Slip.BRACKETS])
            value = misworked(right.equation, slip)
            return wrong_answer(
                right, right.value + chance.randint(2, 5) if value is None else value
            )
        if right.total is not None and self._slips(0.35, chance):
            return replace(right, total=right.total - 1)
        return right

    def _try_again(self, turn: TurnState, last: Answer, coach: Coach, chance: Random) -> Answer:
        play = next(p for p in plays(turn.hand, coach.rules) if p.equation == last.equation)
        right = bot.right_answer(play)
        if not turn.needs_it_worked and self._slips(0.4, chance):
            return wrong_answer(right, max(last.value, right.value) + 1)
        return right


def wrong_answer(right: Answer, value: Number) -> Answer:
    """Return the answer with a wrong value, and with the leftover dice added to it correctly."""
    total = None if right.total is None else right.total - right.value + value
    return Answer(right.equation, value, total)


def misworked(equation: Equation, slip: Slip) -> Number | None:
    """Return the value that this slip leads to, or None if it can't happen in this equation."""
    values: list[Number] = []
    if slip is Slip.BRACKETS:
        values.append(equation.regrouped().value)
    elif slip is Slip.ONE_STEP:
        values.append(equation.steps[0].result)
    for step in equation.steps:
        if (result := _misworked_step(step, slip)) is not None:
            is_last = step is equation.steps[-1]
            values.append(result if is_last else equation.second_step(result).result)
    return next((value for value in values if value != equation.value and is_whole(value)), None)


def _misworked_step(step: Step, slip: Slip) -> Number | None:
    match slip, step.sign:
        case Slip.WRONG_SIGN, Sign.DIVIDE:
            return step.left - step.right
        case Slip.ZERO_OR_ONE, Sign.MULTIPLY if step.result == 0:
            return step.left + step.right
        case Slip.ZERO_OR_ONE, Sign.DIVIDE if step.left == step.right:
            return 0
        case Slip.NEIGHBOUR_FACT, Sign.MULTIPLY if min(step.left, step.right) > 1:
            return step.result + step.left
        case Slip.OFF_BY_ONE, Sign.ADD | Sign.SUBTRACT:
            return step.result + 1
    return None


CHILDREN = [
    Child("Ada Lind", 0.7),
    Child("Aisha Bello", 0.85),
    Child("Amir Haddad", 0.45, Slip.WRONG_SIGN),
    Child("Ben Carter", 0.6, divides=False),
    Child("Chloé Martin", 0.5, Slip.NEIGHBOUR_FACT),
    Child("Daniel Okafor", 0.8),
    Child("Elif Yılmaz", 0.4, Slip.WRONG_SIGN),
    Child("Emma Novak", 0.45, Slip.BRACKETS),
    Child("Finn O’Brien", 0.4, hints=0.7),
    Child("Grace Mensah", 0.9),
    Child("Hana Sato", 0.75),
    Child("Isaac Levy", 0.35, Slip.ZERO_OR_ONE),
    Child("Jonas Berg", 0.8),
    Child("Kai Nakamura", 0.4, Slip.WRONG_SIGN, hints=0.15),
    Child("Leo Rossi", 0.45, Slip.OFF_BY_ONE),
    Child("Lucía Gómez", 0.65, hints=0.25),
    Child("Mateo Silva", 0.35, Slip.WRONG_SIGN),
    Child("Mei Tan", 0.3, Slip.BRACKETS),
    Child("Nia Walker", 0.75),
    Child("Noah Fischer", 0.4, Slip.NEIGHBOUR_FACT),
    Child("Omar Khan", 0.2, Slip.WRONG_SIGN),
    Child("Priya Shah", 0.97, hints=0),
    Child("Ruby Evans", 0.45, Slip.ZERO_OR_ONE),
    Child("Sam Patel", 0.75),
    Child("Sam Wright", 0.35, Slip.WRONG_SIGN),
    Child("Tomás Costa", 0.4, Slip.BRACKETS),
    Child("Yusuf Ali", 0.7),
    Child("Zoë Müller", 0.6),
]
