"""All that is kept about one child: the model of them, and what they have earned on the Trail."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from .evidence import Evidence
from .memory import Memory
from .model import Family, Model
from .pace import Pace
from .ratings import Ratings
from .stops import STOPS, Stop
from .topics import ALL_TOPICS

# Raise this whenever the same answers would give another dump. The app then adds them afresh.
VERSION = 2

# A stubborn fact or two never holds a child back. They keep coming back at later stops.
SHARE_TO_FINISH = 0.9
# Stars are never only inferred: finishing takes right answers to this many of a stop's facts, or
# this many right answers at a stop that has none.
RIGHTS_TO_FINISH = 8
DAYS_FOR_THIRD_STAR, WIDER_DAYS_FOR_THIRD_STAR = 2, 4
FINISHED, ALL_STARS = 2, 3

_STOPS_OF = {topic: [it for it in STOPS if topic in it.topics] for topic in ALL_TOPICS}


@dataclass
class Knowledge(Model):
    # The most stars that each stop has had, by its key.
    earned: dict[str, int] = field(default_factory=dict)
    # The number of the stop that the child had reached before this model, if any.
    reached: int = 0

    def add(self, answer: Evidence) -> None:
        topic = answer.topic
        if topic is None:
            return
        super().add(answer._replace(about=topic))
        if answer.right:
            for stop in _STOPS_OF[topic]:
                if self._has_earned_another_star(stop, answer.day):
                    self.earned[stop.key] = self.stars(stop) + 1

    def after(self, answers: Iterable[Evidence]) -> Self:
        """A copy that has taken in these answers too."""
        copy = self.load(self.dump())
        for answer in answers:
            copy.add(answer)
        return copy

    def keep(self, stars: Mapping[str, int], reached: Stop | None = None) -> None:
        """Keeps stars that were earned another way, by their stop's key, and the stop reached."""
        for key, count in stars.items():
            self.earned[key] = max(self.earned.get(key, 0), count)
        self.reached = max(self.reached, reached.number if reached else 0)

    def stars(self, stop: Stop) -> int:
        """One at half-way, two on finishing, and three once all of it has lasted. None is lost."""
        return self.earned.get(stop.key, 0)

    def is_finished(self, stop: Stop) -> bool:
        return self.stars(stop) >= FINISHED

    def progress(self, stop: Stop, today: int) -> float:
        """From 0 to 1, which is finished. It never falls below the stars that were earned."""
        if self.is_finished(stop):
            return 1
        return max(min(self._progress(stop, today), 0.99), self.stars(stop) / FINISHED)

    def knows_stop(self, stop: Stop, today: int) -> bool:
        """Whether the child knows enough of it today, from answers or by inference."""
        return self._share_known(stop, today) >= 1

    def current_stop(self, today: int, moved_to: Stop | None = None, *, held: bool = False) -> Stop:
        """The first stop that the child has not finished and does not know, or else the last.

        A child whom a teacher has moved stays at that stop until they know it, and goes on from
        there. `held` keeps them there even so, for use until they have visited it.
        """
        if moved_to and (held or not self.knows_stop(moved_to, today)):
            return moved_to
        ahead = STOPS[moved_to.number if moved_to else self.reached :]
        open_stops = (
            it for it in ahead if not (self.is_finished(it) or self.knows_stop(it, today))
        )
        return next(open_stops, STOPS[-1])

    def _share_known(self, stop: Stop, today: int) -> float:
        needed = round(SHARE_TO_FINISH * len(stop.topics))
        return sum(self.knows(topic, today) for topic in stop.topics) / needed

    def _progress(self, stop: Stop, today: int) -> float:
        if stop.topic:
            shown = min(self.memory(stop.topic).rights / RIGHTS_TO_FINISH, 1)
            return shown if self.knows(stop.topic, today) else shown / 2
        shown = sum(self.memory(fact).just_right for fact in stop.facts) / RIGHTS_TO_FINISH
        return min(shown, self._share_known(stop, today))

    def _has_earned_another_star(self, stop: Stop, today: int) -> bool:
        stars = self.stars(stop)
        if stars < FINISHED:
            return self._progress(stop, today) >= (stars + 1) / FINISHED
        days = WIDER_DAYS_FOR_THIRD_STAR if stop.topic else DAYS_FOR_THIRD_STAR
        return stars < ALL_STARS and all(
            self.memory(topic).days_right >= days and self.knows(topic, today)
            for topic in stop.topics
        )

    def dump(self) -> dict[str, Any]:
        """Everything, as plain JSON. Loading it and going on gives the same as never stopping."""
        return {
            "ratings": [self.ratings.levels.copy(), self.ratings.doubts.copy()],
            "pace": [self.pace.ratings.levels.copy(), self.pace.ratings.doubts.copy()],
            "seconds_a_key": self.pace.seconds_a_key,
            "memories": {name: list(memory) for name, memory in self.memories.items()},
            "families": {name: list(family) for name, family in self.families.items()},
            "earned": dict(self.earned),
            **{name: getattr(self, name) for name in _PLAIN_FIELDS},
        }

    @classmethod
    def load(cls, dumped: Mapping[str, Any]) -> Self:
        """Reads a dump that was made at this `VERSION`."""
        return cls(
            ratings=Ratings(*map(list, dumped["ratings"])),
            pace=Pace(Ratings(*map(list, dumped["pace"])), dumped["seconds_a_key"]),
            memories={name: Memory._make(it) for name, it in dumped["memories"].items()},
            families={name: Family._make(it) for name, it in dumped["families"].items()},
            earned=dict(dumped["earned"]),
            **{name: dumped[name] for name in _PLAIN_FIELDS},
        )


_PLAIN_FIELDS = ("care", "luck", "patchiness", "answers", "timed_turn", "day", "reached")
