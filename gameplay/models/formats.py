"""What the rest of the app may ask about a way to play. `gameplay/formats/` has the answers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy

from gameplay.engine.rules import ROLLS_IN_A_TURN
from gameplay.engine.table import Setup

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Mode(StrEnum):
    """The stored name of each way to play, for code that starts a game.

    To learn how a game behaves, ask its `format` and don't compare modes.
    """

    SOLO = "solo"
    PRACTICE = "practice"
    VERSUS = "versus"
    TRAIL = "trail"
    CLASS_GAME = "class"
    CHECK = "check"


class Format:
    """Describes a way to play. The defaults here are those of the printed game, played alone."""

    # What is stored in a game's `mode`, and the place in lists of the ways to play.
    mode: str
    place: int
    name: StrOrPromise

    # Its dice are chosen to teach something. So the child types each step of the equation, a hand
    # is marked on its own, and its points stay out of the figures.
    marks_each_hand = False
    # Whether each hand earns stars, or the whole game earns up to three. Both may be false.
    gives_stars_for_each_hand = False
    gives_stars_for_the_game = False
    # Players take turns at a table, so a teacher seats them, and one who is away can be skipped.
    has_opponents = False
    can_be_assigned = True
    # A game needs a `skill`, which says what its hands are for.
    has_a_skill = False
    has_personal_bests = False
    # It is started and resumed from its own page, so no list or "Play again" leads to it.
    has_its_own_way_in = False
    # The whole class plays each hand at once, and a child's game is only the record of it.
    is_led_by_the_teacher = False
    # It is a check: it has questions in place of turns, and pages of its own in place of the
    # table, the Assign form and a session's report.
    gives_a_mark = False
    next_turn_button: StrOrPromise = gettext_lazy("Roll the dice")
    # A template with the styles and scripts that only this format's table needs.
    head = ""

    @property
    def rolls(self) -> int:
        """In a turn, unless `setup_on` allows more. Figures of rolling go by this."""
        return 1 if self.marks_each_hand else ROLLS_IN_A_TURN

    def title(self, skill: str) -> str:
        """Return the title of a game that nobody has named."""
        raise NotImplementedError

    def setup_on(self, dice: str, usual: Setup) -> Setup:
        """Return how the engine plays a game on these dice. `usual` follows the game's options."""
        return usual

    def lays_the_signs(self, dice: str) -> bool:
        """Whether each roll comes with its signs already in the equation."""
        return False

    def limit_that_ends_it(self, rounds: int | None, limit: int | None) -> int | None:
        """Return the points limit that a game uses, given the turns and limit asked for."""
        return limit

    def allows_same_dice(self, skill: str) -> bool:
        return True


FORMATS: dict[str, Format] = {}


def all_formats() -> list[Format]:
    return sorted(FORMATS.values(), key=lambda format: format.place)


def mode_choices() -> list[tuple[str, StrOrPromise]]:
    return [(str(format.mode), format.name) for format in all_formats()]


def assignable_mode_choices() -> list[tuple[str, StrOrPromise]]:
    """Those that the Assign form offers."""
    offered = (it for it in all_formats() if it.can_be_assigned and not it.gives_a_mark)
    return [(str(format.mode), format.name) for format in offered]


@dataclass(frozen=True)
class Modes:
    """The modes whose format `fits`, for use with `mode__in`.

    They are listed only when the query is built, so a constant can hold this before the formats are
    loaded.
    """

    fits: Callable[[Format], bool]

    def __iter__(self) -> Iterator[str]:
        return (str(format.mode) for format in all_formats() if self.fits(format))


WITH_OPPONENTS = Modes(lambda format: format.has_opponents)
MARKED_HAND_BY_HAND = Modes(lambda format: format.marks_each_hand)
WITH_STARS_FOR_EACH_HAND = Modes(lambda format: format.gives_stars_for_each_hand)
WITH_STARS_FOR_THE_GAME = Modes(lambda format: format.gives_stars_for_the_game)
LISTED_AT_HOME = Modes(lambda format: not format.has_its_own_way_in)
LED_BY_THE_TEACHER = Modes(lambda format: format.is_led_by_the_teacher)
WITH_REROLLS = Modes(lambda format: format.rolls > 1)
WITH_PERSONAL_BESTS = Modes(lambda format: format.has_personal_bests)
