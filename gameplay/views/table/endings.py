"""What the felt shows when a game is over."""

from dataclasses import dataclass, field

from gameplay.engine.stars import MOST_STARS
from gameplay.models import Game, Seat
from gameplay.models.running import Panel, running
from gameplay.models.state import GameState
from gameplay.names import listed_with_and
from gameplay.player.result import SoloResult, solo_result
from gameplay.player.stars import Earned

from . import scorepad
from .messages import Message
from .phases import DrawnByTheFormat, Felt
from .rematch_offer import RematchOffer, rematch_offer
from .scorepad import Line, PlayedTurn, Score
from .sides import stars_earned


@dataclass(frozen=True)
class Over(Felt):
    """The end of a game.

    It is used as it is if a teacher stopped the game, or the viewer didn't play.
    """

    phase = "over"
    last_turn: PlayedTurn | None
    is_paused: bool = field(default=False, kw_only=True)
    # For each of the viewer's seats.
    earned: list[Earned] = field(default_factory=list, kw_only=True)


@dataclass(frozen=True)
class SoloEnding(Over):
    template = "gameplay/table/_solo_ending.html"
    score: Score
    turns: int
    result: SoloResult
    best_moment: PlayedTurn | None


@dataclass(frozen=True)
class StarsEnding(Over):
    template = "gameplay/table/_stars_ending.html"
    hands: list[int]

    @property
    def stars(self) -> int:
        return sum(self.hands)

    @property
    def most(self) -> int:
        return MOST_STARS * len(self.hands)


@dataclass(frozen=True)
class VersusEnding(Over):
    template = "gameplay/table/_versus_ending.html"
    lines: list[Line]
    rematch: RematchOffer | None
    message: Message | None = field(repr=False)
    was_cut_short: bool

    @property
    def left_you_alone(self) -> bool:
        return self.was_cut_short and any(score.is_you for score in self.winners)

    @property
    def winners(self) -> list[Score]:
        return [line.score for line in self.lines if line.score.won]

    @property
    def winner_names(self) -> str:
        return listed_with_and([score.name for score in self.winners])

    @property
    def had_latecomer(self) -> bool:
        return any(line.start for line in self.lines)


@dataclass(frozen=True)
class OwnEnding(DrawnByTheFormat, Over):
    """What a format shows in place of the usual result."""

    panel: Panel


def ending_for(
    state: GameState, mine: list[Seat], last_turn: PlayedTurn | None, message: Message | None
) -> Over:
    game = state.game
    if panel := running(game).ending(game):
        return OwnEnding(last_turn, panel)
    totals = scorepad.scores(state, mine, hidden=None)
    if game.format.has_opponents:
        lines = scorepad.whole_scorepad(state, totals)
        rematch = rematch_offer(game, mine)
        return VersusEnding(last_turn, lines, rematch, message, state.table.was_cut_short)
    if game.status == Game.Status.STOPPED or last_turn is None:
        return Over(last_turn)
    if game.format.marks_each_hand:
        return StarsEnding(last_turn, stars_earned(state, mine))
    seat = state.seats[0]
    result = solo_result(game, seat, state.coach)
    moment = scorepad.played_turn(state, result.best_turn, mine) if result.best_turn else None
    return SoloEnding(last_turn, totals[0], seat.turns_played, result, moment)
