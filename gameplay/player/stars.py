"""All the stars that a child has earned, and what they open."""

from django.db.models import Count

from classroom.looks import CHARACTERS, DICE_COLOURS, Look
from classroom.models import User
from gameplay.engine.learning import STOPS, Knowledge
from gameplay.models import Game, Turn, Visit
from gameplay.models.formats import WITH_CHOSEN_HANDS
from gameplay.models.turns import finished

from .trail import visits_of

STARS_FOR_A_VISIT = 1
DECIDES_THE_STARS = (
    *("status", "points", "best_points", "wrong_answers", "highest_hint"),
    *("mode", "accurate"),
)
LOOKS = sorted((*CHARACTERS.values(), *DICE_COLOURS.values()), key=lambda look: look.stars)


def stars_of(student: User, knowledge: Knowledge) -> int:
    """Those of each hand, one for each finished visit, and those on the map."""
    hands = student.turns.filter(finished(), counted=True, mode__in=WITH_CHOSEN_HANDS)
    alike = hands.values_list(*DECIDES_THE_STARS).annotate(Count("pk"))
    for_hands = sum(
        count * Turn(**dict(zip(DECIDES_THE_STARS, how, strict=True))).stars
        for *how, count in alike
    )
    visits = visits_of(student).exclude(kind=Visit.Kind.HAND_OF_THE_DAY)
    seen_through = visits.filter(seat__game__status=Game.Status.FINISHED).count()
    return for_hands + seen_through * STARS_FOR_A_VISIT + stars_on_the_map(knowledge)


def stars_for_finishing(visit: Visit, game: Game) -> int:
    is_earned = game.status == Game.Status.FINISHED and visit.kind != Visit.Kind.HAND_OF_THE_DAY
    return STARS_FOR_A_VISIT if is_earned else 0


def stars_on_the_map(knowledge: Knowledge) -> int:
    return sum(map(knowledge.stars, STOPS))


def opened_between(stars_before: int, stars: int) -> list[Look]:
    return [look for look in LOOKS if stars_before < look.stars <= stars]
