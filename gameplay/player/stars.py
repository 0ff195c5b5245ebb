"""The stars that a child has earned, and what they open.

A child's total and a game's ending count with the same functions, so the two always agree.
"""

from dataclasses import dataclass, field

from django.db.models import Count, F, Q, QuerySet, Sum

from classroom.looks import CHARACTERS, DICE_COLOURS, Look
from classroom.models import User
from gameplay.engine.learning import STOPS, Knowledge
from gameplay.engine.puzzles import PUZZLE_NAMES
from gameplay.engine.stars import stars_for_game
from gameplay.models import Game, Seat, Turn, Visit, VisitItem
from gameplay.models.formats import WITH_STARS_FOR_EACH_HAND, WITH_STARS_FOR_THE_GAME
from gameplay.models.turns import finished
from gameplay.reports.learning import knowledge_of
from gameplay.trail_names import Land, lands_finished, stops_in

STARS_FOR_A_VISIT = 1
DECIDES_THE_STARS = (
    *("status", "points", "best_points", "wrong_answers", "highest_hint"),
    *("mode", "accurate"),
)
LOOKS = sorted((*CHARACTERS.values(), *DICE_COLOURS.values()), key=lambda look: look.stars)


@dataclass(frozen=True)
class Earned:
    """What one game added to a player's home."""

    player: str
    for_play: int
    # An answer in any game can earn a star at a stop of the Trail.
    on_the_map: int = 0
    opened: list[Look] = field(default_factory=list)
    lands_finished: list[Land] = field(default_factory=list)

    @property
    def total(self) -> int:
        return self.for_play + self.on_the_map


def stars_of(student: User, knowledge: Knowledge) -> int:
    return stars_for_play(student.seats.filter(counted=True)) + stars_on_the_map(knowledge)


def earned_at(seat: Seat) -> Earned:
    for_play = stars_for_play(Seat.objects.filter(pk=seat.pk))
    if not (seat.counted and seat.player):
        return Earned(str(seat), for_play)
    knowledge = knowledge_of(seat.player)
    on_the_map = knowledge.stars_earned_in(seat.pk)
    if not for_play + on_the_map:
        return Earned(str(seat), 0)
    in_all = stars_of(seat.player, knowledge)
    opened = [look for look in LOOKS if in_all - for_play - on_the_map < look.stars <= in_all]
    lands = [
        land
        for land in lands_finished(knowledge)
        if any(knowledge.was_finished_in(stop, seat.pk) for stop in stops_in(land))
    ]
    return Earned(str(seat), for_play, on_the_map, opened, lands)


def stars_on_the_map(knowledge: Knowledge) -> int:
    return sum(map(knowledge.stars, STOPS))


def stars_for_play(seats: QuerySet[Seat]) -> int:
    """All the stars of these seats' games, apart from those on the map."""
    return _for_hands(seats) + _for_whole_games(seats) + _for_visits(seats) + _for_puzzles(seats)


def _for_hands(seats: QuerySet[Seat]) -> int:
    hands = Turn.objects.filter(finished(), seat__in=seats, mode__in=WITH_STARS_FOR_EACH_HAND)
    alike = hands.values_list(*DECIDES_THE_STARS).annotate(Count("pk"))
    return sum(
        count * Turn(**dict(zip(DECIDES_THE_STARS, how, strict=True))).stars
        for *how, count in alike
    )


def _for_whole_games(seats: QuerySet[Seat]) -> int:
    seats = seats.filter(game__mode__in=WITH_STARS_FOR_THE_GAME, game__status=Game.Status.FINISHED)
    turns = Turn.objects.filter(seat__in=seats, status=Turn.Status.SCORED)
    lost_by_choice = F("points_given_away") + F("points") - F("best_points")
    games = turns.values_list("seat").annotate(Count("pk"), Sum("points"), lost=Sum(lost_by_choice))
    return sum(stars_for_game(count, points, lost) for _seat, count, points, lost in games)


def _for_visits(seats: QuerySet[Seat]) -> int:
    seen_through = Q(seat__game__status=Game.Status.FINISHED) & ~Q(kind=Visit.Kind.HAND_OF_THE_DAY)
    return STARS_FOR_A_VISIT * Visit.objects.filter(seen_through, seat__in=seats).count()


def _for_puzzles(seats: QuerySet[Seat]) -> int:
    # Filtering by visit first saves reading every quick fact that the child was ever asked.
    visits = Q(stop=STOPS[-1].key) | Q(kind=Visit.Kind.HAND_OF_THE_DAY)
    with_puzzles = Visit.objects.filter(visits, seat__in=seats)
    puzzles = VisitItem.objects.filter(visit__in=with_puzzles, kind__in=PUZZLE_NAMES)
    return sum(puzzles.values_list("state__stars", flat=True))
