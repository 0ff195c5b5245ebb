from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.actions.students import enrol
from gameplay.models import Assignment, ClassSettings, Game
from gameplay.player.to_do import games_under_way
from tests.cast import make_class, signed_in
from tests.gameplay.pages import words
from tests.gameplay.playing import finish_game, finish_turn, new_game, solo_game


@pytest.fixture
def assignment(classroom):
    return Assignment.objects.create(classroom=classroom, title="Warm-up", rounds=3)


def start(student, assignment):
    return signed_in(student).post(reverse("gameplay:play_assignment", args=[assignment.pk]))


def test_an_assignment_shows_its_progress_and_resumes_where_it_was_left(ada, assignment):
    assert "Warm-up 3 turns Start" in words(signed_in(ada).get("/"))
    first = start(ada, assignment)
    finish_turn(Game.objects.get())
    assert "Warm-up 1 of 3 turns Carry on" in words(signed_in(ada).get("/"))
    assert start(ada, assignment).url == first.url
    finish_game(Game.objects.get())
    assert "3 of 3 turns ✓ Done" in words(signed_in(ada).get("/"))
    assert start(ada, assignment).url == first.url


def test_a_game_on_one_device_is_its_hosts_to_carry_on_even_with_no_seat(ada, omar):
    new_game([omar, None], host=ada, one_device=True, mode="versus", limit=30)
    assert "Carry on Versus game" in words(signed_in(ada).get("/"))
    assert "Carry on" not in words(signed_in(omar).get("/"))


def test_the_due_time_is_in_the_class_time_zone(ada, classroom, assignment):
    classroom.time_zone = "America/New_York"
    classroom.save()
    assignment.due_at = datetime(2030, 1, 4, 20, tzinfo=UTC)
    assignment.save()
    assert "due Fri 4 Jan, 15:00" in words(signed_in(ada).get("/"))


def test_a_due_day_is_named_only_when_no_other_day_could_be_meant(ada, classroom, assignment):
    for days, by_name in [(1, True), (6, True), (7, False), (-1, False)]:
        due = timezone.localtime(timezone=classroom.zone).replace(hour=15, minute=0)
        assignment.due_at = due + timedelta(days=days)
        assignment.save()
        said = words(signed_in(ada).get("/"))
        assert (f"due {assignment.due_at:%A}, 15:00" in said) == by_name


def test_an_assignment_for_others_or_for_later_is_neither_listed_nor_started(ada, omar, assignment):
    assignment.whole_class = False
    assignment.opens_at = timezone.now() + timedelta(hours=1)
    assignment.save()
    assignment.chosen_students.add(omar)
    assert all("Warm-up" not in words(signed_in(child).get("/")) for child in (ada, omar))
    assert start(ada, assignment).status_code == 404
    assert start(omar, assignment).url == "/"
    assert not Game.objects.exists()


def test_free_play_follows_the_rules_of_the_class_that_was_picked(ada, teacher, outsider):
    club = make_class(teacher, "Maths club")
    enrol(club, ada)
    ClassSettings.objects.create(classroom=club, rules="school")
    url = reverse("gameplay:play_alone")
    signed_in(ada).post(url, {"class": club.pk})
    game = Game.objects.get()
    assert (game.classroom, game.rules, game.limit, game.rounds) == (club, "school", 30, None)
    assert signed_in(ada).post(url, {"class": outsider.classes_taught.get().pk}).status_code == 404


def test_of_free_games_that_look_alike_only_the_latest_is_offered(ada):
    earlier, latest = solo_game(ada, rounds=1), solo_game(ada, rounds=1)
    assert games_under_way(ada) == [latest]
    finish_game(latest)
    assert games_under_way(ada) == [earlier]
