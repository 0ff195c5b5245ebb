"""The stars that a child has earned, and what they open.

A child's total and a game's ending count with the same functions, so the two always agree.
"""

from dataclasses import dataclass, field
from functools import cache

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
from plumbing.prepared import Blank, PreparedValues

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
    return _of_one_student().count(student=student.pk) + stars_on_the_map(knowledge)


def earned_at(seat: Seat) -> Earned:
    for_play = _at_one_seat().count(seat=seat.pk)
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


class StarsForPlay:
    """Counts all the stars of some seats' games, apart from those on the map.

    Its queries are prepared, because a game's last move is answered with its stars.
    """

    def __init__(self, seats: QuerySet[Seat]) -> None:
        hands = Turn.objects.filter(finished(), seat__in=seats, mode__in=WITH_STARS_FOR_EACH_HAND)
        self._hands = PreparedValues(hands.values_list(*DECIDES_THE_STARS).annotate(Count("pk")))

        is_over = Q(game__status=Game.Status.FINISHED)
        whole_games = seats.filter(is_over, game__mode__in=WITH_STARS_FOR_THE_GAME)
        turns = Turn.objects.filter(seat__in=whole_games, status=Turn.Status.SCORED)
        lost_by_choice = F("points_given_away") + F("points") - F("best_points")
        self._games = PreparedValues(
            turns.values_list("seat").annotate(Count("pk"), Sum("points"), lost=Sum(lost_by_choice))
        )

        is_the_days_hand = Q(kind=Visit.Kind.HAND_OF_THE_DAY)
        seen_through = Visit.objects.filter(~is_the_days_hand, seat__in=seats.filter(is_over))
        self._visits = PreparedValues(seen_through.values_list("pk"))

        # Filtering by visit first saves reading every quick fact that the child was ever asked.
        with_puzzles = Visit.objects.filter(
            Q(stop=STOPS[-1].key) | is_the_days_hand, seat__in=seats
        )
        puzzles = VisitItem.objects.filter(visit__in=with_puzzles, kind__in=PUZZLE_NAMES)
        self._puzzles = PreparedValues(puzzles.values_list("state__stars"))

    def count(self, **blanks: int) -> int:
        for_hands = (
            count * Turn(**dict(zip(DECIDES_THE_STARS, how, strict=True))).stars
            for *how, count in self._hands.values(**blanks)
        )
        for_games = (stars_for_game(*totals) for _seat, *totals in self._games.values(**blanks))
        for_visits = STARS_FOR_A_VISIT * len(self._visits.values(**blanks))
        for_puzzles = (stars for [stars] in self._puzzles.values(**blanks))
        return sum(for_hands) + sum(for_games) + for_visits + sum(for_puzzles)


# These can't be constants, as the formats are not all loaded when this module is imported.
@cache
def _at_one_seat() -> StarsForPlay:
    return StarsForPlay(Seat.objects.filter(pk=Blank("seat")))


@cache
def _of_one_student() -> StarsForPlay:
    return StarsForPlay(Seat.objects.filter(player=Blank("student"), counted=True))
