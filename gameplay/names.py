"""What players and teachers call the engine's things."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.utils.text import get_text_list
from django.utils.translation import get_language_bidi, ngettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from gameplay.engine.aims import Challenge
from gameplay.engine.bot import Level
from gameplay.engine.diagnosis import Slip
from gameplay.engine.faces import Sign
from gameplay.engine.focus import WEAK_SPOTS, Focus
from gameplay.engine.judging import Outcome
from gameplay.engine.practice import Skill

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    Names = dict[str, StrOrPromise]

RULE_NAMES: Names = {"box": _("Box rules"), "school": _("School rules")}
RULES_EXPLAINED: Names = {
    "box": _(
        "The printed game. Brackets start on the left, so 5 + 2 × 0 is laid as (5 + 2) × 0. "
        "Dividing by 0 gives 0, and a first step may be negative or a fraction."
    ),
    "school": _(
        "As it is taught. Multiplying and dividing come first, so 5 + 2 × 0 is laid as "
        "5 + (2 × 0). Dividing by 0 is refused, and every step must be a whole number, 0 or more."
    ),
}
DICE_NAMES: Names = {
    "classic": _("Classic dice"),
    "starter": _("Starter dice: only + and −"),
    "times_tables": _("Times-tables dice, to 12"),
}
SIGN_NAMES: Names = {
    Sign.ADD: _("plus"),
    Sign.SUBTRACT: _("minus"),
    Sign.MULTIPLY: pgettext_lazy("the sign ×", "times"),
    Sign.DIVIDE: _("divided by"),
}
SKILL_NAMES: Names = {
    Skill.ADDING: _("Adding"),
    Skill.SUBTRACTING: _("Subtracting"),
    Skill.TIMES_TABLES: _("Times tables"),
    Skill.DIVIDING: _("Dividing"),
    Skill.BRACKETS: _("Brackets"),
    Skill.LEFTOVERS: _("Counting leftover dice"),
}
SKILLS_IN_A_SENTENCE: Names = {
    Skill.ADDING: pgettext_lazy("in a sentence", "adding"),
    Skill.SUBTRACTING: pgettext_lazy("in a sentence", "subtracting"),
    Skill.TIMES_TABLES: pgettext_lazy("in a sentence", "times tables"),
    Skill.DIVIDING: pgettext_lazy("in a sentence", "dividing"),
    Skill.BRACKETS: pgettext_lazy("in a sentence", "brackets"),
    Skill.LEFTOVERS: pgettext_lazy("in a sentence", "counting leftover dice"),
}
PRACTICE_NAMES: Names = {WEAK_SPOTS: _("My weak spots"), **SKILL_NAMES}
SLIP_NAMES: Names = {
    Slip.ZERO_OR_ONE: _("A wrong rule about 0 or 1"),
    Slip.BRACKETS: _("Did the other step first"),
    Slip.REVERSED: _("Swapped the numbers"),
    Slip.WRONG_SIGN: _("Used another sign"),
    Slip.ONE_STEP: _("Stopped after the first step"),
    Slip.NEIGHBOUR_FACT: _("One row off in the times table"),
    Slip.OFF_BY_ONE: _("Off by one"),
}
CHALLENGE_NAMES: Names = {
    Challenge.TWO_DIGITS: _("Two-digit numbers"),
    Challenge.TWO_DIGIT_ADDING: _("Adding and taking away big numbers"),
    Challenge.TWO_DIGIT_TIMES: _("Multiplying and dividing big numbers"),
    Challenge.NOT_OBVIOUS: _("Tricky hands"),
}
# A child reads these as a title, so they name what is to be learnt, and not the mistake.
SLIP_PRACTICE_NAMES: Names = {
    Slip.ZERO_OR_ONE: _("The rules of 0 and 1"),
    Slip.BRACKETS: _("Which step comes first"),
    Slip.REVERSED: _("Which number comes first"),
    Slip.WRONG_SIGN: _("Reading the signs"),
    Slip.ONE_STEP: _("Doing both steps"),
    Slip.NEIGHBOUR_FACT: _("Finding the right row of a times table"),
    Slip.OFF_BY_ONE: _("Counting on and back"),
}
FACTS_NAMED = 4
OUTCOME_NAMES: Names = {
    Outcome.RIGHT: pgettext_lazy("correct", "Right"),
    Outcome.WRONG_VALUE: _("Wrong value"),
    Outcome.WRONG_TOTAL: _("Right value, wrong total"),
    Outcome.DOES_NOT_COUNT: _("Right arithmetic that does not count"),
    Outcome.EQUATION_EXISTS: _("Said “no equation” when there was one"),
    Outcome.NO_EQUATION: _("Saw that there was no equation"),
    Outcome.WRONG_SUM: _("Wrong sum of the faces"),
}
LEVEL_NAMES: Names = {
    Level.EASY: pgettext_lazy("a robot’s level", "Easy"),
    Level.MEDIUM: pgettext_lazy("a robot’s level", "Medium"),
    Level.HARD: pgettext_lazy("a robot’s level", "Hard"),
}


def choices(names: Names) -> list[tuple[str, StrOrPromise]]:
    """Return the names as the `choices` of a model or form field."""
    return [(str(value), name) for value, name in names.items()]


def left_to_right(arithmetic: object) -> str:
    """Return arithmetic as text for a sentence, where `dir="ltr"` can't be used.

    In a right-to-left language, a browser would otherwise show 6 − 4 as 4 − 6.
    """
    if not get_language_bidi():
        return str(arithmetic)
    return f"\N{LEFT-TO-RIGHT ISOLATE}{arithmetic}\N{POP DIRECTIONAL ISOLATE}"


def focus_name(focus: Focus) -> str:
    """Return a name that is short enough for a title, such as "The 6 and 7 times tables"."""
    if focus.times_tables:
        return ngettext(
            "The %(numbers)s times table", "The %(numbers)s times tables", len(focus.times_tables)
        ) % {"numbers": listed_with_and([str(number) for number in focus.times_tables])}
    if len(focus.facts) > FACTS_NAMED:
        more = len(focus.facts) - (FACTS_NAMED - 1)
        return ngettext("%(facts)s and %(count)d more", "%(facts)s and %(count)d more", more) % {
            "facts": ", ".join(map(left_to_right, focus.facts[: FACTS_NAMED - 1])),
            "count": more,
        }
    if focus.facts:
        return listed_with_and([left_to_right(fact) for fact in focus.facts])
    if focus.mistake:
        return str(SLIP_PRACTICE_NAMES[focus.mistake])
    return str((PRACTICE_NAMES | CHALLENGE_NAMES)[focus.skill or WEAK_SPOTS])


def listed_with_and(words: list[str]) -> str:
    """Join words as a sentence does, such as "6, 7 and 8"."""
    return get_text_list(words, pgettext("before the last of a list", "and"))
