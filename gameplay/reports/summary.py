"""The few figures about a child that are kept, so that a whole school can be read at once."""

from typing import NamedTuple

from gameplay.engine.learning import Knowledge, often_missed

# Accuracy and gains cover this many days, today included, unless a teacher asks for others.
RECENT_DAYS = 28


class Summary(NamedTuple):
    known: int
    learnt_lately: int
    # Facts as they are written, the worst first.
    often_missed: list[str]
    # Of their last answer, as `date.toordinal()`. It is 0 if there is none.
    last_day: int


def summarise(knowledge: Knowledge, today: int) -> Summary:
    return Summary(
        known=knowledge.counts(today).known,
        learnt_lately=len(knowledge.learnt_since(today - RECENT_DAYS + 1, today)),
        often_missed=[str(fact) for fact in often_missed(knowledge, today)],
        last_day=knowledge.day,
    )
