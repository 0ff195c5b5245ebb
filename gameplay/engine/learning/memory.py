"""What is kept of a child's answers to one topic."""

from typing import NamedTuple

RIGHT, MISSED = "1", "0"
RECENT_ANSWERS = 6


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
    learnt_day: int = 0

    @property
    def just_missed(self) -> bool:
        return self.recent.endswith(MISSED)

    @property
    def just_right(self) -> bool:
        return self.recent.endswith(RIGHT)


NOT_MET = Memory()
