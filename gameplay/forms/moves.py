"""Reading a move from the table's form. Unreadable input raises a `Refusal`."""

from django.http import QueryDict
from django.utils.translation import gettext_noop

from gameplay.engine import moves
from gameplay.engine.dice import ALL_DICE, Hand
from gameplay.engine.equation import Equation, Number
from gameplay.engine.faces import face_value
from gameplay.engine.judging import Answer
from gameplay.engine.refusals import Unreadable
from gameplay.engine.rules import Rules
from gameplay.engine.table import Table
from gameplay.engine.typed import read_answer


def read_dice_to_roll(data: QueryDict) -> tuple[int, ...]:
    return tuple(die for die in ALL_DICE if str(die) in data.get("dice", ""))


def read_move(data: QueryDict, table: Table) -> moves.Move:
    """Any move but a roll, whose faces come from the server."""
    hand = table.turn.hand if table.turn else None
    total = data.get("total", "")
    match data.get("move"):
        case "check":
            return read_equation_answer(data, hand, table.setup.rules)
        case "no_equation":
            return moves.ClaimNoEquation()
        case "add_faces":
            return moves.AddFaces(read_answer(total, hand.face_total if hand else None))
        case "hint":
            return moves.TakeHint()
        case "coach":
            return moves.AskCoach()
        case "check_score":
            return moves.CheckScore(read_answer(total, table.check.points if table.check else None))
    raise Unreadable(gettext_noop("That is not a move. Reload the page and try again."))


def read_equation_answer(data: QueryDict, hand: Hand | None, rules: Rules) -> Answer:
    """Read an answer from the fields `equation` and `value`, and `first` or `total` if given."""
    if not data.get("equation"):
        raise Unreadable(gettext_noop("Tap dice to fill every gap first. Use 3 dice or all 5."))
    equation = Equation.parse(data.get("equation", ""), rules)
    # Check the dice before the typed answer, so that a fault in them is reported first.
    left_over = hand.left_over(equation.faces) if hand else ()
    value = read_answer(data.get("value", ""), equation.value)
    if equation.uses_all_dice:
        return Answer(equation, value, first=_if_typed(data, "first", equation.steps[0].result))
    points = equation.value + sum(map(face_value, left_over))
    return Answer(equation, value, total=_if_typed(data, "total", points))


def _if_typed(data: QueryDict, field: str, expected: Number) -> Number | None:
    text = data.get(field, "").strip()
    return read_answer(text, expected) if text else None
