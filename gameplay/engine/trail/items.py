"""What a visit is made of. Each kind of item is one class, listed in `KINDS`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar

from ..dice import Chance
from ..equation import Step
from ..faces import Sign
from ..facts import Fact
from ..learning import Topic, Wider, topic_of
from ..practice import takes_thought
from ..puzzles import PUZZLE_KINDS, Puzzle
from ..ways import way_named
from .bracketed import Bracketed
from .turns import OwnTurn, RobotsTurn

FACT_SECONDS, RULE_SECONDS = 8, 4
LED_STEP_SECONDS = 5

# What an item stores beside its dice, as plain JSON.
State = Mapping[str, Any]
# The key of `QuickFact.lined_up`, which is stored only until the next item is asked.
LINED_UP = "lined_up"


class Help(StrEnum):
    """What a quick fact comes with."""

    NONE = ""
    CRACK = "crack"
    STEPS = "steps"


@dataclass(frozen=True)
class QuickFact:
    """Three dice as the robot laid them."""

    step: Step
    # The key of the way to it that suits this child.
    way: str = ""
    help: Help = Help.NONE
    # The child usually knows it, so a miss gets another go before any teaching.
    is_trusted: bool = False
    # The child works it out, and doesn't yet have it by heart.
    is_slow: bool = False
    # The item before this one, if that has just turned from worked out to by heart.
    just_by_heart: str = ""
    # The child missed it, and was then led through its steps.
    led_after_a_miss: bool = False
    # The faces and state of each quick fact that follows, for as long as the child is right.
    lined_up: Sequence[tuple[str, State]] = ()

    kind: ClassVar[str] = "quick_fact"

    @staticmethod
    def read(faces: str, state: State) -> "QuickFact":
        help = Help(state.get("help", ""))
        return QuickFact(
            Step.parse(faces),
            way=state.get("way", ""),
            help=help,
            is_trusted=state.get("is_trusted", False),
            is_slow=state.get("is_slow", False),
            just_by_heart=state.get("just_by_heart", ""),
            led_after_a_miss="done" in state and help is not Help.STEPS,
            lined_up=state.get(LINED_UP, ()),
        )

    def followed_by(self, others: Sequence["QuickFact"]) -> "QuickFact":
        return replace(self, lined_up=[(it.faces, it.state) for it in others])

    @property
    def next_in_line(self) -> "QuickFact":
        (faces, state), *later = self.lined_up
        return QuickFact.read(faces, {**state, LINED_UP: later})

    @property
    def state(self) -> dict[str, Any]:
        """Return what is kept for good beside the dice.

        `done` counts the steps that the child has done. It is there only if they are led.
        """
        names = ("way", "help", "is_trusted", "is_slow", "just_by_heart")
        state = {name: value for name in names if (value := getattr(self, name))}
        return state | {"done": 0} if self.was_led else state

    @property
    def was_led(self) -> bool:
        return self.help is Help.STEPS or self.led_after_a_miss

    @property
    def had_help(self) -> bool:
        return self.help is Help.CRACK or self.was_led

    @property
    def faces(self) -> str:
        return str(self.step)

    @cached_property
    def topics(self) -> tuple[Topic, ...]:
        topic = topic_of(self.step)
        return (topic,) if topic else ()

    @cached_property
    def usual_seconds(self) -> int:
        asking = FACT_SECONDS if takes_thought(self.step) else RULE_SECONDS
        led_steps = len(way_named(self.step, self.way).steps) if self.was_led else 0
        return asking + led_steps * LED_STEP_SECONDS


# Every kind has these:
#   kind           the name that is stored, which never changes
#   faces, read    its dice as text, and the item back from what was stored
#   had_help       whether it came with help, or the child was led to its answer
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
    """Return a step that asks the topic. The numbers of a + or a × come in either order."""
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
