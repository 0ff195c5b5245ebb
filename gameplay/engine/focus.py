"""What to practise: one value that can be stored as text, and dealt from.

>>> focus = Focus.parse("tables:7,6")
>>> str(focus), focus.times_tables
('tables:6,7', (6, 7))
>>> str(Focus.parse("facts:8x7,56/7"))
'facts:7×8,56÷7'
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import zip_longest

from plumbing.refusals import gettext_noop

from . import dealer
from .aims import Aim, Challenge
from .diagnosis import Slip
from .dice import Chance, Hand
from .faces import Sign
from .facts import ALL_FACTS, FACTORS, Fact, read_fact
from .practice import SKILL_OF_SIGN, Skill
from .reach import ADD_AND_SUBTRACT, EVERYTHING, WITHIN_20, Reach, facts_within, times_tables_of
from .refusals import Unreadable
from .rules import Rules

WEAK_SPOTS = "weak_spots"
MOST_FACTS = 12
LONGEST_FOCUS = 120

_SKILLS: dict[str, Skill | Challenge] = {
    **{skill.value: skill for skill in Skill},
    **{challenge.value: challenge for challenge in Challenge},
}
_SIGN_OF_SKILL: dict[object, Sign] = {skill: sign for sign, skill in SKILL_OF_SIGN.items()}
_TIMES_TABLES = {str(number): number for number in FACTORS}
_MISTAKES = {slip.value: slip for slip in Slip}


@dataclass(frozen=True)
class Focus:
    """At most one field is set. With none, it is each child's own weak spots."""

    skill: Skill | Challenge | None = None
    times_tables: tuple[int, ...] = ()
    facts: tuple[Fact, ...] = ()
    mistake: Slip | None = None

    @staticmethod
    def parse(text: str) -> "Focus":
        if text == WEAK_SPOTS:
            return Focus()
        if text in _SKILLS:
            return Focus(skill=_SKILLS[text])
        kind, _, listed = text.partition(":")
        parts = listed.split(",") if len(text) <= LONGEST_FOCUS else [""]
        if kind == "tables" and all(part in _TIMES_TABLES for part in parts):
            return Focus.of_times_tables(map(int, parts))
        if kind == "facts" and all(parts):
            return Focus.of_facts(map(read_fact, parts))
        if kind == "mistake" and listed in _MISTAKES:
            return Focus(mistake=_MISTAKES[listed])
        raise Unreadable(gettext_noop("That is not something to practise. Pick from the list."))

    @staticmethod
    def of_times_tables(numbers: Iterable[int]) -> "Focus":
        return Focus(times_tables=tuple(sorted(set(numbers))))

    @staticmethod
    def of_facts(facts: Iterable[Fact]) -> "Focus":
        different = tuple(dict.fromkeys(facts))
        if len(different) > MOST_FACTS:
            raise Unreadable(gettext_noop("Pick %(most)s facts at most."), most=MOST_FACTS)
        return Focus(facts=different)

    def __str__(self) -> str:
        if self.times_tables:
            return "tables:" + ",".join(map(str, self.times_tables))
        if self.facts:
            return "facts:" + ",".join(str(fact).replace(" ", "") for fact in self.facts)
        return f"mistake:{self.mistake}" if self.mistake else str(self.skill or WEAK_SPOTS)

    @property
    def is_weak_spots(self) -> bool:
        return self == Focus()

    @property
    def signs(self) -> set[Sign]:
        """Return the signs of the facts that this focus practises."""
        return {fact.sign for fact in self._facts(EVERYTHING)}

    def rota(self, reach: Reach, chance: Chance) -> list[Aim]:
        """List the aims for a game's hands in order: each fact once, with the signs alternating.

        The list is empty for weak spots, which use `weak_spots.next_aim`.
        """
        if facts := self._facts(reach):
            piles = [[fact for fact in facts if fact.sign is sign] for sign in Sign]
            shuffled = [chance.sample(pile, len(pile)) for pile in piles]
            return [fact for round_ in zip_longest(*shuffled) for fact in round_ if fact]
        aim = self.mistake or self.skill
        return [aim] if aim else []

    def deal(
        self, aim: Aim, rules: Rules, chance: Chance, reach: Reach, avoid: Iterable[Hand] = ()
    ) -> Hand:
        """Deal a hand for one of this focus's aims.

        The class's `reach` is adjusted to suit the aim.
        """
        sign = aim.sign if isinstance(aim, Fact) else _SIGN_OF_SKILL.get(aim)
        if sign in ADD_AND_SUBTRACT:
            reach = replace(WITHIN_20, largest=min(reach.largest, WITHIN_20.largest))
        elif self.times_tables:
            reach = Reach(largest=reach.largest, times_tables=frozenset(self.times_tables))
        else:
            reach = replace(reach, signs=reach.signs | ADD_AND_SUBTRACT)
        return dealer.deal(aim, rules, chance, reach, avoid)

    def _facts(self, reach: Reach) -> tuple[Fact, ...]:
        if self.times_tables:
            chosen = set(self.times_tables)
            return tuple(fact for fact in ALL_FACTS if times_tables_of(fact) & chosen)
        if sign := _SIGN_OF_SKILL.get(self.skill):
            # Multiplying and dividing cover every times table, whatever dice the class rolls.
            return facts_within(reach if sign in ADD_AND_SUBTRACT else EVERYTHING, sign)
        return self.facts
