"""One land of the Trail, as the home page draws it."""

from dataclasses import dataclass, replace
from itertools import pairwise

from django.utils.translation import gettext

from classroom.models import User
from gameplay.engine.learning import STOPS, Knowledge, Stop
from gameplay.engine.learning.stops import FIRST_TABLE
from gameplay.player.puzzle_visits import finished_puzzle_visits
from gameplay.trail_names import (
    LANDS,
    Land,
    land_of,
    lands_finished,
    stop_face,
    stop_name,
    stops_in,
)

# The stops alternate between these two heights, in hundredths of the map. map.css uses them too.
LOW, HIGH = 62, 38
PLANETS_ON_THE_MAP = 5


@dataclass(frozen=True)
class StopOnMap:
    key: str
    face: str
    name: str
    # None where there are none to earn.
    stars: int | None
    is_here: bool
    is_reached: bool
    is_open: bool


@dataclass(frozen=True)
class TrailMap:
    land: Land
    stops: list[StopOnMap]
    before: Land | None
    after: Land | None
    # The name of the child's own stop, or "" until they are placed.
    here: str
    is_finished: bool
    # The child's own stop is in a later land.
    is_behind: bool

    @property
    def has_an_open_stop(self) -> bool:
        return any(stop.is_open for stop in self.stops)

    @property
    def path(self) -> str:
        """The dotted line through the stops, in a box of 100 by 100."""
        count = len(self.stops)
        points = [((n + 0.5) * 100 / count, HIGH if n % 2 else LOW) for n in range(-1, count + 1)]
        curves = (
            f"C{(x + next_x) / 2:.1f} {y} {(x + next_x) / 2:.1f} {next_y} {next_x:.1f} {next_y}"
            for (x, y), (next_x, next_y) in pairwise(points)
        )
        return f"M{points[0][0]:.1f} {points[0][1]}{''.join(curves)}"


def is_reached(stop: Stop, here: Stop | None, knowledge: Knowledge) -> bool:
    """Say whether a stop is the child's own, an earlier one, or a finished one."""
    return here is not None and (stop.number <= here.number or knowledge.is_finished(stop))


def is_open(stop: Stop, here: Stop | None, knowledge: Knowledge) -> bool:
    """Say whether a child may visit a stop.

    The first times table opens all of them, as homework and tests don't follow the Trail's order.
    """
    if stop.times_table and is_reached(FIRST_TABLE, here, knowledge):
        return True
    return is_reached(stop, here, knowledge)


def trail_map(
    student: User, knowledge: Knowledge, here: Stop | None, land_asked_for: str = ""
) -> TrailMap:
    own_land = land_of(here or STOPS[0])
    land = next((land for land in LANDS if land.key == land_asked_for), own_land)
    place = LANDS.index(land)
    stops = [
        StopOnMap(
            key=stop.key,
            face=stop_face(stop),
            name=stop_name(stop),
            stars=knowledge.stars(stop),
            is_here=stop is here,
            is_reached=is_reached(stop, here, knowledge),
            is_open=is_open(stop, here, knowledge),
        )
        for stop in stops_in(land)
    ]
    if stops_in(land)[0].is_endless:
        stops = _planets(stops[0], reached=finished_puzzle_visits(student).count() + 1)
    return TrailMap(
        land,
        stops,
        before=LANDS[place - 1] if place else None,
        after=LANDS[place + 1] if land is not LANDS[-1] else None,
        here=stop_name(here) if here else "",
        is_finished=land in lands_finished(knowledge),
        is_behind=place < LANDS.index(own_land),
    )


def _planets(puzzles: StopOnMap, reached: int) -> list[StopOnMap]:
    """Draw the endless stop as a few numbered ones, around the one that the child has reached.

    They have no stars, except that the first keeps any that an earlier release gave there.
    """
    first = max(reached - PLANETS_ON_THE_MAP // 2, 1)
    return [
        replace(
            puzzles,
            face=str(number),
            name=gettext("Planet %(number)s") % {"number": number},
            stars=(puzzles.stars or None) if number == 1 else None,
            is_here=puzzles.is_here and number == reached,
            is_reached=puzzles.is_reached and number <= reached,
            is_open=puzzles.is_open and number <= reached,
        )
        for number in range(first, first + PLANETS_ON_THE_MAP)
    ]
