"""Where a player's points in one game came from."""

from dataclasses import dataclass

from django.db.models import Q

from gameplay.engine.dice import Hand
from gameplay.engine.equation import Equation
from gameplay.engine.judging import is_right
from gameplay.engine.rules import Rules
from gameplay.engine.typed import write_number
from gameplay.models import Game, Seat, Turn, Visit, VisitItem
from gameplay.models.turns import finished

from .stars import earned_at

# A roll choice that costs less than this on average is as good as the best.
SMALL_LOSS = 0.5


@dataclass(frozen=True)
class ReviewedTurn:
    turn: Turn
    rules: Rules

    def _left_over(self, equation: str) -> str:
        laid = Equation.parse(equation, self.rules).faces
        return " ".join(map(str, Hand.parse(self.turn.faces).left_over(laid)))

    @property
    def equation(self) -> str:
        return Equation.parse(self.turn.equation, self.rules).shown(self.rules)

    @property
    def best_equation(self) -> str:
        return Equation.parse(self.turn.best_equation, self.rules).shown(self.rules)

    @property
    def left_over(self) -> str:
        return self._left_over(self.turn.equation)

    @property
    def right_value(self) -> str:
        """The equation's correct value as text, or "" if it has none."""
        equation = Equation.parse(self.turn.equation, self.rules)
        has_one = is_right(equation, equation.value, self.rules)
        return write_number(equation.value) if has_one else ""

    @property
    def best_value(self) -> int:
        return int(Equation.parse(self.turn.best_equation, self.rules).value)

    @property
    def best_left_over(self) -> str:
        return self._left_over(self.turn.best_equation)

    @property
    def had_a_better_equation(self) -> bool:
        return bool(self.turn.best_equation) and not self.turn.is_best

    @property
    def lost_by_rolling(self) -> int:
        """Return the points that better choices of what to roll would save, on average.

        A poor choice can still land well, so this is never more than the last dice forced.
        """
        return min(int(self.turn.points_given_away + SMALL_LOSS), self.turn.best_points or 0)


@dataclass(frozen=True)
class Review:
    seat: Seat
    rows: list[ReviewedTurn]
    # Only a visit to the Trail has these.
    quick_facts: list[VisitItem]

    @property
    def turns(self) -> list[Turn]:
        return [row.turn for row in self.rows]

    @property
    def stars(self) -> int:
        return earned_at(self.seat).total

    @property
    def facts_right(self) -> list[VisitItem]:
        return [item for item in self.quick_facts if item.right]

    @property
    def facts_missed(self) -> list[VisitItem]:
        """The quick facts that were missed, each listed once."""
        return list({item.faces: item for item in self.quick_facts if not item.right}.values())

    @property
    def forced(self) -> int:
        """The points that even the best equations would have scored on the last dice."""
        return sum(turn.best_points or 0 for turn in self.turns)

    @property
    def could_have_saved(self) -> int:
        scored = (turn for turn in self.turns if turn.status == Turn.Status.SCORED)
        return sum((turn.points or 0) - (turn.best_points or 0) for turn in scored)

    @property
    def while_away(self) -> int:
        """The points of skipped turns, and those that a latecomer started with."""
        return self.seat.points - self.forced - self.could_have_saved


def review_of(game: Game, seats: list[Seat]) -> list[Review]:
    ended = finished() | Q(status=Turn.Status.SKIPPED)
    turns = list(game.turns.filter(ended, seat__in=seats).order_by("number"))
    rows = [ReviewedTurn(turn, game.rule_set) for turn in turns]
    visit = Visit.objects.filter(seat__in=seats).first()
    answered = visit.items.filter(answered_at__isnull=False).order_by("number") if visit else []
    quick_facts = [item for item in answered if item.is_quick_fact]
    return [
        Review(seat, [row for row in rows if row.turn.seat_id == seat.pk], quick_facts)
        for seat in seats
    ]
