"""Drawing a way to a fact: its cracked die, its steps, its sentences and its pictures."""

from typing import NamedTuple

from django import template
from django.utils.translation import gettext

from gameplay.engine.diagnosis import diagnose_step
from gameplay.engine.equation import Step
from gameplay.engine.ways import LedStep, Way
from gameplay.models.turns import stored_number
from gameplay.views.table.messages import what_went_wrong
from gameplay.views.trail.way_pictures import draw
from gameplay.way_names import way_name

register = template.Library()
register.filter("drawn", draw)
register.filter(way_name)

# In tenths of an em, as css/ways.css lays them out: the middles of the fact's two numbers, the
# middle of the first part, and from one part to the next.
LEFT_DIE, RIGHT_DIE, FIRST_PART, EACH_PART = 11, 61, 8, 28


class Branches(NamedTuple):
    side: str
    # An SVG path from the cracked die to each of its parts.
    path: str


@register.filter
def branches(way: Way) -> Branches | None:
    if way.crack is None:
        return None
    parts = range(len(way.crack.parts))
    if way.crack.die == way.fact.left:
        side, die, first = "left", LEFT_DIE, FIRST_PART
    else:
        side, die, first = "right", RIGHT_DIE, RIGHT_DIE - EACH_PART * parts[-1] // 2
    return Branches(side, "".join(f"M{die} 1L{first + EACH_PART * part} 9" for part in parts))


@register.filter
def sentence(led: LedStep, way: Way) -> str:
    return gettext(led.says) % way.numbers


@register.filter
def slip(step: Step, typed: str) -> str:
    """Name the slip that would give this wrong answer, if one would."""
    diagnosis = diagnose_step(step, stored_number(typed))
    return what_went_wrong(step, diagnosis) if diagnosis else ""
