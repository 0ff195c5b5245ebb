"""The model of one child, made by adding their first answers in the order that they were given.

The skills' ratings give the odds that the child knows a fact. The fact's own answers then move
those odds by Bayes' rule, as in Corbett and Anderson's Knowledge Tracing (1995), with this child's
own rates of slips and lucky answers.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from math import exp, log, sqrt
from typing import NamedTuple

from ..faces import Sign
from ..facts import ALL_FACTS, Fact
from .evidence import Evidence
from .memory import MISSED, NOT_MET, RECENT_ANSWERS, RIGHT, Memory
from .pace import LOOKED_AWAY_SECONDS, Pace, seconds_at
from .ratings import Makeup, Ratings, makeup_of
from .stops import FIRST_STOP
from .topics import ALL_TOPICS, Topic

# A topic is known when the child would get it right this often.
KNOWN_FROM = 0.8
# Nothing is inferred about a family until the child has given this many answers in it.
ANSWERS_TO_INFER = 3
# The chance of a right answer to what is known and to what is not, until this child's own show.
USUAL_CARE, USUAL_LUCK = 0.95, 0.25
MOST_CARE, LEAST_LUCK, MOST_LUCK = 0.97, 0.1, 0.55
# How far a surprise moves those two.
CARE_STEP, LUCK_STEP = 0.01, 0.02
# The chance that a fact is learnt from being asked, and that a known one has gone.
LEARNS, LAPSES = 0.05, 0.015
# Ratings stop here, so that they can come back when a child learns or forgets a whole family.
FURTHEST_RATING = 4.5
# What a fact has over its skills halves in this many days, doubled for each day that it was right.
HALF_LIFE_DAYS = 10
# A child who saw a fact's answer within this many answers may only be repeating it.
ECHO_ANSWERS, ECHO_LUCK = 10, 0.7
# A miss that leaves less than this chance of knowing shows that the child lacked the fact.
LACKED_BELOW = 0.12
# A child counts as timed until they give this many answers in a row with no time.
UNTIMED_ANSWERS = 150
# Patchiness is the chance that this child knows some facts and not their neighbours, so that a
# fact's own answers foretell its next. Each answer takes it a little way back to the usual.
USUAL_PATCHINESS, PATCHINESS_RETURNS = 0.35, 0.005


class Status(StrEnum):
    NOT_YET_KNOWN = "not_yet_known"
    WORKED_OUT = "worked_out"
    BY_HEART = "by_heart"


class Estimate(NamedTuple):
    """What the model says of one topic on one day."""

    # That the child gets it right, unaided.
    chance: float
    # From 0 to 1: how little another answer could change that.
    sureness: float
    # Their thinking time, without typing. None where nothing like it has been timed.
    seconds: float | None
    status: Status
    # False if it is only inferred from other topics.
    asked: bool
    # It is known only with a picture that is one of the child's supports.
    with_picture: bool

    @property
    def is_known(self) -> bool:
        return self.status is not Status.NOT_YET_KNOWN

    @property
    def is_slow(self) -> bool:
        return self.status is Status.WORKED_OUT and self.seconds is not None


class Outlook(NamedTuple):
    """What the chooser needs to know of a topic. It is quicker to make than an `Estimate`."""

    memory: Memory
    # The chances that the child knows it, and that they get it right.
    belief: float
    chance: float
    # From 0 to 1: how much an answer could change the belief.
    doubt: float


class Counts(NamedTuple):
    """Of the 342 facts. `known` includes the other two."""

    known: int
    by_heart: int
    with_picture: int


class Entry(NamedTuple):
    """What the model needs to know of a topic, worked out once."""

    name: str
    makeup: Makeup
    # One of the four stops of sums, ×, ÷, or a wider topic.
    family: str
    is_fact: bool
    # The digits of its answer, and Enter.
    keys: int


def _entry(topic: Topic) -> Entry:
    if not isinstance(topic, Fact):
        return Entry(str(topic), makeup_of(topic), str(topic), False, 3)
    is_a_sum = topic.sign in (Sign.ADD, Sign.SUBTRACT)
    family = FIRST_STOP[topic].key if is_a_sum else str(topic.sign)
    return Entry(str(topic), makeup_of(topic), family, True, len(str(topic.answer)) + 1)


ENTRIES = {topic: _entry(topic) for topic in ALL_TOPICS}
_FACT_ENTRIES = [ENTRIES[fact] for fact in ALL_FACTS]


class Family(NamedTuple):
    """What is kept of a child's answers in one family."""

    answers: int = 0
    timed: int = 0
    # Its last right answer came with a picture that is one of the child's supports.
    with_picture: bool = False


_NEW_FAMILY = Family()


def _log_odds(chance: float) -> float:
    return log(chance / (1 - chance))


