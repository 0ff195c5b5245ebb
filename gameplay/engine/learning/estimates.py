"""What the model says of a child."""

from enum import StrEnum
from typing import NamedTuple

from .memory import Memory


class Status(StrEnum):
    NOT_YET_KNOWN = "not_yet_known"
    WORKED_OUT = "worked_out"
    BY_HEART = "by_heart"


class Estimate(NamedTuple):
    """How well a child knows one topic on one day."""

    # The chance that the child gets it right, unaided.
    chance: float
    # From 0 to 1: how little another answer could change that.
    sureness: float
    # Their thinking time, without typing. None where nothing like it has been timed.
    seconds: float | None
    status: Status
    # False if it is only inferred from other topics.
    asked: bool
    # It is known only with a picture that is one of the child's supports.
    with_picture: bool

    @property
    def is_known(self) -> bool:
        return self.status is not Status.NOT_YET_KNOWN

    @property
    def is_slow(self) -> bool:
        return self.status is Status.WORKED_OUT and self.seconds is not None


class Outlook(NamedTuple):
    """What the chooser needs to know of a topic. It is quicker to make than an `Estimate`."""

    memory: Memory
    # The chance that the child knows it.
    belief: float
    # From 0 to 1: how much an answer could change the belief.
    doubt: float


class Counts(NamedTuple):
    """How many of the 342 facts a child knows. `known` includes the other two counts."""

    known: int
    by_heart: int
    with_picture: int
