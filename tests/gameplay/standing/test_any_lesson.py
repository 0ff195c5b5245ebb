"""Teachers and children do things in any order, and every page still agrees with a plain model.

A lesson is followed by the rest of a year. Throughout, no report on the past may change.
"""

from collections import Counter
from random import Random

import pytest
from django.db import transaction
from django.utils import timezone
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
from gameplay.models import Assignment
from tests.cast import signed_in
from tests.gameplay.reports.turns import divide

from . import past, reading
from .lesson import Lesson
from .year import Year

# Raise LESSONS, or change SEED, for a longer search.
SEED, LESSONS = 1, 2
# Each action, and how often a lesson has it. Most of a lesson is children playing.
ACTIONS = {
    **{"play_alone": 6, "play_at_a_table": 8, "seat": 3, "move_to_a_table": 2, "skip": 2},
    **{"leave": 1, "play_freely": 1, "assign": 1, "assign_practice": 1, "edit": 1, "untick": 1},
    **{"postpone": 1, "pause": 1, "end_the_lesson": 1, "reopen": 2, "extend": 1, "move_game": 2},
    **{"leave_out": 1, "put_back": 2, "remove": 1, "join_late": 1, "move_away": 1, "come_back": 1},
}
LATER = {
    **{"a_day_passes": 3, "set_a_repeat": 1, "set_homework": 2, "do_homework": 5},
    **{"close_homework": 1, "arrive_mid_year": 2, "change_class": 2, "leave_mid_year": 1},
    **{"be_restored": 1, "start_a_new_year": 1, "bring_the_class_back": 1},
    **{"correct_a_game": 1, "erase_a_child": 1, "merge_two_accounts": 1},
}
STEPS = sum(ACTIONS.values()) + 1 + sum(LATER.values())


class AnyLesson(Lesson, Year, RuleBasedStateMachine):
    def __init__(self, classroom, children, clock, done):
        super().__init__()
        # The last year has run past everyone's sign-in.
        desk = signed_in(classroom.teachers.get())
        devices = {child: signed_in(child) for child in children}
        self.clock, self.first_day = clock, timezone.localdate()
        self.undo = transaction.savepoint()
        self.cast, self.done, self.has_changed = (classroom, desk, devices), done, False

    def teardown(self):
        transaction.savepoint_rollback(self.undo)

    @initialize(luck=st.integers())
    def arrive(self, luck):
        self.begin(*self.cast, Random(luck))
        self.last_expected = {}
        self.to_come, self.rolls, self.rolls_before = self.shuffled(ACTIONS), None, None

    def shuffled(self, actions):
        return self.chance.sample(list(actions), sum(actions.values()), counts=actions.values())

    @rule(choice=st.integers(0, STEPS))
    def act(self, choice):
        """Drawn without putting back, so that a few lessons are enough to meet every action."""
        self.just_moved, self.has_changed = None, False
        if self.rolls is not None:
            self.rolls_before = {pk: set(roll) for pk, roll in self.rolls.items()}
            self.were_not_closed = [a.pk for a in Assignment.objects.all() if not a.is_closed]
        first = choice % (len(self.to_come) or 1)
        # One that has nothing to act on yet waits for its turn.
        for action in self.to_come[first:] + self.to_come[:first]:
            if getattr(self, action)():
                note(action)
                self.to_come.remove(action)
                self.done[action] += 1
                self.has_changed = True
                return
        if self.rolls is None:
            self.begin_the_year()
            self.to_come = self.shuffled(LATER)

    def those_with(self, model):
        return model.names(self.children)

    def is_in_the_lesson(self):
        return self.has_changed and self.rolls is None

    def is_due(self, page, subject, subjects, expected):
        """Reading pages is nearly all the cost. So of each child's home, and each assignment's
        report and board, a step reads those that should have changed, and one more in turn."""
        has_changed = self.last_expected.get((page, subject)) != expected
        self.last_expected[page, subject] = expected
        is_its_turn = subject == subjects[len(self.to_come) % len(subjects)]
        return has_changed or is_its_turn or not self.to_come

    @precondition(is_in_the_lesson)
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

    @precondition(is_in_the_lesson)
    @invariant()
    def the_board_of_each_assignment_agrees(self):
        for model in self.assigned:
            here = [child for child in self.those_with(model) if child in self.children]
            expected = {str(child): model.on_the_board(child) for child in here}
            if self.is_due("board", model, self.assigned, expected):
                tiles = reading.board(self.desk, self.classroom_id, model)
                assert set(tiles) == set(expected)
                for child in here:
                    tile = tiles[str(child)]
                    if self.has_played(child):
                        assert not tile.startswith("Not started")
                    tile = tile.replace("Played something else", "Not started")
                    assert tile in expected[str(child)]

    def has_played(self, child):
        return any(place.turns for a in self.assigned for place in a.counted(child))

    @precondition(is_in_the_lesson)
    @invariant()
    def the_whole_board_agrees_and_follows_the_child_who_just_moved(self):
        shared, tiles = reading.heading_and_board(self.desk, self.classroom_id)
        assert set(tiles) == {str(child) for child in self.children}
        for child in self.children:
            tile, _, to_do = tiles[str(child)].partition(" To do: ")
            if to_do:
                (model,) = [a for a in self.assigned if a.title == to_do]
                assert (model.is_open, model.stage(child)) == (True, "Not started")
            if self.has_played(child):
                assert not tile.startswith("Not started")
            shown = [a for a in self.assigned if a.title == shared or tile.endswith(a.title)]
            for model in shown:
                assert tile.removesuffix(f" · {model.title}") in model.on_the_board(child)
            if not shown and "Free play" not in tile:
                assert not any(a.is_open and a.is_for(child) for a in self.assigned)
            if self.just_moved and self.just_moved[1] == child:
                assert shown == [self.just_moved[0]]
                assert tile.startswith(("Working", "Done"))

    @precondition(is_in_the_lesson)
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

    @precondition(is_in_the_lesson)
    @invariant()
    def teach_next_offers_practice_to_those_without_any(self):
        _, offered = reading.teach_next(self.desk, self.classroom_id)
        assert offered == {child.pk for child in self.without_practice()}

    @precondition(lambda self: self.has_changed)
    @invariant()
    def no_report_on_the_past_changes(self):
        now = past.of_closed_sessions() | past.of_children_who_left()
        now |= past.of_classes(self.first_day)
        for subject in now.keys() & self.past.keys():
            assert now[subject] == self.past[subject], subject
        self.past = now

    @precondition(lambda self: self.has_changed and self.rolls_before is not None)
    @invariant()
    def a_session_that_has_just_closed_names_those_who_were_there(self):
        for session in Assignment.objects.not_called_off().filter(pk__in=self.were_not_closed):
            if session.is_closed:
                there = self.rolls_before[session.classroom_id]
                named = reading.report(signed_in(self.teacher), session)
                assert set(named) == {str(child) for child in there}


# test_pages_agree.py runs the same queries on PostgreSQL.
@pytest.mark.sqlite
def test_every_page_agrees_with_a_plain_model_whatever_is_done(clock, classroom, ada, omar, mei):
    children = [ada, omar, mei, add_student(classroom, "Kim")]
    for child in children:
        divide(child, wrong=2)
    done = Counter()
    run_state_machine_as_test(
        seed(SEED)(lambda: AnyLesson(classroom, children, clock, done)),
        # Shrinking a lesson would take minutes.
        settings=settings(max_examples=LESSONS, stateful_step_count=STEPS, phases=[Phase.generate]),
    )
    assert set(done) == {*ACTIONS, *LATER}
