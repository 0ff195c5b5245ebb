"""Simulated children, whose minds the model cannot see and does not share.

The model holds that a fact is either known or not. Here each fact has a strength, which practice
builds and time wears down. A child who fails to recall a fact counts, works it out from another or
guesses, and each of those has its own accuracy and takes its own time. Children differ in care and
in typing, and have good days and bad. The numbers are guesses, fixed before the model was written.
"""

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from gameplay.engine import Equation, Hand, Rules, Sign
from gameplay.engine.aims import has_a_tempting_play
from gameplay.engine.equation import Step
from gameplay.engine.facts import ALL_FACTS, Fact, fact_in
from gameplay.engine.learning.stops import FIRST_STOP, STOPS
from gameplay.engine.learning.topics import Topic, Wider, parts_of, topic_of
from gameplay.engine.solver import plays

# A fact of strength 1 is recalled half the time.
STRONG, WEAK, STRONGEST = (1.9, 3.0), (0.0, 0.6), 3.0
# What an answer adds to a fact's strength.
FIRST_OF_THE_DAY, CRAMMED = 0.4, 0.15
# The days in which strength falls to a third: when new, at most, and their growth on a recall.
NEW_LASTS, OLD_LASTS, GROWTH = 25, 1500, 2.0
# The chance of a right answer that is not recalled.
EACH_COUNT, GUESSED, FROM_PRODUCT, FROM_PICTURE = 0.8, 0.12, 0.5, 0.8
# An answer that was just seen is repeated with this chance, which fades with each step since.
ECHO, ECHO_FADES = 0.8, 0.9
FINDS_THE_BEST, SEES_PAST_THE_OBVIOUS, READS_BRACKETS_BY_LUCK = 0.8, 0.35, 0.6
LOOKS_AWAY = 0.03
# A child truly knows what they would get right this often, but for slips.
TRULY_KNOWN = 0.85


class Reply(NamedTuple):
    right: bool
    seconds: float


@dataclass
class Trace:
    strength: float
    lasts: float
    # How readily this child learns this fact.
    ease: float
    seen_day: int = 1
    seen_step: int = -1000


