"""A simulated child at play, with the model reading their answers."""

from collections.abc import Collection
from dataclasses import replace
from itertools import cycle
from random import Random

from gameplay.engine import Equation
from gameplay.engine.aims import needs_its_brackets
from gameplay.engine.calls import call_for
from gameplay.engine.coach import coach_for
from gameplay.engine.dice import Hand
from gameplay.engine.equation import Step
from gameplay.engine.facts import ALL_FACTS, fact_in
from gameplay.engine.first_answers import StepAnswer
from gameplay.engine.learning import Counts, Evidence, Knowledge, Stop, Wider
from gameplay.engine.practice import takes_thought
from gameplay.engine.puzzles import Puzzle
from gameplay.engine.rules import ROLLS_IN_A_TURN
from gameplay.engine.trail import Bracketed, RobotsTurn
from gameplay.engine.trail.choosing import next_item
from gameplay.engine.trail.items import Answered, Help, Item, QuickFact
from gameplay.engine.trail.stop_dice import STOP_DICE
from gameplay.engine.ways import Working, way_named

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
        # The faces of the dice that the robot has just rolled, which the child rolls next.
        self.dice = ""
        # So far: steps that took thought with no die showing the answer, and the time allowed.
        self.steps_of_thought = self.usual_seconds = 0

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
        """Plays the next visit, at the child's current stop unless one is given.

        Returns what the child answered, without the robot's turns.
        """
        self.child.wait(next(self.days_between))
        if not stop and self.knowledge.answers:
            stop = self.stop
        visit: list[Answered] = []
        today, chance = self.child.today, self.chance
        while item := next_item(
            self.knowledge, stop, visit, today=today, chance=chance, tables=tables
        ):
            visit.append(self.play(item))
        return [it for it in visit if not isinstance(it.item, RobotsTurn)]

    def visits(self, count: int) -> list[Answered]:
        return [answered for _ in range(count) for answered in self.visit()]

    def play(self, item: Item) -> Answered:
        self.usual_seconds += item.usual_seconds
        if isinstance(item, QuickFact):
            return self._play_quick_fact(item)
        if isinstance(item, Puzzle):
            right = bool(item.mark(answers_to(item, self.child)).right)
            today = self.child.today
            self.knowledge.add(
                Evidence(Wider.TRICKY, right, today, hardness=item.hardness, puzzle=item.kind)
            )
            return Answered(item, right)
        if isinstance(item, Bracketed):
            return Answered(item, self._work_out(item.equation))
        if isinstance(item, RobotsTurn):
            self.dice = item.dice
            return Answered(item, True)
        return Answered(item, self._take_a_turn())

    def _play_quick_fact(self, item: QuickFact) -> Answered:
        if item.help is Help.STEPS:
            return Answered(item, self._be_led(item))
        if self._ask(item.step, picture=item.had_help, timed=True):
            return Answered(item, True)
        if item.is_trusted and self.child.answers(item.step).right:
            return Answered(item, False)
        self._be_led(item)
        led = replace(item, led_after_a_miss=True)
        self.usual_seconds += led.usual_seconds - item.usual_seconds
        return Answered(led, False)

    def _be_led(self, item: QuickFact) -> bool:
        """Returns whether every step was right first time. A slip is put right at once."""
        way, rights = way_named(item.step, item.way), []
        for done, led in enumerate(way.steps):
            self.steps_of_thought += not led.can_be_counted
            rights.append(self.child.answers(led.step, picture=led.can_be_counted).right)
            shown = Working(way, done).shown_by(led.answer if rights[-1] else None)
            if not rights[-1]:
                shown += Working(way, done, slips=1).shown_by(led.answer)
            for it in shown:
                today = self.child.today
                self.knowledge.add(Evidence(it.step, it.right, today, it.helped, way=it.way))
        if item.help is Help.STEPS and not way.is_a_start:
            # They have now met the fact, as they would have by being asked it.
            self.child.answers(item.step, picture=True)
        return all(rights)

    def _ask(
        self, step: Step, *, picture: bool = False, timed: bool = False, hand: Hand | None = None
    ) -> bool:
        right, seconds = self.child.answers(step, picture=picture)
        is_on_a_die = hand is not None and StepAnswer((step,), right).is_shown_on(hand)
        self.steps_of_thought += takes_thought(step) and not is_on_a_die
        helped = picture or is_on_a_die
        self.knowledge.add(
            Evidence(step, right, self.child.today, helped, seconds=seconds if timed else None)
        )
        return right

    def _take_a_turn(self) -> bool:
        """Rolls as the coach would, and makes the turn's one call if it is asked for."""
        dice, rules = STOP_DICE[self.dice].dice, STOP_DICE[self.dice].rules
        hand, called = dice.roll(self.chance), None
        for rolls_left in range(ROLLS_IN_A_TURN - 1, 0, -1):
            reroll = coach_for(dice, rules).advise(hand, rolls_left).reroll
            if len(reroll) == 1 and not called and (call := call_for(hand, reroll[0], dice)):
                called = call.step
                self._ask(called, hand=hand)
            hand = hand.after_rolling(reroll, dice.roll(self.chance))
        return self._work_out(self.child.chooses(hand, rules)[0], hand, called)

    def _work_out(
        self, equation: Equation, hand: Hand | None = None, called: Step | None = None
    ) -> bool:
        steps = equation.steps[equation.first_step_is_wiped_out :]
        is_called = [bool(called and fact_in(step) == fact_in(called)) for step in steps]
        rights = [old or self._ask(it, hand=hand) for it, old in zip(steps, is_called, strict=True)]
        if needs_its_brackets(equation) and rights[0]:
            rights.append(self.child.reads_brackets())
            self.knowledge.add(Evidence(Wider.BRACKETS, all(rights), self.child.today))
        return all(rights)
