"""What the felt shows while a game goes on: a value for each phase, with its template.

A message is left out of each `repr`, which is how the page tells whether the felt has changed.
"""

from dataclasses import dataclass, field
from typing import ClassVar

from gameplay.engine.ways import Working
from gameplay.models.running import Panel

from .messages import Message
from .scorepad import PlayedTurn
from .turn import Die, TurnView


class Felt:
    # The felt's class, for the styles and the script.
    phase: ClassVar[str]

    @property
    def template(self) -> str:
        return f"gameplay/table/_{self.phase}.html"


class DrawnByTheFormat(Felt):
    """A felt whose template, and all that it shows, come from the way to play."""

    panel: Panel

    @property
    def template(self) -> str:
        return self.panel.template

    @property
    def details(self) -> object:
        return self.panel.details


@dataclass(frozen=True)
class Rolls:
    made: int = 1
    allowed: int = 1

    @property
    def pips(self) -> list[bool]:
        return [roll < self.made for roll in range(self.allowed)]


@dataclass(frozen=True)
class Ready(Felt):
    phase = "ready"
    # Whose turn it is, where several players share the device.
    name: str
    last_turn: PlayedTurn | None
    message: Message | None = field(repr=False)


@dataclass(frozen=True)
class BetweenTurns(DrawnByTheFormat):
    """What a format shows in place of `Ready`."""

    phase = "between_turns"
    panel: Panel
    message: Message | None = field(repr=False)


@dataclass(frozen=True)
class BeingLed:
    """The steps that Show me opens in the middle of a turn."""

    working: Working
    robots_picture: str


@dataclass(frozen=True)
class Playing(Felt):
    phase = "playing"
    turn: TurnView
    message: Message | None = field(default=None, repr=False)
    rolls: Rolls = Rolls()
    name: str = ""
    tells_of_no_equation: bool = False
    # The player has just missed a step, and may ask to be led through it.
    offers_a_way: bool = False


@dataclass(frozen=True)
class Calling(Felt):
    """The player says which number would make 0, before that die is rolled."""

    phase = "calling"
    # Of the robot who asks.
    picture: str
    # The equation on each side of the gap.
    before: str
    after: str
    # What the die shows now.
    face: str
    rolls_left: int
    message: Message | None = field(repr=False)


@dataclass(frozen=True)
class Checking(Felt):
    phase = "checking"
    last_turn: PlayedTurn
    tries: int
    message: Message | None = field(repr=False)


@dataclass(frozen=True)
class HandOver(Felt):
    phase = "hand_over"
    name: str
    picture: str
    is_checking: bool
    last_turn: PlayedTurn | None
    may_skip: bool


@dataclass(frozen=True)
class Watching(Felt):
    phase = "watching"
    name: str
    picture: str
    may_hurry: bool
    # They were skipped, and have not been back since.
    is_away: bool
    is_checking: bool
    rolls: Rolls
    dice: list[Die]
    last_turn: PlayedTurn | None
    may_skip: bool
    viewer_has_stopped: bool
    viewer_left: bool
    message: Message | None = field(repr=False)


@dataclass(frozen=True)
class Paused(Felt):
    phase = "paused"
