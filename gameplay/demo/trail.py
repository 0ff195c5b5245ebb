"""The demo class's term of matches on the Trail. The real chooser picks each item."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from classroom.models import Classroom, User
from gameplay.actions.class_settings import USUAL_DAYS_A_WEEK, set_weekly_goal
from gameplay.actions.learning import keep
from gameplay.actions.trail_items import ITEM_KINDS
from gameplay.engine import bot, moves, trail
from gameplay.engine.coach import coach_for
from gameplay.engine.equation import Step
from gameplay.engine.faces import Sign
from gameplay.engine.facts import Fact, fact_in
from gameplay.engine.judging import Answer
from gameplay.engine.learning import FIRST_STOP, Knowledge, Stop
from gameplay.engine.puzzles import SHOW_ME, Puzzle
from gameplay.engine.puzzles.setting import CHANCE_TO_AIM_FOR
from gameplay.engine.solver import plays
from gameplay.engine.table import Table
from gameplay.engine.trail.stop_dice import dice_for
from gameplay.engine.ways import Working, way_named
from gameplay.models import FirstAnswer, Game, Visit, VisitItem
from gameplay.reports.learning import add_unsaved

from .children import Child, wrong_answer
from .playing import Pupils
from .trail_visits import MadeUpVisit, store

WEEKS, WEEKS_WITH_THE_GOAL = 10, 3
# How often a child plays, on average: a little under the goal, and less before there was one.
DAYS_A_WEEK, DAYS_A_WEEK_AT_FIRST = 2, 0.5
# What a child who has neither learnt nor practised a fact gets right, and what each try adds.
UNLEARNT, EACH_TRY, SUREST = 0.35, 0.14, 0.96
STUBBORN = {Fact(6, Sign.MULTIPLY, 8), Fact(7, Sign.MULTIPLY, 8), Fact(4, Sign.MULTIPLY, 12)}


@dataclass
class Walker:
    classroom: Classroom
    student: User
    child: Child
    chance: Random
    knowledge: Knowledge = field(default_factory=Knowledge)
    visits: Counter[Stop | None] = field(default_factory=Counter)
    tries: Counter[Fact | None] = field(default_factory=Counter)

    def visit(self, began: datetime, stop: Stop | None = None) -> MadeUpVisit:
        """Play a visit to this stop, or else to the one that the child is at."""
        day, knowledge = began.toordinal(), self.knowledge
        if stop is None and knowledge.answers:
            stop = knowledge.current_stop(day)
        kind = Visit.Kind.STOP if stop else Visit.Kind.PLACING
        made = MadeUpVisit.begin(self.classroom, self.student, kind, began)
        so_far: list[trail.Answered] = []
        dice = dice_for(stop, self.visits[stop]) if stop and not stop.is_endless else None
        self.visits[stop] += 1
        while item := trail.next_item(
            knowledge, stop, so_far, today=day, chance=self.chance, dice=dice
        ):
            answered_before = len(made.answers)
            row = ITEM_KINDS[item.kind].row_for(item, self.student)
            if isinstance(item, Puzzle):
                self._solve(item, row, made)
            else:
                row.right = self._play(item, made)
            if isinstance(item, trail.QuickFact):
                item = replace(item, led_after_a_miss=not (row.right or item.is_trusted))
                self._be_led(item, made)
                row.state = item.state
            made.add_item(row)
            add_unsaved(knowledge, made.answers[answered_before:])
            so_far.append(trail.Answered(item, bool(row.right)))
        made.visit.stop = (stop or knowledge.current_stop(day)).key
        return made

    def _be_led(self, item: trail.QuickFact, made: MadeUpVisit) -> None:
        way = way_named(item.step, item.way)
        for done, led in enumerate(way.steps if item.was_led else ()):
            made.answers += made.answering.to_a_led_step(Working(way, done), led.answer)

    def _play(self, item: trail.Item, made: MadeUpVisit) -> bool:
        if isinstance(item, trail.QuickFact):
            return item.was_led or self._answer(item, made)
        if isinstance(item, trail.Bracketed):
            return self._work_out(item, made)
        if isinstance(item, trail.RobotsTurn):
            made.game.dice = item.dice
            return True
        return self._take_a_turn(made)

    def _answer(self, item: trail.QuickFact, made: MadeUpVisit) -> bool:
        step, ease = item.step, self._ease(item.step)
        right = self.chance.random() < ease
        usual_ms = 1500 + 5000 * (1 - ease) + 6000 * (1 - self.child.strength)
        took_ms = round(self.chance.uniform(0.6, 1.5) * usual_ms)
        self.tries[fact_in(step)] += 1
        off_by = step.left if step.sign is Sign.MULTIPLY and step.left else 1
        typed = step.result + (0 if right else off_by)
        help = FirstAnswer.Help.HINT if item.had_help else FirstAnswer.Help.NONE
        made.answers.append(made.answering.to_a_quick_fact(step, typed, help, took_ms))
        return right

    def _work_out(self, item: trail.Bracketed, made: MadeUpVisit) -> bool:
        right = self.chance.random() < self._ease(item.equation.steps[-1])
        typed = item.equation.value + (not right)
        made.answers += made.answering.to_five_dice(Answer(item.equation, typed))
        return right

    def _take_a_turn(self, made: MadeUpVisit) -> bool:
        turn = made.play_turn(lambda table: self._next_move(table, made.game))
        return not turn.wrong_answers

    def _next_move(self, table: Table, game: Game) -> moves.Move:
        """Roll well, and make the best play or the next best. A slip is then put right."""
        turn, thrown = table.turn, game.dice_set.roll(self.chance)
        if turn is None:
            return moves.Roll(thrown)
        if call := table.call:
            is_right = self.chance.random() < self._ease(call.step)
            return moves.CallDie(call.number + (not is_right), thrown)
        rules = table.setup.rules
        if reroll := coach_for(game.dice_set, rules).advise(turn.hand, table.rolls_left).reroll:
            return moves.Roll(thrown, reroll)
        best_two = sorted(plays(turn.hand, rules), key=lambda play: play.points)[:2]
        sees_the_best = self.chance.random() < 0.5 + self.child.strength / 2
        answer = bot.right_answer(best_two[0 if sees_the_best or turn.wrong_answers else -1])
        *earlier, last = answer.equation.steps
        if not turn.wrong_answers and self.chance.random() > self._ease(last):
            answer = wrong_answer(answer, answer.value + 1)
        return replace(answer, first=earlier[0].result if earlier else None)

    def _solve(self, puzzle: Puzzle, row: VisitItem, made: MadeUpVisit) -> None:
        """Solve it first time, or ask to be shown."""
        row.right = self.chance.random() < CHANCE_TO_AIM_FOR
        answers = puzzle.solution if row.right else [SHOW_ME]
        row.state = {**puzzle.state, "answers": answers, "stars": puzzle.mark(answers).stars}
        made.answers.append(made.answering.to_a_puzzle(puzzle, row.right, answers[-1]))

    def _ease(self, step: Step) -> float:
        fact = fact_in(step)
        if fact is None:
            return 0.6 + 0.36 * self.child.strength
        if fact in STUBBORN and self.child.strength < 0.8:
            return UNLEARNT
        learnt_already = FIRST_STOP[fact].number < 13 * self.child.strength - 2
        return SUREST if learnt_already else min(UNLEARNT + EACH_TRY * self.tries[fact], SUREST)


def walk_the_trail(classroom: Classroom, pupils: Pupils, chance: Random) -> None:
    """Play a term of visits on the days before today, unless the class already has visits."""
    if Visit.objects.filter(seat__game__classroom=classroom).exists():
        return
    today = timezone.localtime(timezone=classroom.zone).replace(hour=8, minute=40, second=0)
    days = [today - timedelta(days=ago) for ago in range(7 * WEEKS, 0, -1)]
    school_days = [day for day in days if day.weekday() < 5]
    visits = []
    for student, child in pupils.items():
        walker = Walker(classroom, student, child, chance)
        for day in school_days:
            has_a_goal = today - day < timedelta(weeks=WEEKS_WITH_THE_GOAL)
            if chance.random() < (DAYS_A_WEEK if has_a_goal else DAYS_A_WEEK_AT_FIRST) / 5:
                visits.append(walker.visit(day))
    with transaction.atomic():
        store(visits)
        set_weekly_goal(classroom, USUAL_DAYS_A_WEEK)
    for student in pupils:
        keep(student.pk)
