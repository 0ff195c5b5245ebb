"""A student's games, and their personal bests."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from django.db.models import Count, F, Max, Min, Q, QuerySet

from classroom.models import User
from gameplay.engine.puzzles import PUZZLE_NAMES
from gameplay.engine.trail import OwnTurn
from gameplay.models import FirstAnswer, Game, Seat, Turn, VisitItem
from gameplay.models.formats import WITH_PERSONAL_BESTS

from .figures import ACCURACY, FINISHED, TURN_COUNTS
from .scope import Scope

KINDS_OF_GAME = 2


def games_played(scope: Scope) -> list[dict[str, Any]]:
    """Return a row for each game with a turn, quick fact or puzzle in the scope, newest first.

    Games that were left out of the figures are included.
    """
    not_skipped = Turn.objects.filter(scope.covers()).exclude(status=Turn.Status.SKIPPED)
    with_turns = not_skipped.values("game").annotate(
        **ACCURACY,
        finished=TURN_COUNTS["finished"],
        left_out=Count("pk", filter=Q(counted=False)),
        began=Min("created_at"),
    )
    with_quick_facts = (
        quick_facts_of(scope)
        .values(game=F("seat__game"))
        .annotate(
            quick_facts=Count("pk"),
            quick_facts_right=Count("pk", filter=Q(right=True)),
            with_a_picture=Count("pk", filter=~Q(help="")),
            left_out=Count("pk", filter=Q(counted=False)),
            began=Min("seat__game__created_at"),
        )
    )
    with_puzzles = (
        FirstAnswer.objects.filter(asked=FirstAnswer.Asked.PUZZLE, seat__in=_seats_in(scope))
        .values(game=F("seat__game"))
        .annotate(
            puzzles=Count("pk"),
            left_out=Count("pk", filter=Q(counted=False)),
            began=Min("seat__game__created_at"),
        )
    )
    rows: dict[int, dict[str, Any]] = {}
    for row in (*with_turns, *with_quick_facts, *with_puzzles):
        rows.setdefault(row["game"], {"finished": 0}).update(row)
    return sorted(rows.values(), key=lambda row: (row["began"], row["game"]), reverse=True)


def quick_facts_of(scope: Scope) -> QuerySet[FirstAnswer]:
    """Return the quick facts that were answered in the scope, whether or not they count."""
    return _answered_quick_facts().filter(seat__in=_seats_in(scope))


def _seats_in(scope: Scope) -> QuerySet[Seat]:
    seats = Seat.objects.filter(replace(scope, student=None).covers("game__"))
    return seats.filter(player=scope.student) if scope.student else seats


def hands_with_dots_in(game_id: int) -> set[str]:
    """The faces of the Trail's hands whose dice showed dots or ten-frames."""
    items = VisitItem.objects.filter(visit__seat__game=game_id, supported=True)
    return set(items.filter(kind=OwnTurn.kind).values_list("faces", flat=True))


def quick_facts_in(game_id: int) -> list[FirstAnswer]:
    return list(_answered_quick_facts().filter(seat__game=game_id).order_by("pk"))


def puzzles_in(game_id: int) -> list[VisitItem]:
    items = VisitItem.objects.filter(visit__seat__game=game_id, kind__in=PUZZLE_NAMES)
    return list(items.order_by("number"))


def _answered_quick_facts() -> QuerySet[FirstAnswer]:
    return FirstAnswer.objects.filter(asked=FirstAnswer.Asked.QUICK_FACT)


@dataclass(frozen=True)
class Bests:
    # Answers right first time, one after another.
    streak: int
    zeros: int
    wins: int
    # For the lengths of solo game that they play most: (turns, lowest total).
    lowest_totals: list[tuple[int, int]]
    # For the limits that they play to most: (limit, most turns).
    longest_games: list[tuple[int, int]]

    @property
    def has_any(self) -> bool:
        return any((self.streak, self.zeros, self.wins, self.lowest_totals, self.longest_games))


def solo_seats(student: User) -> QuerySet[Seat]:
    """Return the student's seats in the games that a personal best can come from."""
    return student.seats.filter(
        counted=True,
        left=False,
        game__mode__in=WITH_PERSONAL_BESTS,
        game__status=Game.Status.FINISHED,
    )


def personal_bests(student: User) -> Bests:
    turns = Scope(student=student).turns()
    answers = turns.exclude(accurate=None).order_by("created_at").values_list("accurate", flat=True)
    seats = student.seats.filter(counted=True)
    solo = solo_seats(student)
    by_length = solo.filter(game__limit=None).values_list("turns_played")
    by_limit = solo.filter(game__rounds=None).values_list("game__limit")
    return Bests(
        streak=max((len(list(run)) for right, run in groupby(answers) if right), default=0),
        zeros=turns.filter(FINISHED, points=0).count(),
        wins=seats.filter(won=True).count(),
        lowest_totals=_most_played(by_length.annotate(Min("points"))),
        longest_games=_most_played(by_limit.annotate(longest=Max("turns_played"))),
    )


def _most_played(kinds: QuerySet[Any, Any]) -> list[tuple[int, int]]:
    rows = kinds.annotate(games=Count("pk"), latest=Max("pk")).order_by("-games", "-latest")
    return sorted((kind, best) for kind, best, *_counts in rows[:KINDS_OF_GAME])
