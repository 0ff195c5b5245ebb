"""What every kind of puzzle has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from ..dice import Chance
from ..equation import Step
from ..learning import Stop

# The answer of a child who asks to be shown. Every kind takes it.
SHOW_ME = "show"
STARS_FIRST_TIME, STARS_IN_THE_END = 2, 1


class Marked(NamedTuple):
    """How a puzzle stands after some answers."""

    # Whether it was solved first time. None until that is known.
    right: bool | None = None
    # Once it is over its solution is shown, and it takes no more answers.
    is_over: bool = False
    stars: int = 0


UNDECIDED = Marked()
SOLVED_FIRST_TIME = Marked(right=True, is_over=True, stars=STARS_FIRST_TIME)
TRYING_AGAIN = Marked(right=False)
SOLVED_IN_THE_END = Marked(right=False, is_over=True, stars=STARS_IN_THE_END)
NOT_SOLVED = Marked(right=False, is_over=True)


class Puzzle(ABC):
    """A puzzle is also an item of a visit: see `engine.trail.items`."""

    kind: ClassVar[str]
    usual_seconds: ClassVar[int]
    # About how much harder such a puzzle is than the step that it was made from.
    usual_extra_hardness: ClassVar[float]

    had_help: ClassVar[bool] = False
    topics: ClassVar[tuple[()]] = ()

    @classmethod
    @abstractmethod
    def made_from(cls, step: Step, stop: Stop, chance: Chance) -> Self:
        """Make a puzzle out of a sum or a product, for a child at this stop."""

    @classmethod
    @abstractmethod
    def read(cls, faces: str, state: Mapping[str, Any]) -> Self:
        """Read back its `faces` and `state`."""

    @property
    @abstractmethod
    def faces(self) -> str:
        """The five dice as they lie."""

    @property
    def state(self) -> dict[str, Any]:
        """Whatever else must be stored, as plain JSON."""
        return {}

    @property
    @abstractmethod
    def hardness(self) -> float:
        """In log-odds, on the scale of `learning.hardness`."""

    @property
    @abstractmethod
    def solution(self) -> list[str]:
        """Answers that would solve it first time. Others may do so too."""

    @abstractmethod
    def read_answer(self, text: str, earlier: Sequence[str]) -> str:
        """Return an answer as it is stored. Raises `Refusal` if it is neither right nor wrong."""

    @abstractmethod
    def mark(self, answers: Sequence[str]) -> Marked:
        """Judge the stored answers so far, oldest first."""
