"""What a child knows, worked out from their first answers. See docs/learning.md.

>>> from ..facts import read_fact
>>> knowledge = Knowledge()
>>> for fact in ("6 × 7", "8 × 9", "7 × 8", "6 × 9", "7 × 9"):
...     knowledge.add(Evidence(read_fact(fact), right=True, day=1, seconds=2.0))
>>> estimate = knowledge.estimate(read_fact("3 × 4"), today=1)
>>> estimate.status.value, estimate.asked
('by_heart', False)
"""

from .estimates import Counts, Estimate, Status
from .evidence import Evidence
from .knowledge import VERSION, Knowledge
from .needs import Need, missed_families, often_missed, slow_families
from .pace import LOOKED_AWAY_SECONDS
from .stops import FIRST_STOP, STOP_BY_KEY, STOPS, Stop
from .topics import Topic, Wider, topic_of

__all__ = [
    "FIRST_STOP",
    "LOOKED_AWAY_SECONDS",
    "STOPS",
    "STOP_BY_KEY",
    "VERSION",
    "Counts",
    "Estimate",
    "Evidence",
    "Knowledge",
    "Need",
    "Status",
    "Stop",
    "Topic",
    "Wider",
    "missed_families",
    "often_missed",
    "slow_families",
    "topic_of",
]
