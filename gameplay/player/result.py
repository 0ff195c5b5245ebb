"""How a finished solo game compares with good play, and with the player's other games."""

from dataclasses import dataclass

from django.db.models import Max, Min

from gameplay.engine.coach import Coach
from gameplay.engine.dice import Hand
from gameplay.models import Game, Roll, Seat, Turn
from gameplay.reports.history import solo_seats
from plumbing.prepared import Blank, Prepared, PreparedValues

# Prepared, because a game's last move is answered with its result.
_SCORED_TURNS = Prepared(
    Turn.objects.filter(seat=Blank("seat"), status=Turn.Status.SCORED).order_by("number")
)
_FIRST_ROLLS = PreparedValues(
    Roll.objects.filter(
        turn__seat=Blank("seat"), turn__status=Turn.Status.SCORED, number=1
    ).values_list("faces")
)


@dataclass(frozen=True)
class Record:
    """A personal best: the lowest total for this many turns, or the most turns to this limit."""

    best: int
    is_new: bool


@dataclass(frozen=True)
class SoloResult:
    # The points that the best choices lead to on average, from each turn's first roll.
    expected: int
    best_turn: Turn | None
    record: Record | None


def solo_result(game: Game, seat: Seat, coach: Coach) -> SoloResult:
    turns = _SCORED_TURNS.all(seat=seat.pk)
    rolls_left = game.format.rolls - 1
    expected = sum(
        float(coach.advise(Hand.parse(faces), rolls_left).expected)
        for [faces] in _FIRST_ROLLS.values(seat=seat.pk)
    )
    return SoloResult(
        expected=round(expected),
        best_turn=min(turns, key=_least_to_be_proud_of, default=None),
        record=_record(game, seat),
    )


def _least_to_be_proud_of(turn: Turn) -> tuple[bool, int, int, int]:
    return not turn.is_best, turn.points or 0, turn.highest_hint, turn.wrong_answers


def _record(game: Game, seat: Seat) -> Record | None:
    """Return the player's best in games like this one, or None if this is their first."""
    if not (seat.counted and seat.player and game.format.has_personal_bests):
        return None
    others = solo_seats(seat.player).exclude(pk=seat.pk)
    if game.limit is None:
        alike = others.filter(game__limit=None, turns_played=seat.turns_played)
        lowest = alike.aggregate(best=Min("points"))["best"]
        return None if lowest is None else Record(min(lowest, seat.points), seat.points < lowest)
    if game.rounds is not None:
        return None
    alike = others.filter(game__rounds=None, game__limit=game.limit)
    most, turns = alike.aggregate(best=Max("turns_played"))["best"], seat.turns_played
    return None if most is None else Record(max(most, turns), turns > most)
