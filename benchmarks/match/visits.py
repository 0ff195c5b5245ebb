"""A simulated child's first visits to a stop."""

from typing import NamedTuple

from benchmarks.learners.children import Child
from benchmarks.learners.playing import Playing
from gameplay.engine.learning import Stop

VISITS_TO_BE_PLACED, MOST_VISITS = 2, 12


class Stay(NamedTuple):
    # For each visit: the steps that took thought with no die showing the answer, and its length.
    steps: list[int]
    seconds: list[int]
    # Until each of the stop's facts had been asked, or was counted as known without asking.
    visits_to_cover: int


def play_at(stop: Stop, seed: str, stops_ahead: int) -> Stay:
    """Two visits place the child first. Their schooling is this many stops further on: at 0 they
    know about half of the stop, and at 3 nearly all of it."""
    playing = Playing(Child(stop.number + stops_ahead, 1, seed))
    for _ in range(VISITS_TO_BE_PLACED):
        playing.visit()
    steps: list[int] = []
    seconds: list[int] = []
    while len(steps) < MOST_VISITS:
        before, began = playing.steps_of_thought, playing.usual_seconds
        playing.visit(stop)
        steps.append(playing.steps_of_thought - before)
        seconds.append(playing.usual_seconds - began)
        estimates = (playing.knowledge.estimate(it, playing.child.today) for it in stop.facts)
        if all(it.asked or it.is_known for it in estimates):
            break
    return Stay(steps, seconds, len(steps))
