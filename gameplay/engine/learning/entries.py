"""What the model needs to know of each topic, worked out once."""

from typing import NamedTuple

from ..facts import Fact
from .ratings import Makeup, makeup_of
from .stops import FIRST_STOP
from .topics import ALL_TOPICS, Topic

KEYS_OF_A_WIDER_STEP = 3


class Entry(NamedTuple):
    name: str
    makeup: Makeup
    is_fact: bool
    # A fact's sign, or a wider topic's own name.
    family: str
    # The number of the first stop that has it.
    stop: int
    # The digits of its answer, and Enter.
    keys: int


def _entry(topic: Topic) -> Entry:
    name, makeup = str(topic), makeup_of(topic)
    stop = FIRST_STOP[topic].number if topic in FIRST_STOP else 0
    if isinstance(topic, Fact):
        return Entry(name, makeup, True, str(topic.sign), stop, len(str(topic.answer)) + 1)
    return Entry(name, makeup, False, name, stop, KEYS_OF_A_WIDER_STEP)


ENTRIES = {topic: _entry(topic) for topic in ALL_TOPICS}
