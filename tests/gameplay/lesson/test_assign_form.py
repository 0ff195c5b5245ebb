from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from classroom.actions.classes import archive
from classroom.actions.students import add_student
from gameplay.actions.games import start_assignment
from gameplay.engine.dice import CLASSIC, STARTER, TIMES_TABLES
from gameplay.models import Assignment, ClassSettings
from tests.cast import make_class
from tests.gameplay.lesson.assigning import assigned, filled_in
from tests.gameplay.pages import url


@pytest.fixture
def submit(desk, classroom):
    return lambda **changes: desk.post(url("assign", classroom), filled_in(**changes))


@pytest.fixture
def in_new_york(classroom):
    classroom.time_zone = "America/New_York"
    classroom.save()


def test_the_untouched_form_assigns_ten_turns_to_everyone_at_once(submit, classroom, ada):
    submit()
    assignment = Assignment.objects.open().given_to(ada).get()
    assert (assignment.mode, assignment.rounds, assignment.limit, assignment.skill) == (
        "solo",
        10,
        None,
        "",
    )
    assert str(assignment).startswith("Solo game, ")


def test_a_double_click_assigns_once_and_a_different_assignment_twice(submit):
    submit()
    submit()
    assert Assignment.objects.count() == 1
    submit(rounds=5)
    assert Assignment.objects.count() == 2


def test_groups_get_different_assignments_and_a_newcomer_only_the_whole_classs(
    submit, classroom, ada, omar
):
    submit(title="All")
    submit(title="Group", whole_class="False", students=[ada.pk])
    newcomer = add_student(classroom, "Noor")
    titles = [
        sorted(assignment.title for assignment in Assignment.objects.open().given_to(student))
        for student in (ada, omar, newcomer)
    ]
    assert titles == [["All", "Group"], ["All"], ["All"]]


def test_a_child_of_another_class_cannot_be_chosen(submit, outsider):
    stranger = add_student(make_class(outsider), "Kim")
    assert "not in this class" in submit(whole_class="False", students=[stranger.pk]).text
    assert not Assignment.objects.exists()


@pytest.mark.parametrize(
    ("year", "own_dice", "dice", "turns"),
    [
        ("grade_2", CLASSIC, STARTER, 6),
        ("year_3", CLASSIC, CLASSIC, 10),
        ("year_4", CLASSIC, TIMES_TABLES, 10),
        ("year_4", STARTER, STARTER, 10),
        ("mixed", CLASSIC, CLASSIC, 10),
    ],
)
def test_the_form_starts_from_the_classs_year(desk, submit, classroom, year, own_dice, dice, turns):
    ClassSettings.objects.create(classroom=classroom, year=year, dice=str(own_dice))
    shown = desk.get(url("assign", classroom)).context["form"].initial
    assert (shown["dice"], shown["rounds"]) == (str(dice), turns)
    for mode in ("solo", "practice", "versus"):
        assert submit(mode=mode, dice=shown["dice"], skill=shown["skill"]).status_code == 302


@pytest.mark.parametrize(
    ("changes", "kept"),
    [
        ({"rounds": ""}, (None, 30, True)),
        ({"mode": "versus"}, (10, 30, False)),
        ({"mode": "practice", "skill": "dividing"}, (10, None, True)),
        ({"mode": "practice", "skill": "weak_spots"}, (10, None, False)),
    ],
)
def test_each_mode_keeps_only_the_options_that_it_uses(submit, changes, kept):
    submit(same_dice="on", **changes)
    assert Assignment.objects.values_list("rounds", "limit", "same_dice").get() == kept


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"mode": "practice", "skill": "tables"}, "Tick at least one times table"),
        ({"mode": "practice", "skill": "juggling"}, "not something to practise"),
        ({"mode": "practice", "rounds": ""}, "how many turns"),
        ({"rounds": "", "limit": ""}, "how many turns"),
        ({"rounds": 51}, "less than or equal to 50"),
        ({"rounds": "9" * 5000}, "whole number"),
        ({"whole_class": "False"}, "Tick at least one"),
        ({"title": "x" * 81}, "at most 80"),
        ({"title": "a\0b"}, "Null characters"),
        ({"dice": "1 2 3"}, "valid choice"),
        ({"due_at": "2020-01-01T10:00"}, "after the session opens"),
        ({"due_at": "9999-12-31T23:59"}, "Pick a year"),
        ({"opens_at": "soon"}, "both a date and a time"),
    ],
)
def test_a_bad_form_names_the_cause_and_keeps_what_was_typed(submit, changes, says):
    page = submit(hint_cap=2, **changes).text
    assert says in page
    assert '<option value="2" selected>' in page
    assert not Assignment.objects.exists()


