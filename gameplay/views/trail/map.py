"""One land of the Trail, as the home page draws it."""

from dataclasses import dataclass
from itertools import pairwise

from gameplay.engine.learning import STOPS, Knowledge, Stop
from gameplay.trail_names import LANDS, Land, land_of, stop_face, stop_name, stops_in

# How far down the map the stops stand by turns, in hundredths. map.css puts them there too.
LOW, HIGH = 62, 38


@dataclass(frozen=True)
class StopOnMap:
    key: str
    face: str
    name: str
    stars: int
    is_here: bool
    is_open: bool


@dataclass(frozen=True)
class TrailMap:
    land: Land
    stops: list[StopOnMap]
    before: Land | None
    after: Land | None
    # The name of the child's own stop, or "" until they are placed.
    here: str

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


def is_open(stop: Stop, here: Stop | None, knowledge: Knowledge) -> bool:
    """A child may go back to any stop that is behind them, or that they have finished."""
    return here is not None and (stop.number <= here.number or knowledge.is_finished(stop))


def trail_map(knowledge: Knowledge, here: Stop | None, land_asked_for: str = "") -> TrailMap:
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
            is_open=is_open(stop, here, knowledge),
        )
        for stop in stops_in(land)
    ]
    return TrailMap(
        land,
        stops,
        before=LANDS[place - 1] if place else None,
        after=LANDS[place + 1] if land is not LANDS[-1] else None,
        here=stop_name(here) if here else "",
    )
