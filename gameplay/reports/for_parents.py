"""What a parent's page says: what the child can do, what to practise next, and a game for home."""

from dataclasses import dataclass
from datetime import date
from random import Random

from django.utils.translation import gettext, ngettext

from classroom.languages import active_language, writing_in
from gameplay.engine.dice import Hand
from gameplay.engine.faces import Sign
from gameplay.engine.facts import Fact, read_fact
from gameplay.engine.focus import Focus
from gameplay.engine.learning import STOPS, Stop
from gameplay.engine.learning.knowledge import SHARE_TO_FINISH
from gameplay.engine.reach import Reach
from gameplay.engine.rules import SCHOOL
from gameplay.engine.scoring import Play
from gameplay.engine.solver import best_play
from gameplay.engine.ways import Way, way_named, ways_to
from gameplay.trail_names import stop_name

from .children import Child

FACTS_FOR_HOME = 3
AT_HOME = Reach(largest=100)


@dataclass(frozen=True)
class ParentsPage:
    child: Child
    language: str
    what_they_know: list[str]
    # The names of the Trail's stops that they know today.
    can_do: list[str]
    learnt: int
    where_they_are: str
    to_practise: list[Fact]
    way: Way | None
    hands: list[tuple[Hand, Play]]


def parents_page(child: Child, since: date, language: str) -> ParentsPage:
    facts = child.to_practise(FACTS_FOR_HOME)
    known = (fact for fact, estimate in child.estimates.items() if estimate.is_known)
    revision = sorted(known, key=lambda fact: -fact.answer) or STOPS[0].facts
    stops = [stop for stop in STOPS if _can_do(child, stop)]
    with writing_in(language):
        return ParentsPage(
            child=child,
            language=active_language(),
            what_they_know=_what_they_know(child),
            can_do=[stop_name(stop) for stop in stops],
            learnt=len(child.learnt_after(since)),
            where_they_are=_where_they_are(child),
            to_practise=facts,
            way=_way_being_taught(child, facts),
            hands=[hand_for_home(fact) for fact in facts or revision[:FACTS_FOR_HOME]],
        )


def _way_being_taught(child: Child, to_practise: list[Fact]) -> Way | None:
    """Return the way that their teacher has shown them, or else the one that they last used."""
    facts = (*to_practise, *(child.stop.facts if child.stop else ()))
    given = (way for fact in facts for way in ways_to(fact.step) if way.key == child.given_way)
    return next(given, None) or _latest_way(child)


def _latest_way(child: Child) -> Way | None:
    days_led = child.knowledge.days_led
    name = max(days_led, key=days_led.__getitem__, default=None)
    return way_named(read_fact(name).step, child.knowledge.ways[name]) if name else None


def _can_do(child: Child, stop: Stop) -> bool:
    """Whether they know nearly all of it today, and have shown some of that themselves."""
    known = sum(child.knowledge.knows(topic, child.day) for topic in stop.topics)
    has_shown_it = any(child.knowledge.memory(topic).rights for topic in stop.topics)
    return has_shown_it and known >= SHARE_TO_FINISH * len(stop.topics)


def _what_they_know(child: Child) -> list[str]:
    known, by_heart, with_picture = child.counts
    name = child.student.first_name or str(child.student)
    if not known:
        return [gettext("%(name)s is just starting.") % {"name": name}]
    if child.stop is None:
        # Only the Trail asks every kind of fact. A tables check, say, shows nothing about adding.
        knows = ngettext(
            "From the questions asked so far, %(name)s knows about %(known)d number fact, "
            "and may know many more.",
            "From the questions asked so far, %(name)s knows about %(known)d number facts, "
            "and may know many more.",
            known,
        )
    else:
        knows = ngettext(
            "%(name)s knows about %(known)d number fact.",
            "%(name)s knows about %(known)d number facts.",
            known,
        )
    sentences = [knows % {"name": name, "known": known}]
    if by_heart:
        words = ngettext("They know %d by heart.", "They know %d of those by heart.", by_heart)
        sentences.append(words % by_heart)
    if with_picture:
        words = ngettext(
            "They do %d with a picture to help.",
            "They do %d of those with a picture to help.",
            with_picture,
        )
        sentences.append(words % with_picture)
    return sentences


def _where_they_are(child: Child) -> str:
    if child.stop is None:
        return gettext("Their next visit to our number game will find the right place to start.")
    return gettext("They are now working on “%(stop)s”.") % {"stop": stop_name(child.stop)}


def hand_for_home(fact: Fact) -> tuple[Hand, Play]:
    # Seeded, so that a page printed twice is the same.
    hand = Focus.of_facts([fact]).deal(fact, SCHOOL, Random(str(fact)), AT_HOME)
    best = best_play(hand, SCHOOL)
    if best.left_over:
        # The game at home uses all five dice, but the best play for a fact such as 11 × 11 never
        # does. Its division is used instead.
        return hand_for_home(Fact(fact.answer, Sign.DIVIDE, fact.right))
    return hand, best