def test_an_archived_class_gets_no_new_assignment(submit, classroom):
    archive(classroom)
    assert "This class is archived" in submit().text
    assert not Assignment.objects.exists()


@pytest.mark.usefixtures("in_new_york")
class TestClockChanges:
    def test_times_either_side_of_a_change_keep_their_own_offsets(self, submit):
        submit(opens_at="2088-03-13T09:00", due_at="2088-03-15T09:00")
        assignment = Assignment.objects.get()
        assert (assignment.opens_at.hour, assignment.due_at.hour) == (14, 13)
        assert not assignment.is_open

    def test_a_skipped_time_is_refused(self, submit):
        assert "there is no 02:30" in submit(due_at="2088-03-14T02:30").text

    def test_a_repeated_hour_opens_at_the_first_and_is_due_at_the_second(self, submit):
        submit(opens_at="2088-11-07T01:30", due_at="2088-11-07T01:30")
        assignment = Assignment.objects.get()
        assert (assignment.opens_at.hour, assignment.due_at.hour) == (5, 6)

    def test_editing_something_else_moves_no_time(self, desk, classroom):
        opens = datetime(2088, 11, 1, 12, 0, 45, tzinfo=UTC)
        first_half_past_one = datetime(2088, 11, 7, 5, 30, tzinfo=UTC)
        assignment = assigned(classroom, opens_at=opens, due_at=first_half_past_one)
        shown = {"opens_at": "2088-11-01T08:00", "due_at": "2088-11-07T01:30"}
        page = desk.get(url("assignment_edit", classroom, assignment)).text
        assert all(f'value="{time}"' in page for time in shown.values())
        desk.post(url("assignment_edit", classroom, assignment), filled_in(title="New", **shown))
        assignment.refresh_from_db()
        assert (assignment.title, assignment.opens_at, assignment.due_at) == (
            "New",
            opens,
            first_half_past_one,
        )

    def test_a_double_click_on_extend_adds_one_week_at_the_same_hour(self, desk, classroom):
        due = datetime(2088, 3, 12, 15, tzinfo=classroom.zone)
        assignment = assigned(classroom, due_at=due)
        seen = int(due.timestamp())
        assert f'value="{seen}"' in desk.get(url("assignments", classroom)).text
        for _click in range(2):
            desk.post(url("assignment_extend", classroom, assignment), {"due": seen})
        assignment.refresh_from_db()
        assert assignment.due_at == datetime(2088, 3, 19, 15, tzinfo=classroom.zone)


def test_editing_changes_later_games_and_not_one_under_way(desk, classroom, ada, omar):
    assignment = assigned(classroom)
    early = start_assignment(assignment, ada)
    before = early.options()
    changes = filled_in(mode="versus", rounds=7, rules="school", dice=str(STARTER))
    desk.post(url("assignment_edit", classroom, assignment), changes)
    assignment.refresh_from_db()
    early.refresh_from_db()
    late = start_assignment(assignment, omar)
    assert early.options() == before
    assert (late.mode, late.rounds, late.rules, late.dice_set) == ("solo", 7, "school", STARTER)


def test_emptying_the_opening_time_opens_it_now(desk, classroom):
    assignment = assigned(classroom, opens_at=timezone.now() + timedelta(days=1))
    desk.post(url("assignment_edit", classroom, assignment), filled_in(opens_at=""))
    assert Assignment.objects.open().get() == assignment


def test_chosen_times_tables_are_assigned_named_and_shown_again(submit, desk, classroom):
    submit(mode="practice", skill="tables", tables=[7, 6])
    assignment = Assignment.objects.get()
    assert (assignment.skill, str(assignment)) == (
        "tables:6,7",
        "Practice: The 6 and 7 times tables",
    )
    form = desk.get(url("assignment_edit", classroom, assignment)).context["form"]
    assert (form["skill"].value(), form["tables"].value()) == ("tables", (6, 7))


def test_named_facts_stay_picked_when_the_assignment_is_edited(submit, desk, classroom):
    submit(mode="practice", skill="facts:8x7")
    page = desk.get(url("assignment_edit", classroom, Assignment.objects.get()))
    assert '<option value="facts:7×8" selected>7 × 8</option>' in page.text


def test_unticked_tables_do_not_hold_up_a_session_that_is_not_practice(submit):
    submit(mode="solo", skill="tables")
    assert Assignment.objects.get().skill == ""
