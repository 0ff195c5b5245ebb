"""What a way to play does while its game runs: it deals, and may draw parts of the table."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.templatetags.static import static

from gameplay.engine.dice import Hand

from .formats import FORMATS, Format
from .games import Game, Seat
from .state import GameState


@dataclass(frozen=True)
class Deal:
    hand: Hand
    # What the hand was chosen to practise. Thrown dice have nothing here.
    skill: str = ""


@dataclass(frozen=True)
class Panel:
    """A part of the table's page that a format draws for itself."""

    template: str
    details: object = None


class RunningFormat(Format):
    """The base of each class in `gameplay/formats/`.

    It is apart from `Format` because these methods need games, and games need a `Format`.
    """

    def heading(self, game: Game) -> str:
        """Return what the top of the table's page calls the game."""
        return str(game)

    def opponents_picture(self, game: Game) -> str:
        """Return the face of the robot who asks for a call, and leads a child through a step."""
        return static("art/robot.svg")

    def deal(self, game: Game, seat: Seat, roll_number: int) -> Deal:
        """Return the dice for this roll of the seat's turn. Asked again, it must give the same."""
        raise NotImplementedError

    def between_turns(self, state: GameState) -> Panel | None:
        """Return what fills the felt while no dice are on it. Templates read `felt.details`."""
        return None

    def play_between_turns(self, state: GameState, posted: Mapping[str, str]) -> bool:
        """Make a move that only this format has. Returns False if `posted` holds no such move."""
        return False

    def side_panel(self, state: GameState) -> Panel | None:
        """Return what replaces the scorepad. Templates read `side.details`."""
        return None

    def ending(self, game: Game) -> Panel | None:
        """Return what replaces the usual result. Templates read `felt.details`."""
        return None


def way_to_play(kind: type[RunningFormat]) -> type[RunningFormat]:
    """Register a format, as a class decorator."""
    FORMATS[kind.mode] = kind()
    return kind


def running(game: Game) -> RunningFormat:
    """Return the game's format, with the methods that run it."""
    assert isinstance(game.format, RunningFormat)
    return game.format
