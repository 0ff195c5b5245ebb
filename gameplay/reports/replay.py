"""A turn as it happened: its rolls, hints and attempts in order."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import prefetch_related_objects

from gameplay.engine.judging import Outcome
from gameplay.models import Attempt, Hint, Roll, Turn

from .mistakes import name_mistake

# A child can press Check for ever, so a page shows only the start and the end of such a turn.
MOST_STEPS = 40


@dataclass(frozen=True)
class Event:
    """One of these three is set."""

    roll: Roll | None = None
    hint: Hint | None = None
    attempt: Attempt | None = None

    @property
    def dice(self) -> list[tuple[str, bool]]:
        """Each face after a roll, and whether its die was kept."""
        assert self.roll is not None
        faces, thrown = self.roll.faces.split(), self.roll.thrown
        return [(face, str(die) not in thrown) for die, face in enumerate(faces)]

    @property
    def is_right(self) -> bool:
        assert self.attempt is not None
        return self.attempt.outcome in (Outcome.RIGHT, Outcome.NO_EQUATION)

    @property
    def mistake(self) -> str:
        assert self.attempt is not None
        return name_mistake(self.attempt.slip, self.attempt.missed_sign, self.attempt.step_instead)


@dataclass(frozen=True)
class Replay:
    turn: Turn
    steps: list[Event]
    steps_left_out: int


def replays(turns: Iterable[Turn]) -> list[Replay]:
    """Return a replay of each turn for gameplay/reports/_turn.html, in three queries."""
    turns = list(turns)
    prefetch_related_objects(turns, "rolls", "hints", "attempts")
    return [_replay(turn) for turn in turns]


def _replay(turn: Turn) -> Replay:
    timed = [
        *((roll.created_at, 0, roll.pk, Event(roll=roll)) for roll in turn.rolls.all()),
        *((hint.created_at, 1, hint.pk, Event(hint=hint)) for hint in turn.hints.all()),
        *((tried.created_at, 2, tried.pk, Event(attempt=tried)) for tried in turn.attempts.all()),
    ]
    steps = [step for *_when, step in sorted(timed, key=lambda row: row[:3])]
    left_out = max(0, len(steps) - MOST_STEPS)
    del steps[MOST_STEPS // 2 : MOST_STEPS // 2 + left_out]
    return Replay(turn, steps, left_out)
