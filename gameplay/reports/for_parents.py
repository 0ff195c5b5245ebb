"""What a parent's page says: plain sentences, and hands to play at home."""

from dataclasses import dataclass
from datetime import date
from random import Random

from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext

from classroom.languages import active_language, writing_in
from gameplay.engine.dice import Hand
from gameplay.engine.faces import Sign
from gameplay.engine.facts import Fact
from gameplay.engine.focus import Focus
from gameplay.engine.learning import STOPS
from gameplay.engine.reach import Reach
from gameplay.engine.rules import SCHOOL
from gameplay.engine.scoring import Play
from gameplay.engine.solver import best_play
from gameplay.names import left_to_right
from gameplay.trail_names import stop_name

from .facts import ChildsFacts, FactGrid, fact_grid

FACTS_FOR_HOME = 3
SIGNS_THAT_GO_TOGETHER = ((Sign.ADD, Sign.SUBTRACT), (Sign.MULTIPLY, Sign.DIVIDE))
AT_HOME = Reach(largest=100)


@dataclass(frozen=True)
class ParentsPage:
    child: ChildsFacts
    language: str
    sentences: list[str]
    grids: list[FactGrid]
    hands: list[tuple[Hand, Play]]


def parents_page(child: ChildsFacts, since: date, language: str) -> ParentsPage:
    facts = child.to_practise(FACTS_FOR_HOME)
    pairs = [pair for pair in SIGNS_THAT_GO_TOGETHER if any(map(child.has_met, pair))]
    revision = sorted(child.known, key=lambda fact: -fact.answer) or STOPS[0].facts
    signs = [sign for pair in pairs or SIGNS_THAT_GO_TOGETHER[:1] for sign in pair]
    with writing_in(language):
        return ParentsPage(
            child,
            active_language(),
            [_what_they_know(child, since), _where_they_are(child), _how_to_help(facts)],
            [fact_grid([child], sign) for sign in signs],
            [hand_for_home(fact) for fact in facts or revision[:FACTS_FOR_HOME]],
        )


def _what_they_know(child: ChildsFacts, since: date) -> str:
    known, pictured = len(child.known), len(child.known_with_a_picture)
    if pictured:
        sentence = ngettext(
            "%(name)s can do %(in_all)d number fact, %(pictured)d with a picture to help.",
            "%(name)s can do %(in_all)d number facts, %(pictured)d with a picture to help.",
            known + pictured,
        )
    elif not known:
        sentence = gettext(
            "%(name)s is just starting. A fact counts as known once it is right on different days."
        )
    elif 0 < child.gain < known:
        sentence = ngettext(
            "%(name)s has shown that they know %(known)d number fact, "
            "%(gain)d more than on %(day)s.",
            "%(name)s has shown that they know %(known)d number facts, "
            "%(gain)d more than on %(day)s.",
            known,
        )
    else:
        sentence = ngettext(
            "%(name)s has shown that they know %(known)d number fact.",
            "%(name)s has shown that they know %(known)d number facts.",
            known,
        )
    name = child.student.first_name or str(child.student)
    figures = {"known": known, "gain": child.gain, "pictured": pictured, "in_all": known + pictured}
    return sentence % {"name": name, "day": date_format(since), **figures}


def _where_they_are(child: ChildsFacts) -> str:
    if child.stop is None:
        return gettext("Their next visit to our number game will find the right place to start.")
    return gettext("They are now working on “%(stop)s”.") % {"stop": stop_name(child.stop)}


def _how_to_help(facts: list[Fact]) -> str:
    if not facts:
        return gettext("You can help by playing the game below together.")
    written = (f"{fact} = {fact.answer}".replace(" ", "\N{NBSP}") for fact in facts)
    listed = ", ".join(map(left_to_right, written))
    return gettext("You can help by asking now and then about %(facts)s.") % {"facts": listed}


def hand_for_home(fact: Fact) -> tuple[Hand, Play]:
    # Seeded, so that a page printed twice is the same.
    hand = Focus.of_facts([fact]).deal(fact, SCHOOL, Random(str(fact)), AT_HOME)
    best = best_play(hand, SCHOOL)
    if best.left_over:
        # The game at home lays all five dice, which no hand made for 11 × 11 does at its best.
        return hand_for_home(Fact(fact.answer, Sign.DIVIDE, fact.right))
    return hand, best
