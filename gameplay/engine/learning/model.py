"""The model of one child, made by adding their first answers in the order that they were given.

The skills' ratings give the odds that the child knows a fact. The fact's own answers then move
those odds by Bayes' rule, as in Corbett and Anderson's Knowledge Tracing (1995).
"""

from dataclasses import dataclass, field
from math import exp, log, sqrt

from ..facts import ALL_FACTS, Fact
from .entries import ENTRIES, Entry
from .estimates import Counts, Estimate, Outlook, Status
from .evidence import Evidence
from .habits import Habits
from .memory import (
    MISSED,
    MOST_DAYS_RIGHT,
    NEW_FAMILY,
    NOT_MET,
    RECENT_ANSWERS,
    RIGHT,
    Family,
    Memory,
)
from .pace import EASE_OUT_OF_TIME, LOOKED_AWAY_SECONDS, Pace, seconds_at
from .ratings import Ratings, makeup_of_puzzles
from .topics import PUZZLE_SKILLS, Topic

# A topic is known when the child would get it right this often.
KNOWN_FROM = 0.76
# Nothing is inferred about a sign until the child has given this many answers with it.
ANSWERS_TO_INFER = 3
# The chance that a fact is learnt from being asked, and that a known one has gone.
LEARNS, LAPSES = 0.05, 0.015
# From the third like answer in a row, each leaves this much of the distrust in a fact's own record.
DISTRUST_LEFT = 0.75
# A fact that is asked again says this much of the broad skills, and in full after so many answers.
NEWS_OF_A_REPEAT, ANSWERS_TO_BE_NEWS = 0.3, 100
# Ratings stop here, so that they can come back when a child learns or forgets a whole family.
FURTHEST_RATING = 4.5
# A child who saw a fact's answer within this many answers may only be repeating it.
ECHO_ANSWERS, ECHO_LUCK = 10, 0.7
# A miss that leaves less than this chance of knowing shows that the child lacked the fact.
LACKED_BELOW = 0.18
# A child counts as timed until they give this many answers in a row with no time.
UNTIMED_ANSWERS = 150

_FACT_ENTRIES = [ENTRIES[fact] for fact in ALL_FACTS]
_PUZZLES = {kind: makeup_of_puzzles(kind) for kind in PUZZLE_SKILLS}


def _log_odds(chance: float) -> float:
    return log(chance / (1 - chance))


