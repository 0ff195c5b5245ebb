"""A session that repeats. The clock starts on a Monday at 09:00 UTC."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from gameplay.actions import assignments
from gameplay.actions.class_settings import save_settings
from gameplay.actions.games import start_assignment
from gameplay.actions.series import stop_games_left_behind
from gameplay.models import Assignment, ClassSettings, Game, Series
from gameplay.player.to_do import tasks_of
from gameplay.reports.standing import standings
from tests.cast import make_class, signed_in
from tests.gameplay.pages import words
from tests.gameplay.playing import finish_game

from .assigning import filled_in, planned, repeating

MONDAY, WEDNESDAY, FRIDAY = 0, 2, 4


@pytest.fixture
def post(clock, teacher, classroom):
    def send(name, *ids, **form):
        url = reverse(f"gameplay:{name}", args=[classroom.pk, *ids])
        return signed_in(teacher).post(url, filled_in(**form), follow=True)

    return send


def sessions(classroom):
    return list(classroom.assignments.order_by("opens_at"))


def days_from_today(classroom):
    return [(each.opens_at.date() - timezone.localdate()).days for each in sessions(classroom)]


def on_the_home_page(student):
    return [task.assignment for task in tasks_of(student)]


def test_it_repeats_on_its_weekdays_with_new_dice_and_skips_unticked_weeks(post, classroom):
    page = post("assign", same_dice="on", **repeating(MONDAY, WEDNESDAY, weeks=3, skip=[1]))
    assert "4 sessions are planned" in page.text
    assert days_from_today(classroom) == [0, 2, 14, 16]
    assert len({each.seed for each in sessions(classroom)}) == 4


def test_the_list_and_a_childs_home_show_one_at_a_time_with_no_worker(post, classroom, ada, clock):
    post("assign", **repeating(MONDAY, WEDNESDAY, weeks=2))
    for session, days in zip(sessions(classroom), [2, 5, 2, 30], strict=True):
        assert on_the_home_page(ada) == list(classroom.assignments.listed()) == [session]
        assert [each.is_open for each in sessions(classroom)].count(True) == 1
        clock.wait(days=days)


def test_closing_todays_brings_back_no_older_one(post, classroom, ada, clock):
    post("assign", **repeating(MONDAY, WEDNESDAY, FRIDAY, weeks=1))
    clock.wait(days=2)
    _, today, friday = sessions(classroom)
    assignments.close(today)
    assert (on_the_home_page(ada), list(classroom.assignments.listed())) == ([], [friday])


@pytest.mark.parametrize("starts_in_days", [0, 1])
def test_its_row_says_closed_only_when_no_date_is_left(post, classroom, starts_in_days):
    planned(classroom, starts_in_days=starts_in_days)
    first, second, last = sessions(classroom)
    page = post("assignment_close", first.pk)
    assert [row.assignment for row in page.context["assignments"]] == [second]
    assert "Its other dates still open" in page.text
    assert "Closed" not in page.text
    post("assignment_close", second.pk)
    assert post("assignment_close", last.pk).text.count("Closed") == 1


def test_calling_one_off_leaves_the_one_before_open(post, classroom, ada, clock):
    post("assign", **repeating(MONDAY, WEDNESDAY, FRIDAY, weeks=1))
    monday, wednesday, _ = sessions(classroom)
    assignments.close(wednesday)
    clock.wait(days=3)
    assert on_the_home_page(ada) == list(classroom.assignments.listed()) == [monday]


def test_one_never_gives_way_before_it_is_due(post, classroom, ada, clock):
    post("assign", days_to_do_it=3, **repeating(MONDAY, WEDNESDAY, weeks=1))
    clock.wait(days=3)
    assert on_the_home_page(ada) == sessions(classroom)
    clock.wait(days=1)
    assert on_the_home_page(ada) == sessions(classroom)[1:]


def test_a_game_left_behind_is_stopped_and_goes_on_if_reopened(post, classroom, ada, omar, clock):
    post("assign", **repeating(MONDAY, WEDNESDAY, FRIDAY, weeks=1))
    monday = sessions(classroom)[0]
    left, playing = start_assignment(monday, ada), start_assignment(monday, omar)
    clock.wait(days=2)
    Game.objects.filter(pk=playing.pk).update(moved_at=timezone.now())
    stop_games_left_behind()
    assert list(Game.objects.filter(status=Game.Status.STOPPED)) == [left]
    assert "is open again, until Fri" in post("assignment_reopen", monday.pk).text
    assert Game.objects.get(pk=left.pk).status == Game.Status.PLAYING


def test_it_keeps_the_time_on_each_classs_clock_when_the_clocks_change(post, classroom, teacher):
    classroom.time_zone = "Europe/London"
    classroom.save()
    other = make_class(teacher, "5C", time_zone="Australia/Sydney")
    post("assign", classes=other.pk, days_to_do_it=0, **repeating(FRIDAY, weeks=52))
    other.time_zone = "America/New_York"
    save_settings(other, ClassSettings.of(other))
    for each in (classroom, other):
        opens = [session.opens_at.astimezone(each.zone) for session in sessions(each)]
        due = [session.due_at.astimezone(each.zone) for session in sessions(each)]
        assert {f"{moment:%a %H:%M}" for moment in opens} == {"Fri 07:00"}
        assert {f"{moment:%a %H:%M}" for moment in due} == {"Fri 23:59"}
        assert len({moment.utcoffset() for moment in opens}) == 2


def test_an_edit_changes_this_one_or_all_after_it(post, classroom, clock):
    days = repeating(MONDAY, WEDNESDAY, weeks=2)
    post("assign", **days)
    clock.wait(days=2)
    before = sessions(classroom)
    opens = f"{before[2].opens_at:%Y-%m-%dT%H:%M}"
    post("assignment_edit", before[2].pk, rounds=4, opens_at=opens, applies_to="this", **days)
    assert [each.rounds for each in sessions(classroom)] == [10, 10, 4, 10]
    post("assignment_edit", before[1].pk, rounds=6, applies_to="rest", **days)
    assert [each.rounds for each in sessions(classroom)] == [10, 6, 6, 6]
    assert [(s.pk, s.opens_at) for s in sessions(classroom)] == [(s.pk, s.opens_at) for s in before]


def test_the_days_and_times_still_to_come_can_change(post, classroom, ada):
    post("assign", **repeating(MONDAY, WEDNESDAY, weeks=2))
    first, _, next_monday, _ = sessions(classroom)
    days = repeating(MONDAY, FRIDAY, weeks=3) | {"opening_time": "15:30"}
    post("assignment_edit", first.pk, applies_to="rest", whole_class=False, students=ada.pk, **days)
    assert days_from_today(classroom) == [0, 4, 7, 11, 14, 18]
    assert [each.opens_at.hour for each in sessions(classroom)] == [7, 15, 15, 15, 15, 15]
    assert sessions(classroom)[2] == next_monday
    assert all(list(each.students()) == [ada] for each in sessions(classroom))


def rows(assignments):
    return [(each.pk, each.opens_at, each.due_at, each.rounds) for each in assignments]


def test_a_change_from_a_later_date_leaves_the_earlier_dates_alone(post, classroom):
    post("assign", days_to_do_it=0, **repeating(MONDAY, WEDNESDAY, weeks=3))
    before = sessions(classroom)
    days = repeating(MONDAY, FRIDAY, weeks=3) | {"opening_time": "15:30", "days_to_do_it": 2}
    page = post("assignment_edit", before[4].pk, applies_to="rest", rounds=4, **days)
    after = sessions(classroom)
    assert days_from_today(classroom) == [0, 2, 7, 9, 14, 18]
    assert rows(after[:4]) == rows(before[:4])
    assert [(f"{s.opens_at:%a %H:%M} {s.due_at:%a}", s.rounds) for s in after[4:]] == [
        ("Mon 15:30 Wed", 4),
        ("Fri 15:30 Sun", 4),
    ]
    assert "every Mon, Wed until" in words(page)
    assert [str(each.pattern) for each in after] == ["Mon, Wed"] * 4 + ["Mon, Fri"] * 2


def test_a_change_from_an_earlier_date_replaces_a_later_change(post, classroom):
    post("assign", **repeating(MONDAY, WEDNESDAY, weeks=3))
    before = sessions(classroom)
    post("assignment_edit", before[4].pk, applies_to="rest", **repeating(MONDAY, FRIDAY, weeks=3))
    post("assignment_edit", before[2].pk, applies_to="rest", **repeating(MONDAY, 1, weeks=3))
    assert days_from_today(classroom) == [0, 2, 7, 8, 14, 15]


def test_a_later_due_time_reaches_this_one_so_nobody_is_late(post, classroom, ada, clock):
    days = repeating(MONDAY, weeks=2)
    post("assign", rounds=1, days_to_do_it=0, **days)
    today = sessions(classroom)[0]
    post("assignment_edit", today.pk, applies_to="rest", rounds=1, days_to_do_it=3, **days)
    assert [f"{each.due_at:%a %H:%M}" for each in sessions(classroom)] == ["Thu 23:59"] * 2
    clock.wait(days=2)
    today.refresh_from_db()
    finish_game(start_assignment(today, ada))
    assert not standings([today], [ada.pk])[today.pk][ada.pk].late


def test_an_extension_outlasts_a_change_to_anything_but_the_due_time(post, classroom):
    days = repeating(MONDAY, weeks=2) | {"days_to_do_it": 0}
    post("assign", **days)
    first, extended = sessions(classroom)
    assignments.extend(extended)
    post("assignment_edit", first.pk, applies_to="rest", **days | {"opening_time": "08:00"})
    assert (sessions(classroom)[1].opens_at.hour, sessions(classroom)[1].due_at) == (
        8,
        extended.due_at,
    )


def test_a_change_from_a_past_date_spares_those_that_are_over(post, classroom, clock):
    days = repeating(MONDAY, WEDNESDAY, weeks=2)
    post("assign", **days)
    clock.wait(days=7)
    first, change = sessions(classroom)[0], {"applies_to": "rest", "rounds": 4, **days}
    assert "This session has closed." in post("assignment_edit", first.pk, **change).text
    assert [each.rounds for each in sessions(classroom)] == [10, 10, 10, 10]
    assignments.reopen(first)
    post("assignment_edit", first.pk, **change)
    assert [each.rounds for each in sessions(classroom)] == [4, 10, 4, 4]


def test_its_kind_cannot_change_under_a_later_date_that_was_played(post, classroom, ada, clock):
    days = repeating(MONDAY, WEDNESDAY, weeks=1)
    post("assign", **days)
    clock.wait(days=2)
    past, today = sessions(classroom)
    start_assignment(today, ada)
    page = post("assignment_edit", past.pk, applies_to="rest", mode="versus", **days)
    assert "A later date has been played" in page.text
    assert [each.mode for each in sessions(classroom)] == ["solo", "solo"]


def test_a_series_that_has_yet_to_begin_can_start_sooner(post, classroom):
    days = repeating(WEDNESDAY, weeks=3)
    post("assign", **days | {"first_day": timezone.localdate() + timedelta(days=7)})
    post("assignment_edit", sessions(classroom)[0].pk, applies_to="rest", **days)
    assert days_from_today(classroom) == [2, 9, 16]


def test_stopping_drops_what_is_to_come_and_leaves_todays_open(post, classroom, ada, clock):
    post("assign", **repeating(MONDAY, WEDNESDAY, weeks=2))
    first = sessions(classroom)[0]
    assert "3 sessions still to come were dropped" in post("stop_repeating", first.pk).text
    clock.wait(days=10)
    assert sessions(classroom) == on_the_home_page(ada) == [first]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"last_day": ""}, "needs this"),
        ({"last_day": "2001-01-01"}, "before the first"),
        ({"last_day": "9999-12-31"}, "within a year"),
        ({"weeks": []}, "leave no day"),
    ],
)
def test_a_plan_that_makes_no_sense_is_refused_whole(post, classroom, ada, change, reason):
    group = {"whole_class": False, "students": ada.pk, "new_group": "Owls"}
    assert reason in post("assign", **group, **repeating(MONDAY, weeks=2) | change).text
    assert not any(rows.exists() for rows in (Assignment.objects, Series.objects, classroom.groups))


def test_several_classes_get_it_at_once_or_none_does(post, classroom, teacher, monkeypatch):
    other = make_class(teacher, "5C", time_zone="Asia/Tokyo")
    due = f"{timezone.now() + timedelta(days=3):%Y-%m-%d}T15:00"
    assert "5C has it too" in post("assign", classes=other.pk, due_at=due).text
    [ours], [theirs] = sessions(classroom), sessions(other)
    assert theirs.is_open
    assert theirs.seed != ours.seed
    assert theirs.due_at.astimezone(other.zone).hour == ours.due_at.hour == 15
    ours.delete()
    monkeypatch.setattr(assignments, "MOST_ASSIGNMENTS", 1)
    assert "A class can have" in post("assign", classes=other.pk, rounds=2).text
    assert sessions(classroom) == []
