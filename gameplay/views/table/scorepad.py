"""Scores and finished turns, as one viewer may see them."""

from dataclasses import dataclass
from itertools import zip_longest

from django.utils.translation import gettext as _

from gameplay.engine.dice import Hand
from gameplay.engine.equation import Equation
from gameplay.engine.rules import Rules
from gameplay.models import Seat, Turn
from gameplay.models.state import GameState

from .messages import zero_note

NEAR_THE_LIMIT = 0.7


@dataclass(frozen=True)
class Score:
    name: str
    points: int
    is_you: bool
    is_current: bool
    is_out: bool
    is_near_limit: bool
    left: bool
    won: bool


@dataclass(frozen=True)
class PlayedTurn:
    name: str
    is_you: bool
    faces: str
    equation: str
    left_over: str
    skipped: bool
    # None while the viewer has to work them out.
    points: int | None = None
    value: str = ""
    note: str = ""
    # Only for the viewer's own turns.
    best_points: int | None = None
    best_equation: str = ""

    @property
    def is_best(self) -> bool:
        return bool(self.best_equation) and self.points == self.best_points

    @property
    def summary(self) -> str:
        if self.skipped:
            what = _("skipped")
        elif not self.equation:
            what = _("no equation")
        elif self.left_over:
            left = _(" and ").join(self.left_over.split())
            what = _("%(equation)s, left %(dice)s") % {"equation": self.equation, "dice": left}
        else:
            what = self.equation
        return f"{_('You') if self.is_you else self.name}: {what}"


def played_turn(turn: Turn, seat: Seat, rules: Rules, mine: list[Seat], hide: bool) -> PlayedTurn:
    equation = Equation.parse(turn.equation, rules) if turn.equation else None
    left_over = Hand.parse(turn.faces).left_over(equation.faces if equation else ())
    own = seat in mine and not hide
    return PlayedTurn(
        name=str(seat),
        is_you=mine == [seat],
        faces=turn.faces,
        equation=turn.equation,
        left_over=" ".join(map(str, left_over)),
        skipped=turn.status == Turn.Status.SKIPPED,
        points=None if hide else turn.points,
        value="" if hide else turn.typed_value,
        note=zero_note(equation),
        best_points=turn.best_points if own else None,
        best_equation=turn.best_equation if own else "",
    )


def last_turns(state: GameState, mine: list[Seat], hidden: Turn | None) -> list[PlayedTurn]:
    rules = state.game.rule_set
    return [
        played_turn(turn, state.seat_of(turn), rules, mine, hide=turn is hidden)
        for turn in state.played_turns
    ]


def scores(state: GameState, mine: list[Seat], hidden: Turn | None) -> list[Score]:
    game, limit = state.game, state.game.limit

    def score(seat: Seat) -> Score:
        unseen = (hidden.points or 0) if hidden and hidden.seat_id == seat.pk else 0
        points = seat.points - unseen
        return Score(
            name=str(seat),
            points=points,
            is_you=mine == [seat],
            is_current=seat.position == game.current and not game.is_over,
            is_out=limit is not None and points >= limit,
            is_near_limit=limit is not None and points >= limit * NEAR_THE_LIMIT,
            left=seat.left,
            won=seat.won,
        )

    return [score(seat) for seat in state.seats]


def rounds(state: GameState) -> list[tuple[int | None, ...]]:
    """The whole scorepad: a row of points for each round, a column for each seat."""
    columns: dict[int, list[int | None]] = {seat.pk: [] for seat in state.seats}
    played = state.game.turns.exclude(points=None).order_by("number")
    for seat_id, number, points in played.values_list("seat", "number", "points"):
        column = columns[seat_id]
        column += [*[None] * (number - 1 - len(column)), points]
    return list(zip_longest(*columns.values()))
