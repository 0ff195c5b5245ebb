"""What to look at in one student's turns, and how strong a share of them is."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext as _

from gameplay.engine.faces import Sign
from gameplay.engine.practice import SKILL_OF_SIGN, Skill
from gameplay.names import SKILLS_IN_A_SENTENCE

from .figures import Figures, Share

# Fewer tries than this are never called good or fair.
ENOUGH_TRIES = 3
GOOD_FROM = 80
# After the first number of turns, a sign is untested if the child has not used it. After the
# second, it is untested if they have not used it enough to judge.
TURNS_TO_TRY_A_SIGN, TURNS_TO_TEST_A_SIGN = 5, 30


@dataclass(frozen=True)
class Flag:
    words: str
    # True if something is going wrong, and false if something is only unknown.
    urgent: bool = False


def strength(share: Share) -> str:
    """One of "weak", "fair" and "good", or empty where there is too little to judge by."""
    if share.is_weak:
        return "weak"
    if share.of < ENOUGH_TRIES:
        return ""
    return "fair" if share.is_below(GOOD_FROM) else "good"


def leans_on_hints(figures: Figures) -> bool:
    hints = figures.hint_use
    return hints.of >= ENOUGH_TRIES and 2 * hints.count > hints.of


def untested_signs(figures: Figures, signs: Collection[Sign]) -> list[Sign]:
    if figures.played_turns < TURNS_TO_TRY_A_SIGN:
        return []
    needed = ENOUGH_TRIES if figures.played_turns >= TURNS_TO_TEST_A_SIGN else 1
    return [
        sign
        for sign, share in figures.by_sign.items()
        if sign in signs and share.of < needed and not share.is_weak
    ]


def _in_words(signs: list[Sign]) -> str:
    """Name the signs in words, because in small type ÷ looks like +."""
    return ", ".join(str(SKILLS_IN_A_SENTENCE[SKILL_OF_SIGN[sign]]) for sign in signs)


def flags_for(figures: Figures, signs: Collection[Sign]) -> list[Flag]:
    """List what a teacher should look at. `signs` are those that the student's dice offered."""
    flags = []
    if stuck := [sign for sign, share in figures.by_sign.items() if strength(share) == "weak"]:
        flags.append(Flag(_("Stuck on %(signs)s") % {"signs": _in_words(stuck)}, urgent=True))
    if strength(figures.accuracy_in(Skill.BRACKETS)) == "weak":
        flags.append(Flag(_("Ignores brackets"), urgent=True))
    if strength(figures.accuracy_in(Skill.LEFTOVERS)) == "weak":
        flags.append(Flag(_("Miscounts leftover dice"), urgent=True))
    if leans_on_hints(figures):
        flags.append(Flag(_("Untested: hints on most turns")))
    elif untested := untested_signs(figures, signs):
        flags.append(Flag(_("Untested: %(signs)s") % {"signs": _in_words(untested)}))
    elif not flags and 0 < figures.played_turns < TURNS_TO_TRY_A_SIGN:
        flags.append(Flag(_("Too few turns to tell")))
    if not flags and figures.accuracy.is_weak:
        flags.append(Flag(_("Several misses"), urgent=True))
    return flags
