"""Teachers and children do things in any order, and every page still agrees with a plain model."""

from collections import Counter
from random import Random

import pytest
from django.db import transaction
from hypothesis import Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from classroom.actions.students import add_student
from tests.cast import signed_in
from tests.gameplay.reports.turns import divide

from . import reading
from .lesson import Lesson

# Raise LESSONS, or change SEED, for a longer search.
SEED, LESSONS = 1, 2
# Each action, and how often a lesson has it. Most of a lesson is children playing.
ACTIONS = {
    **{"play_alone": 6, "play_at_a_table": 8, "seat": 3, "move_to_a_table": 2, "skip": 2},
    **{"leave": 1, "play_freely": 1, "assign": 1, "assign_practice": 1, "edit": 1, "untick": 1},
    **{"postpone": 1, "pause": 1, "end_the_lesson": 1, "reopen": 2, "extend": 1, "move_game": 2},
    **{"leave_out": 1, "put_back": 2, "remove": 1},
}
STEPS = sum(ACTIONS.values())


class AnyLesson(Lesson, RuleBasedStateMachine):
    def __init__(self, classroom, desk, devices, done):
        super().__init__()
        self.undo = transaction.savepoint()
        self.cast, self.done, self.has_changed = (classroom, desk, devices), done, False

    def teardown(self):
        transaction.savepoint_rollback(self.undo)

    @initialize(luck=st.integers())
    def arrive(self, luck):
        self.begin(*self.cast, Random(luck))
        self.last_expected = {}
        self.to_come = self.chance.sample(list(ACTIONS), STEPS, counts=ACTIONS.values())

    @rule(choice=st.integers(0, STEPS))
    def act(self, choice):
        """Drawn without putting back, so that a few lessons are enough to meet every action."""
        self.just_moved, self.has_changed = None, False
        first = choice % len(self.to_come)
        # One that has nothing to act on yet waits for its turn.
        for action in self.to_come[first:] + self.to_come[:first]:
            if getattr(self, action)():
                note(action)
                self.to_come.remove(action)
                self.done[action] += 1
                self.has_changed = True
                return

    def those_with(self, model):
        return [child for child in self.children if model.has(child)]

    def is_due(self, page, subject, subjects, expected):
        """Reading pages is nearly all the cost. So of each child's home, and each assignment's
        report and board, a step reads those that should have changed, and one more in turn."""
        has_changed = self.last_expected.get((page, subject)) != expected
        self.last_expected[page, subject] = expected
        is_its_turn = subject == subjects[len(self.to_come) % len(subjects)]
        return has_changed or is_its_turn or not self.to_come

    @precondition(lambda self: self.has_changed)
    @invariant()
    def the_reports_and_the_list_agree(self):
        listed = {}
        for model in self.assigned:
            children = self.those_with(model)
            expected = {str(child): model.in_the_report(child) for child in children}
            if self.is_due("report", model, self.assigned, expected):
                assert reading.report(self.desk, self.row(model)) == expected
            finished = sum(model.stage(child) == "Finished" for child in children)
            listed[model.title] = f"{finished} of {len(children)} finished"
        assert reading.assignment_list(self.desk, self.classroom_id) == listed

    @precondition(lambda self: self.has_changed)
    @invariant()
    def the_board_of_each_assignment_agrees(self):
        for model in self.assigned:
            expected = {str(child): model.on_the_board(child) for child in self.those_with(model)}
            if self.is_due("board", model, self.assigned, expected):
                tiles = reading.board(self.desk, self.classroom_id, model)
                assert set(tiles) == set(expected)
                for name, tile in tiles.items():
                    assert tile in expected[name]

    @precondition(lambda self: self.has_changed)
    @invariant()
    def the_whole_board_agrees_and_follows_the_child_who_just_moved(self):
        shared, tiles = reading.heading_and_board(self.desk, self.classroom_id)
        assert set(tiles) == {str(child) for child in self.children}
        for child in self.children:
            tile, _, to_do = tiles[str(child)].partition(" To do: ")
            if to_do:
                (model,) = [a for a in self.assigned if a.title == to_do]
                assert (model.is_open, model.stage(child)) == (True, "Not started")
            if any(place.turns for a in self.assigned for place in a.counted(child)):
                assert not tile.startswith("Not started")
            shown = [a for a in self.assigned if a.title == shared or tile.endswith(a.title)]
            for model in shown:
                assert tile.removesuffix(f" · {model.title}") in model.on_the_board(child)
            if not shown and "Free play" not in tile:
                assert not any(a.is_open and a.is_for(child) for a in self.assigned)
            if self.just_moved and self.just_moved[1] == child:
                assert shown == [self.just_moved[0]]
                assert tile.startswith(("Working", "Done"))

    @precondition(lambda self: self.has_changed)
    @invariant()
    def each_home_agrees_and_leads_to_every_game_under_way(self):
        for child in self.children:
            theirs = [a for a in self.assigned if a.is_open and a.has(child)]
            expected = {model.title: model.at_home(child) for model in theirs}
            without_a_button = {
                place.game_id
                for model in self.assigned
                if (place := model.playing(child)) and not model.has_a_button(child)
            }
            if self.is_due("home", child, self.children, (expected, without_a_button)):
                tasks, links = reading.home(self.devices[child])
                assert tasks == expected
                assert without_a_button <= links

    @precondition(lambda self: self.has_changed)
    @invariant()
    def teach_next_offers_practice_to_those_without_any(self):
        _, offered = reading.teach_next(self.desk, self.classroom_id)
        assert offered == {child.pk for child in self.without_practice()}


# test_pages_agree.py runs the same queries on PostgreSQL.
@pytest.mark.sqlite
def test_every_page_agrees_with_a_plain_model_whatever_is_done(desk, classroom, ada, omar, mei):
    children = [ada, omar, mei, add_student(classroom, "Kim")]
    for child in children:
        divide(child, wrong=2)
    devices, done = {child: signed_in(child) for child in children}, Counter()
    run_state_machine_as_test(
        seed(SEED)(lambda: AnyLesson(classroom, desk, devices, done)),
        # Shrinking a lesson would take minutes.
        settings=settings(max_examples=LESSONS, stateful_step_count=STEPS, phases=[Phase.generate]),
    )
    assert set(done) == set(ACTIONS)
