"""What the Trail's stops and lands are called, and how they are drawn."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext, gettext_lazy

from gameplay.engine.bot import Level
from gameplay.engine.learning import STOP_BY_KEY, STOPS, Knowledge, Stop
from gameplay.engine.trail.stop_dice import DICE_AT, StopDice
from gameplay.models import Visit
from gameplay.models.robots import Robot

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# What stands on each stop's die, and its name. A times table's are made from its number.
_STOPS = {
    "add_within_10": ("3+4", gettext_lazy("Adding up to 10")),
    "subtract_within_10": ("7−2", gettext_lazy("Taking away from 10 or less")),
    "add_over_10": ("8+5", gettext_lazy("Adding past 10")),
    "subtract_over_10": ("13−6", gettext_lazy("Taking away from more than 10")),
    "zero_and_one": ("0 1", gettext_lazy("The rules of 0 and 1")),
    "brackets": ("( )", gettext_lazy("Brackets first")),
    "two_digit_adding": ("47+", gettext_lazy("Adding and taking away big numbers")),
    "two_digit_times": ("23×", gettext_lazy("Multiplying and dividing big numbers")),
    "tricky": ("?!", gettext_lazy("Puzzles")),
}


def stop_name(stop: Stop) -> str:
    if stop.times_table:
        return gettext("The %(number)s times table") % {"number": stop.times_table}
    return str(_STOPS[stop.key][1])


def visit_name(visit: Visit) -> str:
    if visit.kind == Visit.Kind.PLACING:
        return gettext("Finding their place")
    if visit.kind == Visit.Kind.HAND_OF_THE_DAY:
        return gettext("Hand of the day")
    return stop_name(STOP_BY_KEY[visit.stop])


def match_name(visit: Visit) -> str:
    """What the child is told that a visit is about. A first visit has no name."""
    return "" if visit.kind == Visit.Kind.PLACING else visit_name(visit)


def stop_dice_name(stop_dice: StopDice) -> str:
    sets = DICE_AT[stop_dice.stop]
    parts = {"stop": stop_name(stop_dice.stop), "number": sets.index(stop_dice) + 1}
    if len(sets) == 1:
        return gettext("Trail: %(stop)s") % parts
    return gettext("Trail: %(stop)s, set %(number)s") % parts


def stop_face(stop: Stop) -> str:
    return f"×{stop.times_table}" if stop.times_table else _STOPS[stop.key][0]


@dataclass(frozen=True)
class Land:
    """A stretch of the Trail that fits one map."""

    key: str
    name: "StrOrPromise"
    first_stop: str
    scenery: tuple[str, ...]


LANDS = (
    Land(
        "meadow",
        gettext_lazy("Counting Meadow"),
        "add_within_10",
        ("rainbow", "cloud", "tulip", "sunflower"),
    ),
    Land(
        "woods",
        gettext_lazy("Times Table Woods"),
        "times_2",
        ("snow-capped-mountain", "evergreen-tree", "mushroom", "tent"),
    ),
    Land(
        "bay",
        gettext_lazy("Bracket Bay"),
        "zero_and_one",
        ("desert-island", "cloud", "sailboat", "palm-tree"),
    ),
    Land(
        "peak",
        gettext_lazy("Comet Peak"),
        "times_11",
        ("comet", "cloud", "cactus", "volcano"),
    ),
    Land(
        "planets",
        gettext_lazy("Puzzle Planets"),
        "tricky",
        ("ringed-planet", "crescent-moon", "comet", "gem-stone"),
    ),
)


def land_of(stop: Stop) -> Land:
    return [land for land in LANDS if STOP_BY_KEY[land.first_stop].number <= stop.number][-1]


def stops_in(land: Land) -> list[Stop]:
    return [stop for stop in STOPS if land_of(stop) is land]


def lands_finished(knowledge: Knowledge) -> list[Land]:
    """Return the lands whose every stop is finished. Passing over a stop is not finishing it."""
    return [
        land
        for land in LANDS
        if all(knowledge.is_finished(stop) and not stop.is_endless for stop in stops_in(land))
    ]


def robot_of(visit: Visit) -> Robot:
    """Each stop has its own robot. A first visit meets the first stop's."""
    stop = STOP_BY_KEY[visit.stop] if visit.kind == Visit.Kind.STOP else STOPS[0]
    looks = list(Level)
    return Robot(looks[min(LANDS.index(land_of(stop)), len(looks) - 1)], stop.number)
