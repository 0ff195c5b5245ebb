"""A simulated child at play, with the model reading their answers."""

from collections.abc import Collection
from itertools import cycle
from random import Random

from gameplay.engine import Hand
from gameplay.engine.aims import has_a_tempting_play, needs_its_brackets
from gameplay.engine.equation import Step
from gameplay.engine.facts import ALL_FACTS
from gameplay.engine.learning import Counts, Evidence, Knowledge, Stop, Wider
from gameplay.engine.puzzles import Puzzle
from gameplay.engine.rules import SCHOOL
from gameplay.engine.solver import lowest_points
from gameplay.engine.trail.choosing import next_item
from gameplay.engine.trail.items import Answered, Item, QuickFact

from .children import Child
from .solving import answers_to

# Monday, Wednesday and Friday.
DAYS_BETWEEN_VISITS = (2, 2, 3)
RANDOM_FACTS_A_DAY = 30


class Playing:
    def __init__(self, child: Child) -> None:
        self.child = child
        self.chance = Random(f"dealing to {child.seed}")
        self.knowledge = Knowledge()
        self.days_between = cycle(DAYS_BETWEEN_VISITS)

    @property
    def counts(self) -> Counts:
        return self.knowledge.counts(self.child.today)

    @property
    def stop(self) -> Stop:
        return self.knowledge.current_stop(self.child.today)

    def random_facts(self, count: int) -> "Playing":
        """Asks facts with no chooser, which tries the model alone."""
        for number in range(count):
            if number % RANDOM_FACTS_A_DAY == 0:
                self.child.wait(next(self.days_between))
            self._ask(self.chance.choice(ALL_FACTS).step, timed=True)
        return self

    def visit(self, stop: Stop | None = None, tables: Collection[int] = ()) -> list[Answered]:
        """Plays the next visit, at the child's current stop unless one is given."""
        self.child.wait(next(self.days_between))
        if not stop and self.knowledge.answers:
            stop = self.stop
        visit: list[Answered] = []
        today, chance = self.child.today, self.chance
        while item := next_item(
            self.knowledge, stop, visit, today=today, chance=chance, tables=tables
        ):
            visit.append(self.play(item))
        return visit

    def visits(self, count: int) -> list[Answered]:
        return [answered for _ in range(count) for answered in self.visit()]

    def play(self, item: Item) -> Answered:
        if isinstance(item, QuickFact):
            return Answered(item, self._ask(item.step, picture=item.picture, timed=True))
        if isinstance(item, Puzzle):
            right = bool(item.mark(answers_to(item, self.child)).right)
            today = self.child.today
            self.knowledge.add(Evidence(Wider.TRICKY, right, today, hardness=item.hardness))
            return Answered(item, right)
        return Answered(item, self._play_hand(item.hand))

    def _ask(self, step: Step, *, picture: bool = False, timed: bool = False) -> bool:
        right, seconds = self.child.answers(step, picture=picture)
        today = self.child.today
        self.knowledge.add(
            Evidence(step, right, today, picture, seconds=seconds if timed else None)
        )
        return right

    def _play_hand(self, hand: Hand) -> bool:
        equation, found_best = self.child.chooses(hand)
        rights = [self._ask(it) for it in equation.steps[equation.first_step_is_wiped_out :]]
        if needs_its_brackets(equation) and rights[0]:
            rights.append(self.child.reads_brackets())
            self.knowledge.add(Evidence(Wider.BRACKETS, all(rights), self.child.today))
        best = lowest_points(hand, SCHOOL) if equation.uses_all_dice else None
        if best is not None and has_a_tempting_play(hand, best):
            self.knowledge.add(Evidence(Wider.TRICKY, found_best, self.child.today))
        return all(rights)