@dataclass
class Model:
    ratings: Ratings = field(default_factory=Ratings)
    habits: Habits = field(default_factory=Habits)
    pace: Pace = field(default_factory=Pace)
    # By the topic's name, and the family's.
    memories: dict[str, Memory] = field(default_factory=dict)
    families: dict[str, Family] = field(default_factory=dict)
    # How many answers there have been, how many when the last was timed, and the last one's day.
    answers: int = 0
    timed_turn: int = 0
    day: int = 0

    def memory(self, topic: Topic) -> Memory:
        return self._find(topic)[1]

    @property
    def is_timed(self) -> bool:
        """Say whether the child's answers are being timed.

        If they are not, worked out can't be told from by heart, so a page should say only known.
        """
        return bool(self.timed_turn) and self.answers - self.timed_turn < UNTIMED_ANSWERS

    def puzzle_level(self, kind: str) -> float:
        """The hardness at which the child would solve this kind of puzzle half of the time."""
        return self.ratings.rating(_PUZZLES[kind])

    def chance(self, topic: Topic, today: int) -> float:
        """The chance that the child gets it right today, unaided."""
        return self.habits.chance(self._belief(*self._find(topic), today))

    def knows(self, topic: Topic, today: int) -> bool:
        return self._knows(*self._find(topic), today)

    def is_slow(self, topic: Topic, today: int) -> bool:
        """Say whether the child knows the topic, but has to work it out."""
        ease = self._ease(*self._find(topic))
        return ease is not None and ease < 0 and self.estimate(topic, today).is_slow

    def outlook(self, topic: Topic, today: int) -> Outlook:
        entry, memory = self._find(topic)
        belief = self._belief(entry, memory, today)
        return Outlook(memory, belief, self._doubt(entry, memory, belief))

    def estimate(self, topic: Topic, today: int) -> Estimate:
        entry, memory = self._find(topic)
        belief = self._belief(entry, memory, today)
        known = self._knows(entry, memory, today)
        with_picture = known and self._needs_a_picture(entry, memory)
        ease = None if with_picture else self._ease(entry, memory)
        if_known = Status.BY_HEART if ease is not None and ease >= 0 else Status.WORKED_OUT
        return Estimate(
            chance=self.habits.chance(belief),
            sureness=1 - self._doubt(entry, memory, belief),
            seconds=None if ease is None else seconds_at(ease),
            status=if_known if known else Status.NOT_YET_KNOWN,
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
            if (memory := self.memories.get(entry.name, NOT_MET)).learnt_day is not None
            and memory.learnt_day >= day
            and self._knows(entry, memory, today)
        ]

    def add(self, answer: Evidence) -> None:
        """Takes in the child's next answer. A right one given with help proves nothing."""
        topic = answer.topic
        if topic is None:
            return
        self._turn_to(answer.day)
        if answer.out_of_time:
            self._mark_as_slow(topic)
            return
        if answer.hardness is not None:
            self._add_a_puzzle(answer.puzzle, answer.hardness, answer.right)
            return
        self.answers += 1
        entry, before = self._find(topic)
        memory = before._replace(
            lead=round(before.lead_on(answer.day), 2), day=answer.day, turn=self.answers
        )
        if not (answer.right and answer.helped):
            memory = self._weigh(entry, before, memory, answer)
        self.memories[entry.name] = memory

    def _add_a_puzzle(self, kind: str, hardness: float, right: bool) -> None:
        """Moves only the puzzles' own skills, so that no puzzle changes which facts are known."""
        chance = 1 / (1 + exp(hardness - self.puzzle_level(kind)))
        self.ratings.move(_PUZZLES[kind], right - chance, chance * (1 - chance), news=0)

    def _mark_as_slow(self, topic: Topic) -> None:
        """Stops this one topic counting as by heart, and changes nothing else."""
        entry, memory = self._find(topic)
        slow_lead = round(EASE_OUT_OF_TIME - self.pace.ratings.rating(entry.makeup), 2)
        lead = min(memory.lead_in_pace, slow_lead)
        self.memories[entry.name] = memory._replace(lead_in_pace=lead)

    def _find(self, topic: Topic) -> tuple[Entry, Memory]:
        entry = ENTRIES[topic]
        return entry, self.memories.get(entry.name, NOT_MET)

    def _beliefs(self, entry: Entry, memory: Memory, today: int) -> tuple[float, float]:
        """The chance that the child knows it: from its skills alone, and with its own answers."""
        rating = self.ratings.rating(entry.makeup)
        from_skills = 1 / (1 + exp(-rating))
        if not (memory.turn and entry.is_fact):
            return from_skills, from_skills
        odds = rating + memory.lead_on(today)
        return from_skills, LEARNS + (1 - LAPSES - LEARNS) / (1 + exp(-odds))

    def _belief(self, entry: Entry, memory: Memory, today: int) -> float:
        """Return the chance that the child knows the topic, by blending its two beliefs.

        A fact's own answers count for more if the child is patchy, and after a run of rights or of
        misses.
        """
        from_skills, with_its_own = self._beliefs(entry, memory, today)
        if with_its_own == from_skills:
            return from_skills
        distrust = 1 - self.habits.patchiness
        if len(memory.recent) > 2:
            distrust *= DISTRUST_LEFT ** max(memory.run - 2, 0)
        return with_its_own + distrust * (from_skills - with_its_own)

    def _knows(self, entry: Entry, memory: Memory, today: int) -> bool:
        if entry.is_fact and (memory.is_a_weak_spot or not self._can_infer(entry)):
            return False
        return self.habits.chance(self._belief(entry, memory, today)) >= KNOWN_FROM

    def _can_infer(self, entry: Entry) -> bool:
        """Nothing is known further along the Trail than the child has answered rightly.

        Otherwise one miss at a hard fact would add the easier tables to what they know.
        """
        family = self.families.get(entry.family, NEW_FAMILY)
        return family.answers >= ANSWERS_TO_INFER and family.furthest_right >= entry.stop

    def _was_asked_as_far(self, entry: Entry) -> bool:
        family = self.families.get(entry.family, NEW_FAMILY)
        return family.answers >= ANSWERS_TO_INFER and family.furthest >= entry.stop

    def _doubt(self, entry: Entry, memory: Memory, belief: float) -> float:
        spread = 2 * sqrt(belief * (1 - belief))
        if entry.is_fact and not self._was_asked_as_far(entry):
            return max(spread, belief)
        of_skills = self.ratings.doubt(entry.makeup)
        return spread * sqrt(of_skills / (1 + of_skills)) / (1 + len(memory.recent))

    def _needs_a_picture(self, entry: Entry, memory: Memory) -> bool:
        family = self.families.get(entry.family, NEW_FAMILY)
        return memory.with_picture if memory.rights else family.with_picture

    def _ease(self, entry: Entry, memory: Memory) -> float | None:
        family = self.families.get(entry.family, NEW_FAMILY)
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
        """Redate the latest day's memories to this earlier day.

        The clock has gone back, so the last lesson can have been no later than this day.
        """
        for name, memory in self.memories.items():
            if memory.day == self.day:
                learnt_day = day if memory.learnt_day == self.day else memory.learnt_day
                self.memories[name] = memory._replace(day=day, learnt_day=learnt_day)

    def _weigh(self, entry: Entry, before: Memory, memory: Memory, answer: Evidence) -> Memory:
        """Learns from an answer that counts. `memory` is `before`, brought up to its day."""
        right = answer.right
        same_day = bool(before.turn) and before.day == answer.day
        is_echo = entry.is_fact and same_day and self.answers - before.turn <= ECHO_ANSWERS
        beliefs = self._beliefs(entry, before, answer.day)
        if entry.is_fact:
            memory = self._trace(entry, memory, beliefs[1], right, is_echo)
        if not answer.speaks_for_itself:
            self._share(entry, before, answer)
            if not is_echo:
                self.habits.learn_patchiness(beliefs, right, self.answers)
        if right:
            memory = memory._replace(rights=memory.rights + 1, with_picture=answer.supported)
            if is_echo:
                return memory

        seconds = answer.seconds if right and not answer.supported else None
        timed = seconds is not None and 0 < seconds <= LOOKED_AWAY_SECONDS
        if seconds and timed:
            lead = self.pace.add(entry.makeup, memory.lead_in_pace, seconds, entry.keys)
            memory = memory._replace(lead_in_pace=round(lead, 2), timed=True)
            self.timed_turn = self.answers
        self._count_in_its_family(entry, answer, timed)
        recent = (memory.recent + (RIGHT if right else MISSED))[-RECENT_ANSWERS:]
        if not right:
            return memory._replace(recent=recent, days_right=memory.days_right // 2)
        days_right = min(memory.days_right + (not same_day), MOST_DAYS_RIGHT)
        memory = memory._replace(recent=recent, days_right=days_right)
        return memory._replace(learnt_day=answer.day) if self._is_learnt(entry, memory) else memory

    def _trace(
        self, entry: Entry, memory: Memory, belief: float, right: bool, echo: bool
    ) -> Memory:
        """Move a fact's lead over its skills, by Bayes' rule.

        A right answer never lowers the lead, and a miss never raises it.
        """
        care, luck = self.habits.care, self.habits.luck
        if echo:
            luck = min(ECHO_LUCK, care)
        odds = _log_odds(min(belief, 1 - LAPSES))
        odds += log(care / luck if right else (1 - care) / (1 - luck))
        lead = round(odds - self.ratings.rating(entry.makeup), 2)
        if right:
            return memory._replace(lead=max(lead, memory.lead))
        lacked = memory.lacked or odds < _log_odds(LACKED_BELOW)
        return memory._replace(lead=min(lead, memory.lead), lacked=lacked)

    def _share(self, entry: Entry, before: Memory, answer: Evidence) -> None:
        """Moves what this topic shares with others: its skills, and the child's care and luck."""
        belief = self._belief(entry, before, answer.day)
        chance = self.habits.chance(belief)
        news = 1.0
        if before.turn and entry.is_fact:
            news = min(NEWS_OF_A_REPEAT + (self.answers - before.turn) / ANSWERS_TO_BE_NEWS, 1)
        if self.ratings.rating(entry.makeup) * (1 if answer.right else -1) < FURTHEST_RATING:
            self.ratings.move(entry.makeup, answer.right - chance, chance * (1 - chance), news)
        self.habits.learn_care_and_luck(belief, answer.right, self.answers)

    def _count_in_its_family(self, entry: Entry, answer: Evidence, timed: bool) -> None:
        family = self.families.get(entry.family, NEW_FAMILY)
        self.families[entry.family] = Family(
            answers=family.answers + 1,
            timed=family.timed + timed,
            furthest=max(family.furthest, entry.stop),
            furthest_right=max(family.furthest_right, entry.stop if answer.right else 0),
            with_picture=answer.supported if answer.right else family.with_picture,
        )

    def _is_learnt(self, entry: Entry, memory: Memory) -> bool:
        """Whether a fact that the child lacked has now been right twice running, and is known."""
        awaited = memory.lacked and memory.learnt_day is None
        return awaited and memory.run >= 2 and self._knows(entry, memory, memory.day)
