"""What a way to a fact is made of: a cracked die, and steps with a sentence and a picture each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from ..equation import Step
from ..faces import Sign


class Method(StrEnum):
    """A kind of way to a fact. The values are stored, so they never change."""

    # These are where a child starts. They have no easier step, and are counted in a picture.
    COUNT = "count"
    BOND_TO_TEN = "bond_to_ten"
    TEN_AND_ONES = "ten_and_ones"
    COUNT_IN_ROWS = "count_in_rows"

    COUNT_ON = "count_on"
    COUNT_BACK = "count_back"
    BRIDGE_TEN = "bridge_ten"
    BACK_THROUGH_TEN = "back_through_ten"
    DOUBLE_THE_FIVES = "double_the_fives"
    NEAR_DOUBLE = "near_double"
    THINK_OF_THE_SUM = "think_of_the_sum"
    DOUBLE = "double"
    HALVE_THE_TENS = "halve_the_tens"
    ONE_MORE = "one_more"
    ONE_FEWER = "one_fewer"
    SPLIT = "split"
    THINK_OF_THE_PRODUCT = "think_of_the_product"

    # These are for steps beyond the 342 facts.
    RULE = "rule"
    TENS_FIRST = "tens_first"


# The tones of dice and counters. The parts of a cracked die keep theirs through every step.
PLAIN, FIRST, SECOND, FOUND = "plain", "first", "second", "found"
# What counters are doing. Those that are WAITING belong to a later step.
STILL, ARRIVING, LEAVING, GONE, WAITING = "still", "arriving", "leaving", "gone", "waiting"


class Counters(NamedTuple):
    """Cells of a ten-frame, or whole rows of an array."""

    how_many: int
    # None leaves the cells empty.
    tone: str | None = PLAIN
    doing: str = STILL
    # How many they make, where the child has been told or has worked it out.
    label: int | None = None
    # How many cells further on they lay, if they have just moved.
    moved_back: int = 0


class Picture(NamedTuple):
    runs: tuple[Counters, ...] = ()
    # How many are in each row of an array. Ten-frames have 0.
    in_a_row: int = 0


class LedStep(NamedTuple):
    step: Step
    # One sentence, not yet translated, with the way's `numbers` still to be put in.
    says: str
    picture: Picture = Picture()
    tones: tuple[str, str] = (PLAIN, PLAIN)
    # The child types the second number, as in 8 + ? = 13.
    has_a_gap: bool = False

    @property
    def answer(self) -> int:
        return int(self.step.right if self.has_a_gap else self.step.result)

    @property
    def can_be_counted(self) -> bool:
        """Say whether the answer can be counted in the picture. If so, it proves nothing."""
        return self.has_a_gap or (bool(self.picture.runs) and not self.picture.in_a_row)


class Crack(NamedTuple):
    """One die of the fact, as the sum, difference or half that it cracks into."""

    die: int
    parts: tuple[int, ...]
    sign: Sign = Sign.ADD


@dataclass(frozen=True)
class Way:
    method: Method
    # The fact, as it was laid.
    fact: Step
    # The last one's answer is the fact's. These two follow from the other fields.
    steps: tuple[LedStep, ...] = field(repr=False)
    numbers: Mapping[str, int] = field(repr=False)
    crack: Crack | None = None
    # The times table that this is the method for, if it is one for products.
    table: int | None = None

    @property
    def key(self) -> str:
        """What neighbouring facts share when they are taught alike, such as `one_fewer_9`."""
        return f"{self.method}_{self.table}" if self.table else self.method.value

    @property
    def is_a_start(self) -> bool:
        """Whether the fact is its own only step."""
        return self.steps[0].step == self.fact

    @property
    def picture(self) -> Picture:
        """The picture of the whole fact, with none of its working done for the child."""
        picture = self.steps[-1].picture
        return picture._replace(runs=tuple(run._replace(label=None) for run in picture.runs))


def frames(*runs: Counters) -> Picture:
    return Picture(runs)


def rows_of(in_a_row: int, *runs: Counters) -> Picture:
    return Picture(runs, in_a_row)


def start(method: Method, fact: Step, says: str, picture: Picture, **numbers: int) -> Way:
    return Way(method, fact, (LedStep(fact, says, picture),), numbers)
