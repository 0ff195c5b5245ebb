"""A play worked step by step, with a number line or an array where one helps."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from gameplay.engine.equation import Equation, Number, Step, is_whole
from gameplay.engine.faces import Face, Sign, face_value
from gameplay.engine.typed import write_number
from gameplay.names import left_to_right

WIDTH, HEIGHT, MARGIN = 220, 56, 16
MOST_HOPS = 20
MOST_IN_A_ROW = 12


@dataclass(frozen=True)
class NumberLine:
    ticks: list[int]
    labels: list[tuple[int, str]]
    hops: str
    landing: int
    description: str


@dataclass(frozen=True)
class Array:
    dots: list[tuple[int, int]]
    radius: int
    width: int
    description: str


@dataclass(frozen=True)
class WorkedStep:
    text: str
    number_line: NumberLine | None = None
    array: Array | None = None


def _number_line(step: Step) -> NumberLine | None:
    if step.left.denominator != 1 or step.right.denominator != 1:
        return None
    start, end = int(step.left), int(step.result)
    if not 0 < abs(end - start) <= MOST_HOPS:
        return None
    low, high = min(start, end) - 1, max(start, end) + 1

    def x(number: int) -> int:
        return MARGIN + (number - low) * (WIDTH - 2 * MARGIN) // (high - low)

    way = 1 if end > start else -1
    hops = " ".join(
        f"M{x(at)} 30Q{(x(at) + x(at + way)) // 2} 4 {x(at + way)} 30"
        for at in range(start, end, way)
    )
    words = (
        _("Start at %(start)s and hop up %(hops)s to %(end)s.")
        if way > 0
        else _("Start at %(start)s and hop down %(hops)s to %(end)s.")
    )
    return NumberLine(
        ticks=[x(number) for number in range(low, high + 1)],
        labels=[(x(number), write_number(number)) for number in (start, end)],
        hops=hops,
        landing=x(end),
        description=words
        % {"start": write_number(start), "hops": abs(end - start), "end": write_number(end)},
    )


def _array(rows: Number, in_each: Number) -> Array | None:
    if not all(is_whole(side) and 0 < side <= MOST_IN_A_ROW for side in (rows, in_each)):
        return None
    # The picture is wider than it is tall, so the longer side lies flat.
    down, across = sorted((int(rows), int(in_each)))
    gap = min(18, HEIGHT // down)
    top = (HEIGHT - gap * (down - 1)) // 2
    return Array(
        dots=[(gap + gap * x, top + gap * y) for y in range(down) for x in range(across)],
        radius=max(2, gap * 2 // 5),
        width=gap * (across + 1),
        description=_("%(all)s dots, %(down)s down and %(across)s across.")
        % {"all": down * across, "down": down, "across": across},
    )


def worked_step(step: Step) -> WorkedStep:
    text = f"{step} = {write_number(step.result)}"
    if step.sign is Sign.MULTIPLY:
        return WorkedStep(text, array=_array(step.left, step.right))
    if step.sign is Sign.DIVIDE:
        return WorkedStep(text, array=_array(step.right, step.result))
    return WorkedStep(text, number_line=_number_line(step))


def worked_total(equation: Equation | None, left_over: tuple[Face, ...]) -> WorkedStep:
    parts = [*([equation.value] if equation else []), *map(face_value, left_over)]
    total = f"{' + '.join(map(write_number, parts))} = {write_number(sum(parts))}"
    return WorkedStep(_("Total: %(sum)s") % {"sum": left_to_right(total)})


def worked(equation: Equation | None, left_over: tuple[Face, ...]) -> list[WorkedStep]:
    """The equation's steps, then the sum with the dice that are left over."""
    steps = [worked_step(step) for step in equation.steps] if equation else []
    return [*steps, worked_total(equation, left_over)] if left_over else steps
