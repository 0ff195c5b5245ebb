"""A child's ratings in the skills that topics share, so that one answer says something of many.

This is Elo's rating system as Pelánek and others (2017) use it for facts. A topic's rating is the
sum of the ratings of its skills. Each skill also has a doubt (a variance, as in Glickman's Glicko),
and a surprising answer moves most the skills that are most in doubt.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple

from ..faces import Sign
from ..facts import Fact
from .hardness import HARDNESS
from .stops import FIRST_STOP
from .topics import ALL_TOPICS, PUZZLE_SKILLS, Topic, Wider, parts_of

# The kinds of skill are arithmetic as a whole, a pair of signs that undo each other, one sign, one
# sign at one stop, a times table, a wider topic, and a kind of puzzle.
# How much children differ in each kind of skill, which is the doubt before any answer.
FIRST_DOUBT = {"all": 2.0, "pair": 0.3, "sign": 0.3, "family": 0.4, "table": 0.25, "wider": 1.5}
FIRST_DOUBT["puzzle"] = 1.0
# How much children differ in how far hardness matters to them.
FIRST_DOUBT_OF_STEEPNESS = 0.05
# The share of a skill's first doubt that comes back with each answer, and with each day. None comes
# back to arithmetic as a whole, or a bad day at the tables would put the child's sums in doubt.
DOUBT_AN_ANSWER, DOUBT_A_DAY = 0.003, 0.005

_SIGN_OF_WIDER = {
    Wider.TENS_AND_ONES: Sign.SUBTRACT,
    Wider.TWO_DIGIT_ADDING: Sign.SUBTRACT,
    Wider.TWO_DIGIT_TIMES: Sign.MULTIPLY,
}
Skill = tuple[str, object]


def _skills_of(topic: Topic) -> list[Skill]:
    """7 × 8 takes arithmetic, × and ÷, ×, the products of the eights' stop, the 7s and the 8s."""
    sign = topic.sign if isinstance(topic, Fact) else _SIGN_OF_WIDER.get(topic)
    multiplies = sign in (Sign.MULTIPLY, Sign.DIVIDE)
    skills: list[Skill] = [("all", None)]
    if sign:
        skills += [("pair", multiplies)]
    if not isinstance(topic, Fact):
        return [*skills, ("wider", topic)]
    skills += [("sign", sign), ("family", (sign, FIRST_STOP[topic].key))]
    if multiplies:
        skills += [("table", number) for number in sorted(set(parts_of(topic)))]
    return skills


_SKILLS = list(dict.fromkeys(skill for topic in ALL_TOPICS for skill in _skills_of(topic)))
_SKILLS += [("puzzle", kind) for kind in PUZZLE_SKILLS]
_IS_BROAD = [kind in ("all", "pair", "sign") for kind, _ in _SKILLS]
# Steepness is kept after the skills.
_FIRST_DOUBTS = [*(FIRST_DOUBT[kind] for kind, _ in _SKILLS), FIRST_DOUBT_OF_STEEPNESS]
_DRIFTS = [*(kind != "all" for kind, _ in _SKILLS), False]


class Makeup(NamedTuple):
    """What a topic is made of, worked out once."""

    hardness: float
    # Where its skills are in a list of ratings, and a function that picks them out.
    places: tuple[int, ...]
    pick: Callable[[Sequence[float]], tuple[float, ...]]


def makeup_of(topic: Topic) -> Makeup:
    places = tuple(map(_SKILLS.index, _skills_of(topic)))
    return Makeup(HARDNESS[topic], places, itemgetter(*places))


def makeup_of_puzzles(kind: str) -> Makeup:
    """The skills that one kind of puzzle takes. Each puzzle brings its own hardness."""
    places = (*makeup_of(Wider.TRICKY).places, _SKILLS.index(("puzzle", kind)))
    return Makeup(0, places, itemgetter(*places))


@dataclass
class Ratings:
    levels: list[float] = field(default_factory=lambda: [0.0] * len(_FIRST_DOUBTS))
    doubts: list[float] = field(default_factory=_FIRST_DOUBTS.copy)

    def rating(self, makeup: Makeup) -> float:
        return sum(makeup.pick(self.levels)) - makeup.hardness * (1 + self.levels[-1])

    def doubt(self, makeup: Makeup) -> float:
        return sum(makeup.pick(self.doubts)) + makeup.hardness**2 * self.doubts[-1]

    def move(self, makeup: Makeup, surprise: float, information: float, news: float = 1) -> None:
        """One step of a Kalman filter. `information` is how much such an answer can tell.

        `news`, from 0 to 1, is how much it says of the broad skills. Practice at one fact says
        little about facts that were never practised.
        """
        levels, doubts = self.levels, self.doubts
        damping = 1 + information * self.doubt(makeup)
        step, settling = surprise / damping, information / damping
        for place in makeup.places:
            doubt = doubts[place]
            share = doubt * news if _IS_BROAD[place] else doubt
            levels[place] += step * share
            doubt -= settling * share * doubt
            doubts[place] = doubt + DOUBT_AN_ANSWER * _DRIFTS[place] * (
                _FIRST_DOUBTS[place] - doubt
            )
        levels[-1] -= news * step * doubts[-1] * makeup.hardness
        doubts[-1] -= news * settling * (doubts[-1] * makeup.hardness) ** 2

    def start_from(self, level: float) -> None:
        """Move the rating for arithmetic as a whole, as if it had started at `level` and not at 0.

        The more doubt that answers have removed, the less the start matters.
        """
        place = _SKILLS.index(("all", None))
        self.levels[place] += level * self.doubts[place] / _FIRST_DOUBTS[place]

    def let_days_pass(self, days: int) -> None:
        share = min(DOUBT_A_DAY * days, 1)
        self.doubts = [
            doubt + share * drifts * (first - doubt)
            for doubt, first, drifts in zip(self.doubts, _FIRST_DOUBTS, _DRIFTS, strict=True)
        ]
