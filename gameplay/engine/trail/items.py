"""What a visit is made of. Each kind of item is one class, listed in `KINDS`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from ..dice import Chance
from ..equation import Equation, Step
from ..faces import Sign
from ..facts import Fact
from ..learning import Topic, Wider, topic_of
from ..practice import takes_thought
from ..puzzles import PUZZLE_KINDS, Puzzle
from ..rules import SCHOOL
from .bracketed import Bracketed
from .turns import OwnTurn, RobotsTurn

FACT_SECONDS, RULE_SECONDS = 8, 4

# What an item stores beside its dice, as plain JSON.
State = Mapping[str, Any]


@dataclass(frozen=True)
class QuickFact:
    """Three dice as the robot laid them."""

    step: Step
    picture: bool = False

    kind: ClassVar[str] = "quick_fact"

    @staticmethod
    def read(faces: str, dealt_for: str, picture: bool, state: State) -> "QuickFact":
        return QuickFact(Equation.parse(faces, SCHOOL).steps[0], picture)

    @property
    def faces(self) -> str:
        return str(self.step)

    @property
    def topics(self) -> tuple[Topic, ...]:
        topic = topic_of(self.step)
        return (topic,) if topic else ()

    @property
    def usual_seconds(self) -> int:
        return FACT_SECONDS if takes_thought(self.step) else RULE_SECONDS


# Every kind has these:
#   kind           the name that is stored, which never changes
#   faces, read    its dice as text, and the item back from what was stored
#   picture        whether it shows a picture to help
#   topics         what it was chosen to ask
#   usual_seconds  how much of a visit it uses up
Item = QuickFact | Bracketed | RobotsTurn | OwnTurn | Puzzle
KINDS: dict[str, type[Item]] = {it.kind: it for it in (QuickFact, Bracketed, RobotsTurn, OwnTurn)}
KINDS |= {kind.kind: kind for kind in PUZZLE_KINDS}


@dataclass(frozen=True)
class Answered:
    item: Item
    # Whether the arithmetic of the first answer was right.
    right: bool


# No three dice can ask these.
NEED_A_HAND = (Wider.BRACKETS, Wider.TRICKY)


def lay(topic: Topic, chance: Chance) -> Step:
    """Three dice that ask the topic, with + and × either way round."""
    step = topic.step if isinstance(topic, Fact) else _EXAMPLES[Wider(topic)](chance)
    if step.sign in (Sign.ADD, Sign.MULTIPLY) and chance.random() < 0.5:
        return Step(step.right, step.sign, step.left)
    return step


def _zero_or_one(chance: Chance) -> Step:
    number = chance.choice(range(2, 13))
    return chance.choice(
        (
            Step(number, Sign.ADD, 0),
            Step(number, Sign.SUBTRACT, 0),
            Step(number, Sign.SUBTRACT, number),
            Step(number, Sign.MULTIPLY, 0),
            Step(number, Sign.MULTIPLY, 1),
            Step(number, Sign.DIVIDE, 1),
            Step(number, Sign.DIVIDE, number),
            Step(0, Sign.DIVIDE, number),
        )
    )


def _two_digit_adding(chance: Chance) -> Step:
    first = chance.choice(range(21, 70))
    second = chance.choice(range(12, 100 - first))
    return chance.choice(
        (Step(first, Sign.ADD, second), Step(first + second, Sign.SUBTRACT, second))
    )


def _two_digit_times(chance: Chance) -> Step:
    small = chance.choice(range(3, 10))
    large = chance.choice(range(13, 200 // small + 1))
    return chance.choice(
        (Step(large, Sign.MULTIPLY, small), Step(large * small, Sign.DIVIDE, small))
    )


_EXAMPLES = {
    Wider.ZERO_AND_ONE: _zero_or_one,
    Wider.TWO_DIGIT_ADDING: _two_digit_adding,
    Wider.TWO_DIGIT_TIMES: _two_digit_times,
}
