"""What the table says to the player: feedback, hints and the coach's advice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from gameplay.engine.coach import Advice
from gameplay.engine.diagnosis import Diagnosis, Slip
from gameplay.engine.dice import ALL_DICE, Hand
from gameplay.engine.equation import Equation, Step, is_whole
from gameplay.engine.faces import Sign
from gameplay.engine.hints import Hint
from gameplay.engine.judging import Outcome, Verdict, judge
from gameplay.engine.refusals import Unreadable
from gameplay.engine.rules import BOX, Rules
from gameplay.engine.scoring import objection
from gameplay.engine.solver import best_play
from gameplay.engine.table import Latest, TurnState
from gameplay.names import left_to_right
from plumbing.refusals import Refusal

from .pictures import WorkedStep, worked, worked_total


@dataclass(frozen=True)
class Message:
    lead: str
    text: str
    steps: Sequence[WorkedStep] = ()
    # The box to type in next: "first", "value" or "total".
    box: str = ""
    # Whether it is about the equation, and so stops being true once the player moves a die.
    about_equation: bool = False
    sound: str = ""
    # The equation is not allowed, so the player has to move a die before anything else.
    refuses_equation: bool = False


def refused(refusal: Refusal) -> Message:
    box = "value" if isinstance(refusal, Unreadable) else ""
    return Message("", refusal.reason.translated(_), box=box, about_equation=True)


def zero_note(equation: Equation | None) -> str:
    if equation is None or not equation.divides_by_zero:
        return ""
    return _("÷ 0 gives 0 only in this game. In real maths you cannot divide by 0.")


def written_zero_note(equation: str) -> str:
    """Return `zero_note` for a stored equation.

    Its brackets show, so any rule set reads it alike.
    """
    return zero_note(Equation.parse(equation, BOX)) if equation else ""


def _faces(hand: Hand, dice: Iterable[int]) -> str:
    return ", ".join(str(hand.faces[die]) for die in dice)


def what_went_wrong(step: Step, diagnosis: Diagnosis | None) -> str:
    if diagnosis is None:
        return _("Have another look.")
    match diagnosis.slip:
        case Slip.ZERO_OR_ONE if step.divides_by_zero:
            said = _("It looks as if ÷ 0 tricked you. In this game only, it works like × 0.")
        case Slip.ZERO_OR_ONE:
            said = _("It looks as if a rule about 0 or 1 got mixed up.")
        case Slip.BRACKETS:
            said = _("It looks as if you did the other step first. Brackets go first.")
        case Slip.REVERSED:
            said = _("It looks as if you worked out %(instead)s. The order matters.")
        case Slip.WRONG_SIGN:
            said = _("It looks as if you worked out %(instead)s. That sign is %(sign)s.")
        case Slip.ONE_STEP:
            said = _("It looks as if you stopped after the first step.")
        case Slip.NEIGHBOUR_FACT:
            said = _("It looks as if you worked out %(instead)s, one row away.")
        case Slip.OFF_BY_ONE:
            said = _("It looks as if you lost count on the way.")
    return said % {"sign": step.sign, "instead": left_to_right(diagnosis.instead)}


def why_it_does_not_count(equation: Equation, rules: Rules) -> str:
    """Return why the equation is not allowed, or "" if it is."""
    reason = objection(equation, rules)
    return _("This equation is not allowed. %(why)s") % {"why": _(reason)} if reason else ""


def _not_yet(*sentences: str, box: str = "") -> Message:
    return Message(_("Not yet."), " ".join(filter(None, sentences)), box=box, sound="wrong")


def _ask(step: Step) -> str:
    return _("What is %(step)s?") % {"step": left_to_right(step)}


def _leaves_a_remainder(step: Step) -> bool:
    of_whole_numbers = is_whole(step.left) and is_whole(step.right)
    return step.sign is Sign.DIVIDE and of_whole_numbers and not is_whole(step.result)


def _about_value(equation: Equation, verdict: Verdict, rules: Rules) -> Message:
    """Name the slip and ask for that step again, unless the equation is not allowed anyway."""
    diagnosis, step = verdict.diagnosis, verdict.missed_step or equation.steps[0]
    is_in_brackets = equation.uses_all_dice and step is equation.steps[0]
    box = "first" if is_in_brackets else ""
    names_a_slip = diagnosis and (verdict.missed_step or diagnosis.slip is Slip.BRACKETS)
    if verdict.missed_step or names_a_slip:
        said = what_went_wrong(step, diagnosis)
    elif equation.shows_brackets(rules):
        said = _("Take one step at a time, brackets first.")
    else:
        said = _("Take one step at a time.")
    named = said if names_a_slip else ""
    why_not = why_it_does_not_count(equation, rules)
    if _leaves_a_remainder(step):
        numbers = {"left": step.left, "right": step.right}
        remainder = _("%(left)s does not divide by %(right)s exactly.") % numbers
        if why_not:
            return _not_yet(named, remainder, _("Try another equation."))
        return _not_yet(remainder, _("Type it as a fraction, with the / key."), box=box)
    if why_not:
        return _not_yet(named if diagnosis else "", why_not, _("Try another equation."))
    so_far = ""
    if verdict.first_is_right:
        has_brackets = equation.shows_brackets(rules)
        so_far = _("Your brackets are right.") if has_brackets else _("Your first step is right.")
    return _not_yet(so_far, said, _ask(step), box=box)


def about_answer(turn: TurnState, rules: Rules) -> Message:
    message = _feedback(turn, rules)
    assert turn.last_answer is not None
    if objection(turn.last_answer.equation, rules):
        return replace(message, box="", about_equation=True, refuses_equation=True)
    return replace(message, box=message.box or "value", about_equation=True)


def after_cracking(step: Step, turn: TurnState, rules: Rules) -> Message:
    """Back at the dice, repeat what the child has just worked out, and point at its box."""
    fact = left_to_right(f"{step} = {step.result}")
    box = about_answer(turn, rules).box
    return Message(f"{fact}.", _("Now you finish it."), box=box, about_equation=True)


def _feedback(turn: TurnState, rules: Rules) -> Message:
    answer = turn.last_answer
    assert answer is not None
    equation, verdict = answer.equation, judge(turn.hand, answer, rules)
    why_not = why_it_does_not_count(equation, rules)
    if verdict.outcome is Outcome.DOES_NOT_COUNT:
        next_step = _("Try another equation.")
        return Message(_("Your arithmetic is right!"), f"{why_not} {next_step}")
    if equation.divides_by_zero and not rules.dividing_by_zero_gives_zero:
        return _not_yet(_("You cannot divide by 0. What else can these dice make?"))
    left_over = () if why_not else turn.hand.left_over(equation.faces)
    together = _("Let’s do it together.")
    if verdict.outcome is Outcome.WRONG_TOTAL:
        if turn.needs_it_worked or turn.wrong_answers > 1:
            steps = [worked_total(equation, left_over)]
            return Message(
                together, _("Start with your answer, and add both dice."), steps, "total"
            )
        text = _("Now add your answer and both dice that are left over. A sign counts 2.")
        return Message(_("Your equation is right!"), text, box="total")
    if turn.needs_it_worked:
        next_step = why_not or zero_note(equation) or _("Now you finish it.")
        box = "first" if verdict.first_is_right is False else ""
        return Message(together, next_step, worked(equation, left_over), box)
    return _about_value(equation, verdict, rules)


def about_call(turn: TurnState, rules: Rules) -> Message:
    """Say whether the call was right, and whether the die has landed on it."""
    step = turn.called
    assert step is not None
    fact = left_to_right(f"{step} = {step.result}")
    has_landed = best_play(turn.hand, rules).points == 0
    landing = _("Now these dice can make 0!") if has_landed else _("It did not come up this time.")
    if turn.latest is Latest.CALL:
        return Message(_("Good call!"), f"{fact}. {landing}", sound="right")
    lead = _("The number to call was %(number)s.") % {"number": step.result}
    return Message(lead, f"{fact}. {landing}")


def about_claim(turn: TurnState) -> Message:
    if turn.no_equation:
        return Message(_("Well spotted."), _("There is no equation. Add up all five dice."))
    return Message(_("Keep looking."), _("These dice do have an equation."))


def about_sum(turn: TurnState) -> Message:
    if turn.needs_it_worked:
        steps = worked(None, turn.hand.faces)
        return Message(_("Let’s do it together."), _("A sign counts 2."), steps)
    return _not_yet(_("Add all five dice, one at a time. A sign counts 2."))


def about_score_check(right: bool, points: int | None) -> Message:
    """Say how a score check went. `points` is None while the checker has another try."""
    if right:
        return Message(_("Well counted!"), _("That score is right."), sound="right")
    if points is None:
        return _not_yet(_("Work out the equation, then add any dice left over. A sign counts 2."))
    return Message(_("Good try."), _("The score is %(points)s.") % {"points": points})


def about_hint(hint: Hint, hand: Hand, rolls_left: int, rules: Rules) -> Message:
    lead = _("Hint %(level)s.") % {"level": hint.level}
    if hint.points is None:
        if rolls_left:
            return Message(lead, _("These dice have no equation. Roll again."))
        steps = worked(None, hand.faces) if hint.play else ()
        text = _("These dice have no equation, so you add all five. A sign counts 2.")
        return Message(lead, text, steps)
    best = hint.play.equation if hint.play else None
    step = " ".join(str(hand.faces[die]) for die in hint.places if die is not None)
    details = {
        "points": hint.points,
        "dice": _faces(hand, hint.dice),
        "first": _faces(hand, hint.first_step_dice),
        "step": left_to_right(step),
        "equation": best and left_to_right(best.shown(rules)),
    }
    if hint.play:
        text = " ".join((_("The best is %(equation)s.") % details, zero_note(best)))
        return Message(lead, text, worked(hint.play.equation, hint.play.left_over))
    if hint.places and hint.first_step_dice:
        text = _("Start with %(step)s, then fill both gaps. These dice can score %(points)s.")
    elif hint.places:
        text = _("Start with %(step)s. These dice can score %(points)s.")
    elif hint.first_step_dice:
        text = _("Use all five dice to score %(points)s. Start with the ★ dice: %(first)s")
    elif hint.dice:
        text = _("To score %(points)s, use these three dice: %(dice)s")
    else:
        text = _("The best these dice can score is %(points)s.")
    return Message(lead, text % details)


def about_rolling_again() -> Message:
    return Message(_("No 0 yet."), _("Keep the ✓ dice, and roll the rest again."))


def about_advice(advice: Advice, hand: Hand) -> Message:
    kept = [die for die in ALL_DICE if die not in advice.reroll]
    if not advice.reroll:
        text = _("Stop here. These dice can score %(points)s, and rolling is no better.")
    elif kept:
        text = _("Keep %(kept)s and roll the rest. You can expect about %(points)s points.")
    else:
        text = _("Roll all five again. You can expect about %(points)s points.")
    points = number_format(round(float(advice.expected), 1), 1 if advice.reroll else 0)
    return Message(_("Coach:"), text % {"kept": _faces(hand, kept), "points": points})
