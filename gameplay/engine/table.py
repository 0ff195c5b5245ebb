"""The state of a game for one to six players. `moves.play` is the only way to change it."""

from dataclasses import dataclass
from enum import StrEnum

from .calls import Call, call_for
from .dice import DiceSet, Hand
from .equation import Number, Step
from .hints import HIGHEST_HINT
from .judging import Answer
from .rules import BOX, ROLLS_IN_A_TURN, Rules

WRONG_ANSWERS_BEFORE_HELP = 3
TRIES_AT_A_SCORE = 2


@dataclass(frozen=True)
class Setup:
    rules: Rules = BOX
    limit: int | None = None
    # Turns for each player.
    rounds: int | None = None
    rolls: int = ROLLS_IN_A_TURN
    hint_cap: int = HIGHEST_HINT
    coach: bool = True
    score_checks: bool = True
    # Where these are given, a player calls a die before rolling it again on its own.
    dice_to_call: DiceSet | None = None


@dataclass(frozen=True)
class Player:
    points: int = 0
    turns: int = 0
    computer: bool = False
    left: bool = False


class Latest(StrEnum):
    """The last thing that happened in a turn."""

    ROLL = "roll"
    ANSWER = "answer"
    HINT = "hint"
    COACH = "coach"
    CLAIM = "claim"
    SUM = "sum"
    # A die was called, rightly or wrongly, and then rolled.
    CALL = "call"
    MISSED_CALL = "miscall"
    # The player typed the same wrong total or sum again. It is not a new attempt, but they need
    # help.
    STUCK = "stuck"


@dataclass(frozen=True)
class TurnState:
    hand: Hand
    rolls: int = 1
    latest: Latest = Latest.ROLL
    # These three are about the dice as they lie, so a roll clears them.
    hint_level: int = 0
    last_answer: Answer | None = None
    no_equation: bool = False
    highest_hint: int = 0
    coached: bool = False
    wrong_answers: int = 0
    # The last wrong sum of the faces.
    last_sum: Number | None = None
    # The die that will roll once it has been called, and the step that the turn's one call asked.
    calling: int | None = None
    called: Step | None = None

    @property
    def needs_it_worked(self) -> bool:
        return self.wrong_answers >= WRONG_ANSWERS_BEFORE_HELP or self.latest is Latest.STUCK


@dataclass(frozen=True)
class ScoreToCheck:
    points: int
    tries: int = 0


@dataclass(frozen=True)
class Table:
    setup: Setup
    players: tuple[Player, ...]
    current: int = 0
    # None until the current player rolls.
    turn: TurnState | None = None
    # The last turn's points, while the current player has still to work them out.
    check: ScoreToCheck | None = None

    def is_out(self, player: Player) -> bool:
        return self.setup.limit is not None and player.points >= self.setup.limit

    def is_in(self, player: Player) -> bool:
        return not player.left and not self.is_out(player)

    def has_turns_left(self, player: Player) -> bool:
        rounds = self.setup.rounds
        return self.is_in(player) and (rounds is None or player.turns < rounds)

    @property
    def rolls_left(self) -> int:
        return self.setup.rolls - (self.turn.rolls if self.turn else 0)

    @property
    def call(self) -> Call | None:
        """What the current player has to call before anything else."""
        turn, dice = self.turn, self.setup.dice_to_call
        if turn is None or turn.calling is None or dice is None:
            return None
        return call_for(turn.hand, turn.calling, dice)

    @property
    def is_decided(self) -> bool:
        still_in = [player for player in self.players if self.is_in(player)]
        return (
            len(still_in) == 1 < len(self.players)
            or all(player.computer for player in still_in)
            or not any(map(self.has_turns_left, still_in))
        )

    @property
    def is_over(self) -> bool:
        return self.check is None and self.is_decided

    @property
    def was_cut_short(self) -> bool:
        """Whether the game ended with turns still to play, and only because players left."""
        nobody_is_out = not any(map(self.is_out, self.players))
        return self.is_over and nobody_is_out and any(map(self.has_turns_left, self.players))

    @property
    def leaders(self) -> list[int]:
        """The seats with the lowest total still in: the winners, once the game is over."""
        still_in = {seat: p.points for seat, p in enumerate(self.players) if self.is_in(p)}
        return [seat for seat, points in still_in.items() if points == min(still_in.values())]
