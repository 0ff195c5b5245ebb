"""What is kept of a child's answers to one topic, and to one family of topics."""

from typing import NamedTuple

RIGHT, MISSED = "1", "0"
RECENT_ANSWERS = 6
MOST_DAYS_RIGHT = 6
# A lead halves in this many days, which double with each day that the fact was right.
HALF_LIFE_DAYS = 10
WEAK_LEAD = -2.0


class Memory(NamedTuple):
    # How much likelier the child is to know it than its skills suggest, in log-odds.
    lead: float = 0.0
    # The same for their speed.
    lead_in_pace: float = 0.0
    # The latest answers that count, oldest first, each RIGHT or MISSED.
    recent: str = ""
    rights: int = 0
    # The days on which it was right. A miss halves them.
    days_right: int = 0
    # When it was last asked: the day, and how many answers the child had given by then.
    day: int = 0
    turn: int = 0
    # It has been timed.
    timed: bool = False
    # It was last right with a picture that is one of the child's supports.
    with_picture: bool = False
    # The child was once shown not to know it, and the day on which they then first did.
    lacked: bool = False
    learnt_day: int | None = None

    @property
    def just_missed(self) -> bool:
        return self.recent.endswith(MISSED)

    @property
    def just_right(self) -> bool:
        return self.recent.endswith(RIGHT)

    @property
    def is_a_weak_spot(self) -> bool:
        """Two of its last four answers were misses, and its skills did not account for them."""
        return self.lead < WEAK_LEAD and self.recent.count(MISSED, -4) >= 2

    @property
    def run(self) -> int:
        """How many of its latest answers were all right, or all missed."""
        return len(self.recent) - len(self.recent.rstrip(self.recent[-1:]))

    def lead_on(self, day: int) -> float:
        """Return how far the fact's own answers put it ahead of its skills on this day.

        A lead fades until the fact is asked again. A fact that is behind stays behind, as time
        alone never makes up for a miss.
        """
        if self.lead <= 0 or day <= self.day:
            return self.lead
        return self.lead / (1 + (day - self.day) / (HALF_LIFE_DAYS * 2**self.days_right))


class Family(NamedTuple):
    answers: int = 0
    timed: int = 0
    # The number of the furthest stop that its answers came from, and that a right one did.
    furthest: int = 0
    furthest_right: int = 0
    # Its last right answer came with a picture that is one of the child's supports.
    with_picture: bool = False


NOT_MET, NEW_FAMILY = Memory(), Family()