class Child:
    """`place` is the stop that their schooling has reached: they know about half of it, most of
    what is before it, and little beyond. `pace` is how quickly they learn. At a pace of 0 they
    neither learn nor forget."""

    def __init__(self, place: int, pace: float, seed: str) -> None:
        self.place, self.pace, self.seed = place, pace, seed
        self.chance = Random(seed)
        self.carelessness = self.chance.uniform(0.02, 0.07)
        self.seconds_a_key = self.chance.uniform(0.2, 0.9)
        # No school teaches exactly in the Trail's order.
        self.leanings = [self.chance.gauss(0, 0.5) for _ in STOPS]
        self.traces: dict[Hashable, Trace] = {}
        self.today, self.steps_worked, self.slips_today = 1, 0, self.carelessness

    def wait(self, days: int) -> None:
        self.today += days
        self.slips_today = self.carelessness * self.chance.uniform(0.4, 1.6)

    def learn(self, facts: Iterable[Fact]) -> None:
        """Learns these for good, away from the game."""
        for fact in facts:
            self.traces[fact] = Trace(self.chance.uniform(*STRONG), OLD_LASTS, 1, self.today)

    def forget(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            self.traces[fact] = Trace(self.chance.uniform(*WEAK), NEW_LASTS, 1, self.today)

    def knows(self, fact: Fact) -> bool:
        recalls = self._recall(self._trace(fact))
        return recalls + (1 - recalls) * self._without_recall(fact.step) >= TRULY_KNOWN

    def answers(self, step: Step, *, picture: bool = False) -> Reply:
        """Answers one step. Afterwards they see the right answer, and may learn from it."""
        self.steps_worked += 1
        topic = topic_of(step) or Wider.TWO_DIGIT_TIMES
        trace = self._trace(topic, () if isinstance(topic, Fact) else _kind_of(step))
        echo = ECHO * ECHO_FADES ** (self.steps_worked - trace.seen_step)
        just_seen = isinstance(topic, Fact) and trace.seen_day == self.today
        recalled = self.chance.random() < max(self._recall(trace), echo * just_seen)
        otherwise = FROM_PICTURE if picture else self._without_recall(step)
        right = recalled or self.chance.random() < otherwise
        thinking = 0.7 + 1.6 / max(trace.strength, 1) if recalled else 7.0
        self._practise(trace, recalled)
        return Reply(right and not self._slips(), self._seconds(step, thinking))

    def chooses(self, hand: Hand, rules: Rules) -> tuple[Equation, bool]:
        """Their play, and whether it is the best. Failing that it is the next best."""
        found = plays(hand, rules)
        scores = sorted({play.points for play in found})
        has_two_signs = sum(isinstance(face, Sign) for face in hand.faces) == 2
        if has_two_signs and has_a_tempting_play(hand, scores[0]):
            best = self._manages(Wider.TRICKY, SEES_PAST_THE_OBVIOUS)
        else:
            best = self.chance.random() < FINDS_THE_BEST
        points = scores[0] if best else scores[:2][-1]
        equations = [play.equation for play in found if play.equation and play.points == points]
        return self.chance.choice(equations), points == scores[0]

    def reads_brackets(self) -> bool:
        return self._manages(Wider.BRACKETS, READS_BRACKETS_BY_LUCK)

    def _manages(self, topic: Wider, by_luck: float) -> bool:
        trace = self._trace(topic)
        recalled = self.chance.random() < self._recall(trace)
        self._practise(trace, recalled)
        return recalled or self.chance.random() < by_luck

    def _slips(self) -> bool:
        return self.chance.random() < self.slips_today

    def _seconds(self, step: Step, thinking: float) -> float:
        typing = self.seconds_a_key * (len(str(step.result)) + 1)
        away = self.chance.uniform(5, 40) if self.chance.random() < LOOKS_AWAY else 0
        return (thinking + typing) * self.chance.lognormvariate(0, 0.25) + away

    def _strength(self, trace: Trace) -> float:
        days = self.today - trace.seen_day if self.pace else 0
        return trace.strength * math.exp(-days / trace.lasts)

    def _recall(self, trace: Trace) -> float:
        power = self._strength(trace) ** 6
        return power / (1 + power)

    def _without_recall(self, step: Step) -> float:
        fact = fact_in(step)
        if step.sign in (Sign.ADD, Sign.SUBTRACT):
            counts = min(parts_of(fact)) if fact else 4
            return EACH_COUNT ** (counts + 1 + (max(step.left, step.result) > 10))
        if fact and step.sign is Sign.DIVIDE:
            product = fact_in(Step(fact.answer, Sign.MULTIPLY, fact.right))
            assert product
            return max(GUESSED, FROM_PRODUCT * self._recall(self._trace(product)))
        return GUESSED

    def _practise(self, trace: Trace, recalled: bool) -> None:
        new_day = trace.seen_day != self.today
        gain = self.pace * trace.ease * (FIRST_OF_THE_DAY if new_day else CRAMMED)
        trace.strength = min(self._strength(trace) + gain, STRONGEST)
        if recalled and new_day:
            trace.lasts = min(trace.lasts * GROWTH, OLD_LASTS)
        trace.seen_day, trace.seen_step = self.today, self.steps_worked

    def _trace(self, topic: Topic, kind: tuple[object, ...] = ()) -> Trace:
        key = (topic, kind) if kind else topic
        if key not in self.traces:
            # Its own dice, so that a child starts the same whatever they are asked.
            chance = Random(f"{self.seed} {topic} {kind}")
            has_it = chance.random() < self._chance_of_starting_with(topic)
            self.traces[key] = Trace(
                strength=chance.uniform(*(STRONG if has_it else WEAK)),
                lasts=OLD_LASTS if has_it else NEW_LASTS,
                ease=chance.lognormvariate(0, 0.35),
            )
        return self.traces[key]

    def _chance_of_starting_with(self, topic: Topic) -> float:
        stop = FIRST_STOP.get(topic, STOPS[4])
        past = self.place - stop.number
        odds = min(1.8 + 0.35 * past, 4) if past > 0 else 0 if past == 0 else 0.7 * past - 0.5
        if isinstance(topic, Fact):
            # Facts with larger numbers are learnt later.
            odds += (12 - sum(parts_of(topic))) / 12
        return 1 / (1 + math.exp(-odds - self.leanings[stop.number]))


def _kind_of(step: Step) -> tuple[object, ...]:
    """To the model a wider topic is one thing. A child learns each rule and each method apart."""
    low, middle, _ = sorted((step.left, step.right, step.result))
    if low <= 1 or step.sign in (Sign.MULTIPLY, Sign.DIVIDE):
        return str(step.sign), low, step.left == step.right
    carries = low % 10 + middle % 10 >= 10
    return str(step.sign), carries


class KnowsAllBut(Child):
    """Knows every fact but those that they lack, at which they can only guess. They neither learn
    nor forget, so there is one truth to be found."""

    def __init__(self, seed: str, lacks: Callable[[Fact], bool] = lambda fact: False) -> None:
        super().__init__(len(STOPS) + 5, 0, seed)
        self.learn(ALL_FACTS)
        self.forget(filter(lacks, ALL_FACTS))

    def _without_recall(self, step: Step) -> float:
        return GUESSED


class Slow(KnowsAllBut):
    """Knows every fact, and takes about 15 seconds over each."""

    def _seconds(self, step: Step, thinking: float) -> float:
        return 15 * self.chance.lognormvariate(0, 0.15)


class Lucky(KnowsAllBut):
    """Is right 60% of the time, whatever is asked, and never learns."""

    def _slips(self) -> bool:
        return self.chance.random() >= 0.6
