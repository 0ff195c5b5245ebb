"""The ways that teachers use to reach a fact from easier ones. See docs/learning.md.

>>> from ..equation import Step
>>> from ..faces import Sign
>>> way = ways_to(Step(9, Sign.MULTIPLY, 8))[0]
>>> way.key, [str(led.step) for led in way.steps]
('one_fewer_9', ['10 × 8', '80 − 8'])
"""

from .choosing import best_way, best_way_for_all, way_named, ways_to
from .way import Counters, Crack, LedStep, Method, Picture, Way
from .working import Working

__all__ = [
    "Counters",
    "Crack",
    "LedStep",
    "Method",
    "Picture",
    "Way",
    "Working",
    "best_way",
    "best_way_for_all",
    "way_named",
    "ways_to",
]
