"""Five dice with brackets that the robot laid, whose value the child types."""

from collections.abc import Mapping
from dataclasses import dataclass

from gameplay.engine.equation import Equation
from gameplay.engine.judging import Answer
from gameplay.engine.trail import Bracketed
from gameplay.engine.typed import read_answer, write_number
from gameplay.models.robots import Robot
from gameplay.models.running import Panel

from .kind import ItemInPlay, ItemKind, Played, answer_this_first, nothing_to_answer


@dataclass(frozen=True)
class BracketedShown:
    number: int
    robot: Robot
    equation: Equation
    # Only after a miss.
    typed: str


class BracketedKind(ItemKind):
    name = Bracketed.kind

    def panel(self, at: ItemInPlay) -> Panel:
        typed = at.row.state.get("typed", "")
        shown = BracketedShown(at.row.number, at.so_far.robot, _equation_of(at), typed)
        return Panel("gameplay/trail/_bracketed.html", shown)

    def play(self, at: ItemInPlay, posted: Mapping[str, str]) -> Played | None:
        """Judge an answer, or go on after a miss.

        A right answer brings the next item at once. A miss stays on the felt, with its two steps.
        """
        match posted.get("move"), bool(at.row.answered_at):
            case "answer", False:
                answer = Answer(_equation_of(at), read_answer(posted.get("value", "")))
                rows = at.answers.to_five_dice(answer)
                if answer.value == answer.equation.value:
                    return Played(at.answered(True), rows, goes_on=True)
                return Played(at.answered(False, typed=write_number(answer.value)), rows)
            case "answer", True:
                raise nothing_to_answer()
            case "roll", True:
                return Played(at.row, goes_on=True)
            case "roll", False:
                raise answer_this_first()
        return None


def _equation_of(at: ItemInPlay) -> Equation:
    return Equation.parse(at.row.faces, at.game_state.game.rule_set)
