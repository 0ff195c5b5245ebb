"""One first answer, as the model reads it."""

from typing import NamedTuple

from ..equation import Step
from .topics import Topic, topic_of


class Evidence(NamedTuple):
    # A step as it was asked, or a topic.
    about: Step | Topic
    right: bool
    # The school's date, as `date.toordinal()`.
    day: int
    # A hint or a picture was showing that this child does not always have.
    helped: bool = False
    # A picture was showing as one of this child's supports.
    supported: bool = False
    # None where the answer was not timed.
    seconds: float | None = None
    # A puzzle has a hardness of its own, and is no evidence about arithmetic.
    hardness: float | None = None
    # Any number that names the game that it was given in.
    game: int = 0
    # A check's time ran out first. That says only that the fact is not yet by heart.
    out_of_time: bool = False
    # It says nothing of other facts, as the clock cut off the child's harder ones.
    speaks_for_itself: bool = False
    # With a hardness, which of `PUZZLE_SKILLS` it was.
    puzzle: str = ""
    # The key of the way along which the child was led to it, if they were.
    way: str = ""

    @property
    def topic(self) -> Topic | None:
        return topic_of(self.about) if isinstance(self.about, Step) else self.about