@dataclass
class Model:
    ratings: Ratings = field(default_factory=Ratings)
    pace: Pace = field(default_factory=Pace)
    # By the topic's name.
    memories: dict[str, Memory] = field(default_factory=dict)
    families: dict[str, Family] = field(default_factory=dict)
    care: float = USUAL_CARE
    luck: float = USUAL_LUCK
    patchiness: float = USUAL_PATCHINESS
    # How many answers there have been, how many when the last was timed, and the last one's day.
    answers: int = 0
    timed_turn: int = 0
    day: int = 0

    def memory(self, topic: Topic) -> Memory:
        return self.memories.get(ENTRIES[topic].name, NOT_MET)

    @property
    def is_timed(self) -> bool:
        """If not, worked out can't be told from by heart, and a page should just say known."""
        return bool(self.timed_turn) and self.answers - self.timed_turn < UNTIMED_ANSWERS

    def chance(self, topic: Topic, today: int) -> float:
        """The chance that the child gets it right today, unaided."""
        entry = ENTRIES[topic]
        return self._chance(self._belief(entry, self.memories.get(entry.name, NOT_MET), today))

    def outlook(self, topic: Topic, today: int) -> "Outlook":
        entry = ENTRIES[topic]
        memory = self.memories.get(entry.name, NOT_MET)
        belief = self._belief(entry, memory, today)
        return Outlook(memory, belief, self._chance(belief), self._doubt(entry, memory, belief))

    def _doubt(self, entry: Entry, memory: Memory, belief: float) -> float:
        if not self._can_judge(entry):
            return max(sqrt(belief * (1 - belief)), belief / 2) * 2
        of_skills = self.ratings.doubt(entry.makeup)
        spread = 4 * belief * (1 - belief) * of_skills / (1 + of_skills)
        return sqrt(spread) / (1 + len(memory.recent))

    def knows(self, topic: Topic, today: int) -> bool:
        entry = ENTRIES[topic]
        return self._knows(entry, self.memories.get(entry.name, NOT_MET), today)

    def estimate(self, topic: Topic, today: int) -> Estimate:
        entry = ENTRIES[topic]
        memory = self.memories.get(entry.name, NOT_MET)
        belief = self._belief(entry, memory, today)
        known = self._knows(entry, memory, today)
        with_picture = known and self._needs_a_picture(entry, memory)
        ease = None if with_picture else self._ease(entry, memory)
        quick = Status.BY_HEART if ease is not None and ease >= 0 else Status.WORKED_OUT
        return Estimate(
            chance=self._chance(belief),
            sureness=1 - self._doubt(entry, memory, belief),
            seconds=None if ease is None else seconds_at(ease),
            status=quick if known else Status.NOT_YET_KNOWN,
            asked=bool(memory.recent),
            with_picture=with_picture,
        )

    def counts(self, today: int) -> Counts:
        known = by_heart = with_picture = 0
        for entry in _FACT_ENTRIES:
            memory = self.memories.get(entry.name, NOT_MET)
            if not self._knows(entry, memory, today):
                continue
            known += 1
            if self._needs_a_picture(entry, memory):
                with_picture += 1
            elif (ease := self._ease(entry, memory)) is not None and ease >= 0:
                by_heart += 1
        return Counts(known, by_heart, with_picture)

    def learnt_since(self, day: int, today: int) -> list[Fact]:
        """The facts that the child was shown not to know, learnt on or after this day, and still
        knows. Finding out what they already knew is never counted."""
        return [
            fact
            for fact, entry in zip(ALL_FACTS, _FACT_ENTRIES, strict=True)
            if (memory := self.memories.get(entry.name, NOT_MET)).learnt_day >= max(day, 1)
            and self._knows(entry, memory, today)
        ]

    def add(self, answer: Evidence) -> None:
        """Takes in the child's next answer. A right one given with help proves nothing."""
        topic = answer.topic
        if topic is None:
            return
        self._turn_to(answer.day)
        self.answers += 1
        entry = ENTRIES[topic]
        before = self.memories.get(entry.name, NOT_MET)
        if answer.right and answer.helped:
            lead = self._lead(before, answer.day)
            memory = before._replace(lead=lead, day=answer.day, turn=self.answers)
        else:
            memory = self._weigh(entry, before, answer)
        self.memories[entry.name] = memory

    def _lead(self, memory: Memory, today: int) -> float:
        """A lead fades until the fact is asked again. Time alone never makes up for a miss."""
        if memory.lead <= 0 or today <= memory.day:
            return memory.lead
        return memory.lead / (1 + (today - memory.day) / (HALF_LIFE_DAYS << memory.days_right))

    def _beliefs(self, entry: Entry, memory: Memory, today: int) -> tuple[float, float]:
        """The chance that the child knows it: from its skills alone, and with its own answers."""
        rating = self.ratings.rating(entry.makeup)
        from_skills = 1 / (1 + exp(-rating))
        if not (memory.turn and entry.is_fact):
            return from_skills, from_skills
        odds = rating + self._lead(memory, today)
        return from_skills, LEARNS + (1 - LAPSES - LEARNS) / (1 + exp(-odds))

    def _belief(self, entry: Entry, memory: Memory, today: int) -> float:
        from_skills, with_its_own = self._beliefs(entry, memory, today)
        return from_skills + self.patchiness * (with_its_own - from_skills)

    def _chance(self, belief: float) -> float:
        return self.luck + (self.care - self.luck) * belief

    def _knows(self, entry: Entry, memory: Memory, today: int) -> bool:
        return self._can_judge(entry) and (
            self._chance(self._belief(entry, memory, today)) >= KNOWN_FROM
        )

    def _can_judge(self, entry: Entry) -> bool:
        answers = self.families.get(entry.family, _NEW_FAMILY).answers
        return answers >= ANSWERS_TO_INFER or not entry.is_fact

    def _needs_a_picture(self, entry: Entry, memory: Memory) -> bool:
        return (
            memory if memory.rights else self.families.get(entry.family, _NEW_FAMILY)
        ).with_picture

    def _ease(self, entry: Entry, memory: Memory) -> float | None:
        family = self.families.get(entry.family, _NEW_FAMILY)
        if self.is_timed and (memory.timed or family.timed >= ANSWERS_TO_INFER):
            return self.pace.ratings.rating(entry.makeup) + memory.lead_in_pace
        return None

    def _turn_to(self, day: int) -> None:
        if day > self.day:
            self.ratings.let_days_pass(day - self.day)
            self.pace.ratings.let_days_pass(day - self.day)
        elif day < self.day:
            self._correct_the_last_day(day)
        self.day = day

    def _correct_the_last_day(self, day: int) -> None:
        """The clock has gone back, so the last lesson can have been no later than this day."""
        for name, memory in self.memories.items():
            if memory.day == self.day:
                learnt_day = day if memory.learnt_day == self.day else memory.learnt_day
                self.memories[name] = memory._replace(day=day, learnt_day=learnt_day)

    def _weigh(self, entry: Entry, before: Memory, answer: Evidence) -> Memory:
        right, day = answer.right, answer.day
        same_day = bool(before.turn) and before.day == day
        is_echo = entry.is_fact and same_day and self.answers - before.turn <= ECHO_ANSWERS
        from_skills, belief = self._beliefs(entry, before, day)
        lead = self._lead(before, day)
        luck = max(self.luck, min(ECHO_LUCK, self.care)) if is_echo else self.luck
        told = log(self.care / luck if right else (1 - self.care) / (1 - luck))
        odds = _log_odds(min(belief, 1 - LAPSES)) + told
        if entry.is_fact:
            change = odds - self.ratings.rating(entry.makeup) - lead
            lead += max(change, 0) if right else min(change, 0)
        self._share(entry, self._belief(entry, before, day), right)
        if not is_echo:
            self._learn_patchiness(from_skills, belief, right)

        seconds = answer.seconds if right and not (is_echo or answer.supported) else None
        timed = seconds is not None and 0 < seconds <= LOOKED_AWAY_SECONDS
        lead_in_pace = before.lead_in_pace
        if seconds and timed:
            lead_in_pace = self.pace.add(entry.makeup, lead_in_pace, seconds, entry.keys)
            self.timed_turn = self.answers
        family = self.families.get(entry.family, _NEW_FAMILY)
        self.families[entry.family] = Family(
            family.answers + 1,
            family.timed + timed,
            answer.supported if right else family.with_picture,
        )

        days_right = before.days_right + (not same_day) if right else before.days_right // 2
        memory = Memory(
            lead=round(lead, 2),
            lead_in_pace=round(lead_in_pace, 2),
            recent=(before.recent + (RIGHT if right else MISSED))[-RECENT_ANSWERS:],
            rights=before.rights + right,
            days_right=min(days_right, RECENT_ANSWERS),
            day=day,
            turn=self.answers,
            timed=before.timed or timed,
            with_picture=answer.supported if right else before.with_picture,
            lacked=before.lacked or (not right and odds < _log_odds(LACKED_BELOW)),
            learnt_day=before.learnt_day,
        )
        if memory.lacked and not memory.learnt_day and self._has_learnt(entry, memory):
            return memory._replace(learnt_day=day)
        return memory

    def _has_learnt(self, entry: Entry, memory: Memory) -> bool:
        return memory.recent.endswith(2 * RIGHT) and self._knows(entry, memory, memory.day)

    def _share(self, entry: Entry, belief: float, right: bool) -> None:
        """Moves what this topic shares with others: its skills, and the child's care and luck."""
        chance = self._chance(belief)
        surprise = right - chance
        if self.ratings.rating(entry.makeup) * (1 if right else -1) < FURTHEST_RATING:
            self.ratings.move(entry.makeup, surprise, chance * (1 - chance))
        care = self.care + CARE_STEP * surprise * belief**2
        luck = self.luck + LUCK_STEP * surprise * (1 - belief) ** 2
        self.care = min(max(care, MOST_LUCK), MOST_CARE)
        self.luck = min(max(luck, LEAST_LUCK), MOST_LUCK)

    def _learn_patchiness(self, from_skills: float, with_its_own: float, right: bool) -> None:
        """Moves towards whichever of the two beliefs foretold this answer better."""
        chances = (self._chance(from_skills), self._chance(with_its_own))
        if_even, if_patchy = (chance if right else 1 - chance for chance in chances)
        patchy = self.patchiness * if_patchy
        patchy /= patchy + (1 - self.patchiness) * if_even
        self.patchiness = patchy + PATCHINESS_RETURNS * (USUAL_PATCHINESS - patchy)
