"""What stands beside the felt."""

from dataclasses import dataclass
from typing import ClassVar

from gameplay.models import Seat, Turn
from gameplay.models.running import Panel, running
from gameplay.models.state import GameState
from gameplay.models.turns import finished

from .scorepad import PlayedTurn, Score, last_turns, scores


@dataclass(frozen=True)
class Scorepad:
    template: ClassVar[str] = "gameplay/table/_scorepad.html"
    scores: list[Score]
    last_turns: list[PlayedTurn]
    round: int
    # The seat that the Leave button gives up, and its name where several share the device.
    leaving_seat: Seat | None
    leaver: str


@dataclass(frozen=True)
class StarPad:
    template: ClassVar[str] = "gameplay/table/_star_pad.html"
    stars: int
    last_turns: list[PlayedTurn]
    played: int
    round: int


Side = Scorepad | StarPad | Panel


def stars_earned(state: GameState, mine: list[Seat]) -> list[int]:
    """Return the stars of each of the viewer's finished hands."""
    turns = state.game.turns.filter(finished(), seat__in=mine)
    return [turn.stars for turn in turns.order_by("number")]


def side_for(state: GameState, mine: list[Seat], hidden: Turn | None) -> Side:
    game, seat = state.game, state.current_seat
    if own_panel := running(game).side_panel(state):
        return own_panel
    played = last_turns(state, mine, hidden)
    this_round = min(seat.turns_played + 1, game.rounds or seat.turns_played + 1)
    if game.format.marks_each_hand:
        return StarPad(sum(stars_earned(state, mine)), played, seat.turns_played, this_round)
    leaver = mine[0] if len(mine) == 1 else seat
    may_leave = game.format.has_opponents and leaver in mine and leaver.playing
    return Scorepad(
        scores(state, mine, hidden),
        played,
        this_round,
        leaving_seat=leaver if may_leave else None,
        leaver=str(leaver) if len(mine) > 1 else "",
    )
