"""How quickly a child answers, after allowing for their own typing.

Time never changes what counts as known. It only tells by heart from worked out.
"""

from dataclasses import dataclass, field
from math import exp, log

from .ratings import Makeup, Ratings

BY_HEART_SECONDS = 3.0
# A longer wait says that the child looked away, not that they were slow.
LOOKED_AWAY_SECONDS = 60
# A child's typing is read from the quickest fifth of their answers, less a moment to recall.
QUICKEST_SHARE, RECALL_SECONDS = 0.2, 1.2
# Any more than the second of these is thinking, however steadily the child takes it.
USUAL_SECONDS_A_KEY, MOST_SECONDS_A_KEY = 0.4, 0.9
TYPING_STEP = 0.08
# Times are rated as ease: 0 at three seconds, and this much more for each halving.
EASE_OF_HALVING = 2.0
# No answer counts as further from three seconds than this, so that one daydream changes little.
MOST_EASE = 3.0
# A fact on which a check's time ran out is taken to need six seconds or more.
EASE_OUT_OF_TIME = -2.0
# Among facts that a child gets right, hardness matters less to speed than it does to knowing.
SHARE_OF_HARDNESS = 0.3
# How much one time tells of a skill, and how far it moves its own fact.
INFORMATION, OWN_SHARE = 0.2, 0.5


def seconds_at(ease: float) -> float:
    return BY_HEART_SECONDS * exp(-ease * log(2) / EASE_OF_HALVING)


def _first_ratings() -> Ratings:
    ratings = Ratings()
    ratings.levels[-1] = SHARE_OF_HARDNESS - 1
    return ratings


@dataclass
class Pace:
    ratings: Ratings = field(default_factory=_first_ratings)
    seconds_a_key: float = USUAL_SECONDS_A_KEY

    def add(self, makeup: Makeup, own: float, seconds: float, keys: int) -> float:
        """Take in the time of a right answer, and return the new value of `own`.

        `own` is how much easier this topic has been than its skills suggest.
        """
        self._learn_typing(seconds, keys)
        thinking = max(seconds - keys * self.seconds_a_key, seconds_at(MOST_EASE))
        ease = max(EASE_OF_HALVING * log(BY_HEART_SECONDS / thinking, 2), -MOST_EASE)
        surprise = ease - self.ratings.rating(makeup) - own
        self.ratings.move(makeup, surprise * INFORMATION, INFORMATION)
        return own + OWN_SHARE * (ease - self.ratings.rating(makeup) - own)

    def _learn_typing(self, seconds: float, keys: int) -> None:
        was_quicker = seconds < RECALL_SECONDS + keys * self.seconds_a_key
        moved = self.seconds_a_key + TYPING_STEP * (QUICKEST_SHARE - was_quicker)
        self.seconds_a_key = min(max(moved, 0), MOST_SECONDS_A_KEY)
