"""The rows of a class's or an assignment's report: flags, progress and order."""

from datetime import timedelta

import pytest
from django.utils import timezone

from classroom.actions.students import add_student, remove_student
from gameplay.actions.assignments import close
from gameplay.actions.games import start_assignment
from gameplay.engine.dice import STARTER
from gameplay.models import ClassSettings
from gameplay.reports.figures import Figures, Share
from gameplay.reports.flags import flags_for, strength
from gameplay.reports.grid import grid_of, sort_rows
from gameplay.reports.scope import Scope
from gameplay.templatetags.reports import graded
from tests.gameplay.playing import finish_game, finish_turn, solo_game

from .turns import DIVIDING, TIMES_ZERO, divide, play_turn


def row_of(student):
    return grid_of(Scope(student.home_class, student)).rows[0]


def flags(student):
    return [flag.words for flag in row_of(student).flags]


def live_on_zero(student, turns):
    game = solo_game(student)
    for _ in range(turns):
        play_turn(game, TIMES_ZERO, ("(5 + 2) x 0", 0))


@pytest.mark.parametrize(
    ("count", "of", "grade"),
    [(0, 2, ""), (1, 3, "fair"), (3, 5, "fair"), (79, 100, "fair"), (4, 5, "good")],
)
def test_a_share_is_graded_once_it_has_three_tries(count, of, grade):
    assert strength(Share(count, of)) == grade


def test_a_child_who_never_divides_is_untested(ada):
    live_on_zero(ada, 4)
    assert flags(ada) == ["Too few turns to tell"]
    live_on_zero(ada, 1)
    assert flags(ada) == ["Untested: adding, subtracting, dividing"]


def test_a_sign_that_the_classs_dice_lack_is_not_flagged(classroom, ada):
    live_on_zero(ada, 5)
    ClassSettings.objects.create(classroom=classroom, dice=str(STARTER))
    assert flags(ada) == ["Untested: adding, subtracting"]


def test_a_child_with_hints_on_most_turns_is_untested_not_strong(ada):
    divide(ada, right=3)
    game = solo_game(ada)
    for _ in range(4):
        assert not row_of(ada).untested
        play_turn(game, DIVIDING, hints=1)
    row = row_of(ada)
    assert flags(ada) == ["Untested: hints on most turns"]
    assert graded(row.figures.accuracy, row.untested) == "3 of 3"


def test_a_child_who_keeps_missing_a_sign_is_stuck_on_it(ada):
    divide(ada, right=1, wrong=2)
    assert flags(ada)[0] == "Stuck on dividing"


def test_those_with_no_turns_come_last_in_either_order(classroom, ada, omar, mei):
    divide(ada, right=2)
    divide(omar, right=1, wrong=1)
    rows = grid_of(Scope(classroom)).rows
    assert [row.student for row in sort_rows(rows, "dividing", False)] == [omar, ada, mei]
    assert [row.student for row in sort_rows(rows, "dividing", True)] == [ada, omar, mei]


def test_names_sort_as_in_a_register(classroom):
    for name in ("Zoë", "Émile", "de Vries", "Finn"):
        add_student(classroom, name)
    names = [str(row.student) for row in grid_of(Scope(classroom)).rows]
    assert names == ["de Vries", "Émile", "Finn", "Zoë"]


def test_the_play_of_a_student_who_left_stays_in_the_total(classroom, ada, omar):
    divide(ada, right=1)
    divide(omar, wrong=2)
    remove_student(classroom, omar)
    grid = grid_of(Scope(classroom))
    assert [row.student for row in grid.rows] == [ada]
    assert (grid.departed.figures.accuracy, grid.total.accuracy) == (Share(0, 2), Share(1, 3))


def test_an_assignment_shows_progress_and_late_work(classroom, ada, omar, mei):
    zoe, _not_chosen = add_student(classroom, "Zoë"), add_student(classroom, "Kim")
    assignment = classroom.assignments.create(title="Warm-up", rounds=2, whole_class=False)
    assignment.chosen_students.set([ada, omar, mei, zoe])
    divide(ada, right=3)
    finish_game(start_assignment(assignment, ada))
    finish_turn(start_assignment(assignment, mei))
    assignment.due_at = timezone.now()
    finish_game(start_assignment(assignment, omar))

    def progress():
        rows = grid_of(Scope(classroom, assignment=assignment)).rows
        return [(r.standing.stage.label, r.figures.finished_turns, r.standing.late) for r in rows]

    assert progress() == [
        ("Finished", 2, False),
        ("Started", 1, False),
        ("Finished", 2, True),
        ("Not started", 0, False),
    ]
    assignment.due_at += timedelta(days=7)
    close(assignment)
    assert progress()[1:3] == [("Stopped", 1, False), ("Finished", 2, False)]


def test_a_sign_is_weak_once_a_third_of_its_tries_are_missed(ada, omar):
    divide(ada, right=5, wrong=2)
    divide(omar, right=4, wrong=2)
    assert "Stuck on dividing" not in flags(ada)
    assert "Stuck on dividing" in flags(omar)


def test_doing_the_other_step_first_counts_against_brackets_and_no_sign(ada):
    game = solo_game(ada)
    for _ in range(2):
        play_turn(game, "5 2 + × 4", ("(5 + 2) x 4", 13))
    assert flags(ada) == ["Ignores brackets"]


def test_a_child_is_never_both_stuck_and_too_early_to_judge(ada):
    divide(ada, wrong=3)
    assert flags(ada) == ["Stuck on dividing"]


def test_a_red_accuracy_with_no_weak_skill_is_explained():
    figures = Figures()
    figures.add({"right": 3, "checked": 6, "played": 6})
    assert [flag.words for flag in flags_for(figures, [])] == ["Several misses"]
