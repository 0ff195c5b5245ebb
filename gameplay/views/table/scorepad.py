"""Scores and finished turns, as one viewer may see them."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from gameplay.engine.dice import DICE, Hand
from gameplay.engine.equation import Equation
from gameplay.models import Seat, Turn
from gameplay.models.state import GameState
from gameplay.names import left_to_right

from .messages import written_zero_note

NEAR_THE_LIMIT = 0.7


@dataclass(frozen=True)
class Score:
    name: str
    picture: str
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
    # Only for the viewer's own turns.
    best_points: int | None = None
    best_equation: str = ""
    # Only in a game that keeps no total.
    stars: int = 0

    @property
    def is_best(self) -> bool:
        return bool(self.best_equation) and self.points == self.best_points

    @property
    def note(self) -> str:
        """The note about ÷ 0, if the play or the better one beside it divides by zero."""
        shown = (self.equation, "" if self.is_best else self.best_equation)
        return next(filter(None, map(written_zero_note, shown)), "")

    @property
    def best_leaves_dice(self) -> bool:
        return len(self.best_equation.split()) < DICE

    @property
    def summary(self) -> str:
        if self.skipped:
            what = pgettext("a turn", "skipped")
        elif not self.equation:
            what = _("no equation")
        elif self.left_over:
            one, other = self.left_over.split()
            parts = {"equation": left_to_right(self.equation), "one": one, "other": other}
            what = _("%(equation)s, left %(one)s and %(other)s") % parts
        else:
            what = left_to_right(self.equation)
        who = _("You") if self.is_you else self.name
        return f"{who}: {what}"


def played_turn(state: GameState, turn: Turn, mine: list[Seat], hide: bool = False) -> PlayedTurn:
    game, seat, rules = state.game, state.seat_of(turn), state.game.rule_set
    equation = Equation.parse(turn.equation, rules) if turn.equation else None
    best = Equation.parse(turn.best_equation, rules) if turn.best_equation else None
    left_over = Hand.parse(turn.faces).left_over(equation.faces if equation else ())
    own = seat in mine and not hide
    return PlayedTurn(
        name=str(seat),
        is_you=mine == [seat],
        faces=turn.faces,
        equation=equation.shown(rules) if equation else "",
        left_over=" ".join(map(str, left_over)),
        skipped=turn.status == Turn.Status.SKIPPED,
        points=None if hide else turn.points,
        value="" if hide else turn.typed_value,
        best_points=turn.best_points if own else None,
        best_equation=best.shown(rules) if best and own else "",
        stars=turn.stars if game.format.marks_each_hand else 0,
    )


def last_turns(state: GameState, mine: list[Seat], hidden: Turn | None) -> list[PlayedTurn]:
    return [played_turn(state, turn, mine, hide=turn is hidden) for turn in state.played_turns]


def scores(state: GameState, mine: list[Seat], hidden: Turn | None) -> list[Score]:
    game, limit = state.game, state.game.limit

    def score(seat: Seat) -> Score:
        unseen = (hidden.points or 0) if hidden and hidden.seat_id == seat.pk else 0
        points = seat.points - unseen
        return Score(
            name=str(seat),
            picture=seat.picture,
            points=points,
            is_you=mine == [seat],
            is_current=seat.position == game.current and not game.is_over,
            is_out=limit is not None and points >= limit,
            is_near_limit=limit is not None and points >= limit * NEAR_THE_LIMIT,
            left=seat.left,
            won=seat.won,
        )

    return [score(seat) for seat in _on_the_scorepad(state)]


def _on_the_scorepad(state: GameState) -> list[Seat]:
    """Return the seats to show. Someone who left before their first turn is left out."""
    return [seat for seat in state.seats if seat.turns_played or not seat.left] or state.seats


@dataclass(frozen=True)
class Line:
    score: Score
    # The points that a latecomer started with.
    start: int
    rounds: list[int | None]


def whole_scorepad(state: GameState, totals: list[Score]) -> list[Line]:
    """A line for each of the `scores`, with its points in every round."""
    played = state.game.turns.exclude(points=None).values_list("seat", "number", "points")
    points_in = {(seat_id, number): points for seat_id, number, points in played}
    numbers = range(1, max((number for _seat, number in points_in), default=0) + 1)
    lines = []
    for seat, score in zip(_on_the_scorepad(state), totals, strict=True):
        rounds = [points_in.get((seat.pk, number)) for number in numbers]
        lines.append(Line(score, score.points - sum(filter(None, rounds)), rounds))
    return lines
