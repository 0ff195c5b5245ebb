"""All that is kept about one child: the model of them, and what they have earned on the Trail."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, field, replace
from typing import Any, Self

from ..facts import Fact
from .evidence import Evidence
from .habits import Habits
from .memory import MISSED, Family, Memory
from .model import Model
from .pace import Pace
from .ratings import Ratings
from .stops import STOPS, Stop
from .topics import ALL_TOPICS

# Raise this whenever the same answers would give another dump. The app then adds them afresh.
VERSION = 9

# A stubborn fact or two never holds a child back. They keep coming back at later stops.
SHARE_TO_FINISH = 0.9
# Stars are never only inferred: finishing takes right answers to this many of a stop's facts, or
# this many right answers at a stop that has none.
RIGHTS_TO_FINISH = 12
DAYS_FOR_THIRD_STAR, WIDER_DAYS_FOR_THIRD_STAR = 2, 4
# A stop that has hardly been asked is passed over if the child seems to know this much of it.
SHARE_TO_PASS = 0.85
# How often stops are looked at for that. At every answer it would double the cost of adding one.
ANSWERS_BETWEEN_LOOKS = 4
# They go back to it if they miss this many of its facts, and know less than this much of it.
MISSES_TO_GO_BACK, SHARE_TO_GO_BACK = 2, 0.65
FINISHED, ALL_STARS = 2, 3

_STOPS_OF = {topic: [it for it in STOPS if topic in it.topics] for topic in ALL_TOPICS}


@dataclass
class Knowledge(Model):
    # The most stars that each stop has had, by its key.
    earned: dict[str, int] = field(default_factory=dict)
    # The game in which each star was earned, by the stop's key and the star's number: "times_7 2".
    earned_in: dict[str, int] = field(default_factory=dict)
    # The keys of the stops that the child has no need to stay at, whether finished or passed over.
    passed: set[str] = field(default_factory=set)
    # The number of the stop that the child had reached before this model, if any.
    reached: int = 0
    # By a fact's name: the key of the way that the child was last led along to it, and the day.
    ways: dict[str, str] = field(default_factory=dict)
    days_led: dict[str, int] = field(default_factory=dict)

    def add(self, answer: Evidence) -> None:
        topic = answer.topic
        if topic is None:
            return
        super().add(answer._replace(about=topic))
        if answer.hardness is not None or answer.out_of_time:
            return
        if answer.way and isinstance(topic, Fact):
            self.ways[str(topic)], self.days_led[str(topic)] = answer.way, answer.day
        for stop in _STOPS_OF[topic]:
            if answer.right:
                self._give_stars(stop, answer)
            elif stop.key in self.passed and self._must_go_back(stop, answer.day):
                self.passed.remove(stop.key)
        if self.answers % ANSWERS_BETWEEN_LOOKS == 0:
            self._pass_over_known_stops(answer.day)

    def suppose(self, answer: Evidence) -> None:
        """Take in an answer that has not been given yet. It earns no star, and passes no stop."""
        super().add(answer)

    def copy(self) -> Self:
        # A memory never changes, so copies can share them. They are most of a dump.
        others = self.load(replace(self, memories={}).dump())
        return replace(others, memories=dict(self.memories))

    def after(self, answers: Iterable[Evidence]) -> Self:
        """Return a copy that has also taken in these answers."""
        copy = self.copy()
        for answer in answers:
            copy.add(answer)
        return copy

    def keep(self, stars: Mapping[str, int], reached: Stop | None = None) -> None:
        """Keep stars and a place on the Trail that were earned outside the record of answers.

        The stars are given by their stop's key.
        """
        for key, count in stars.items():
            self.earned[key] = max(self.earned.get(key, 0), count)
        self.reached = max(self.reached, reached.number if reached else 0)

    def stars(self, stop: Stop) -> int:
        """Return the child's stars at this stop. A star is never lost.

        The first comes half-way, the second on finishing, and the third once the child has got all
        of the stop right on several days.
        """
        return self.earned.get(stop.key, 0)

    def stars_earned_in(self, game: int) -> int:
        return list(self.earned_in.values()).count(game)

    def was_finished_in(self, stop: Stop, game: int) -> bool:
        return self.earned_in.get(f"{stop.key} {FINISHED}") == game

    def is_finished(self, stop: Stop) -> bool:
        return self.stars(stop) >= FINISHED

    def progress(self, stop: Stop, today: int) -> float:
        """Return how near the stop is to finished, from 0 to 1.

        It never falls below what the child's stars there stand for.
        """
        if self.is_finished(stop):
            return 1
        return max(min(self._progress(stop, today), 0.99), self.stars(stop) / FINISHED)

    def current_stop(self, today: int, moved_to: Stop | None = None, *, held: bool = False) -> Stop:
        """The first stop that the child has neither finished nor passed over, or else the last.

        A child whom a teacher has moved stays at that stop until they know it, and goes on from
        there. `held` keeps them there even so, for use until they have visited it.
        """
        if moved_to and (held or not self._may_leave(moved_to, today)):
            return moved_to
        ahead = STOPS[moved_to.number if moved_to else self.reached :]
        to_do = (it for it in ahead if not (self.is_finished(it) or self._may_leave(it, today)))
        return next(to_do, STOPS[-1])

    def _may_leave(self, stop: Stop, today: int) -> bool:
        if stop.key in self.passed:
            return True
        if self.is_finished(stop):
            return self._share_known(stop, today) >= SHARE_TO_PASS
        asked = sum(bool(self.memory(topic).recent) for topic in stop.topics)
        return asked < RIGHTS_TO_FINISH and self._share_known(stop, today) >= SHARE_TO_PASS

    def _pass_over_known_stops(self, today: int) -> None:
        """Note the stops that the child seems to know already.

        They are remembered so that a child's stop does not change with every answer.
        """
        for stop in STOPS:
            if not (self.is_finished(stop) or stop.key in self.passed):
                if not self._may_leave(stop, today):
                    return
                self.passed.add(stop.key)

    def _must_go_back(self, stop: Stop, today: int) -> bool:
        if stop.topic:
            misses = self.memory(stop.topic).recent.count(MISSED)
        else:
            misses = sum(MISSED in self.memory(fact).recent[-2:] for fact in stop.facts)
        return misses >= MISSES_TO_GO_BACK and self._share_known(stop, today) < SHARE_TO_GO_BACK

    def _give_stars(self, stop: Stop, answer: Evidence) -> None:
        if not stop.is_endless and self._has_earned_another_star(stop, answer.day):
            self.earned[stop.key] = self.stars(stop) + 1
            self.earned_in[f"{stop.key} {self.stars(stop)}"] = answer.game
            if self.is_finished(stop):
                self.passed.add(stop.key)

    def _share_known(self, stop: Stop, today: int) -> float:
        return sum(self.knows(topic, today) for topic in stop.topics) / len(stop.topics)

    def _progress(self, stop: Stop, today: int) -> float:
        if stop.topic:
            shown = min(self.memory(stop.topic).rights / RIGHTS_TO_FINISH, 1)
            return shown if self.knows(stop.topic, today) else shown / 2
        shown = sum(self.memory(fact).just_right for fact in stop.facts) / RIGHTS_TO_FINISH
        return min(shown, self._share_known(stop, today) / SHARE_TO_FINISH)

    def _has_earned_another_star(self, stop: Stop, today: int) -> bool:
        stars = self.stars(stop)
        if stars < FINISHED:
            return self._progress(stop, today) >= (stars + 1) / FINISHED
        days = WIDER_DAYS_FOR_THIRD_STAR if stop.topic else DAYS_FOR_THIRD_STAR
        return (
            stars < ALL_STARS
            and all(self.memory(topic).days_right >= days for topic in stop.topics)
            and all(self.knows(topic, today) for topic in stop.topics)
        )

    def dump(self) -> dict[str, Any]:
        """Return everything as plain JSON, from which `load` makes the same knowledge again."""
        return {
            "ratings": [self.ratings.levels.copy(), self.ratings.doubts.copy()],
            "habits": list(astuple(self.habits)),
            "pace": [self.pace.ratings.levels.copy(), self.pace.ratings.doubts.copy()],
            "seconds_a_key": self.pace.seconds_a_key,
            "memories": {name: list(memory) for name, memory in self.memories.items()},
            "families": {name: list(family) for name, family in self.families.items()},
            "earned": dict(self.earned),
            "earned_in": dict(self.earned_in),
            "ways": dict(self.ways),
            "days_led": dict(self.days_led),
            "passed": sorted(self.passed),
            **{name: getattr(self, name) for name in _PLAIN_FIELDS},
        }

    @classmethod
    def load(cls, dumped: Mapping[str, Any]) -> Self:
        """Reads a dump that was made at this `VERSION`."""
        return cls(
            ratings=Ratings(*map(list, dumped["ratings"])),
            habits=Habits(*dumped["habits"]),
            pace=Pace(Ratings(*map(list, dumped["pace"])), dumped["seconds_a_key"]),
            memories={name: Memory._make(it) for name, it in dumped["memories"].items()},
            families={name: Family._make(it) for name, it in dumped["families"].items()},
            earned=dict(dumped["earned"]),
            earned_in=dict(dumped["earned_in"]),
            ways=dict(dumped["ways"]),
            days_led=dict(dumped["days_led"]),
            passed=set(dumped["passed"]),
            **{name: dumped[name] for name in _PLAIN_FIELDS},
        )


_PLAIN_FIELDS = ("answers", "timed_turn", "day", "reached")
