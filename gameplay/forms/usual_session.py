"""What a new session starts from, before the teacher changes anything."""

from gameplay.engine.dice import CLASSIC, STARTER
from gameplay.engine.focus import WEAK_SPOTS
from gameplay.engine.hints import HIGHEST_HINT
from gameplay.models import ClassSettings

USUAL_TURNS, TURNS_FOR_THE_YOUNGEST = 10, 6


def usual_session(settings: ClassSettings) -> dict[str, str | int]:
    """Return values by field name. The dice suit the class's year, unless it has picked its own."""
    year = settings.school_year
    has_its_own_dice = settings.dice != str(CLASSIC)
    return {
        "dice": str(year.dice) if year and not has_its_own_dice else settings.dice,
        "rules": settings.rules,
        "skill": WEAK_SPOTS,
        "rounds": TURNS_FOR_THE_YOUNGEST if year and year.dice == STARTER else USUAL_TURNS,
        "hint_cap": HIGHEST_HINT,
    }
