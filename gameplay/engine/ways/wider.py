"""The ways to steps beyond the 342 facts: the rules of 0 and 1, and numbers of two digits."""

from collections.abc import Iterator
from dataclasses import replace

from plumbing.refusals import gettext_noop

from ..equation import Step
from ..faces import Sign
from ..practice import takes_thought
from .products import split
from .way import FIRST, FOUND, PLAIN, SECOND, Crack, LedStep, Method, Picture, Way, start


def ways_to_a_wider_step(step: Step) -> Iterator[Way]:
    """Give the ways to a step beyond the facts. None of them has a picture.

    The step must have whole numbers and a whole answer.
    """
    left, right, result = int(step.left), int(step.right), int(step.result)
    if not takes_thought(step):
        yield start(Method.RULE, step, _rule(left, step.sign, right), Picture())
    elif step.sign is Sign.MULTIPLY and _has_tens_and_ones(max(left, right)):
        way = split(step, max(left, right), min(left, right))
        yield replace(way, steps=tuple(led._replace(picture=Picture()) for led in way.steps))
    elif step.sign is Sign.DIVIDE and _has_tens_and_ones(result):
        yield _divide_in_parts(step, left, right)
    elif step.sign in (Sign.ADD, Sign.SUBTRACT):
        yield from _add_or_take_in_parts(step, left, right)


def _has_tens_and_ones(number: int) -> bool:
    return number > 10 and number % 10 > 0


def _rule(left: int, sign: Sign, right: int) -> str:
    if sign is Sign.ADD:
        return gettext_noop("Adding 0 changes nothing.")
    if sign is Sign.SUBTRACT and right == 0:
        return gettext_noop("Taking away 0 changes nothing.")
    if sign is Sign.SUBTRACT:
        return gettext_noop("Take it all away, and nothing is left.")
    if sign is Sign.MULTIPLY and 0 in (left, right):
        return gettext_noop("Groups with nothing in them make nothing.")
    if sign is Sign.MULTIPLY:
        return gettext_noop("One group of a number is just that number.")
    if left == 0:
        return gettext_noop("There is nothing to share out.")
    if right == 1:
        return gettext_noop("Shared with only one, that one gets it all.")
    return gettext_noop("There is just enough for one each.")


def _add_or_take_in_parts(step: Step, left: int, right: int) -> Iterator[Way]:
    """Take the tens first. A number with only ones goes as far as the next ten first."""
    adds = step.sign is Sign.ADD
    begin, moved = (max(left, right), min(left, right)) if adds else (left, right)
    if moved > 10:
        first, says = moved // 10 * 10, gettext_noop("Do the tens first.")
    else:
        first, says = (-begin if adds else begin) % 10, gettext_noop("Go to the next ten first.")
    if 0 < first < moved:
        part_way = Step(begin, step.sign, first)
        the_rest = Step(part_way.result, step.sign, moved - first)
        steps = (
            LedStep(part_way, says, tones=(PLAIN, FIRST)),
            LedStep(the_rest, gettext_noop("Now do the %(rest)s."), tones=(FOUND, SECOND)),
        )
        crack = Crack(moved, (first, moved - first))
        yield Way(Method.TENS_FIRST, step, steps, {"rest": moved - first}, crack)


def _divide_in_parts(step: Step, whole: int, each: int) -> Way:
    tens, ones = divmod(whole // each, 10)
    known, rest = 10 * tens * each, ones * each
    steps = (
        LedStep(
            Step(known, Sign.DIVIDE, each),
            gettext_noop("%(rows)s is %(known)s and %(rest)s. Start with the %(known)s."),
            tones=(FIRST, PLAIN),
        ),
        LedStep(
            Step(rest, Sign.DIVIDE, each),
            gettext_noop("Now do the %(rest)s."),
            tones=(SECOND, PLAIN),
        ),
        LedStep(
            Step(10 * tens, Sign.ADD, ones),
            gettext_noop("Put the two parts together."),
            tones=(FOUND, FOUND),
        ),
    )
    numbers = {"rows": whole, "known": known, "rest": rest}
    return Way(Method.SPLIT, step, steps, numbers, Crack(whole, (known, rest)))
