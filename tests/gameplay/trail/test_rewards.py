from dataclasses import replace

import pytest

from classroom.card_secrets import PICTURES
from classroom.looks import CHARACTERS
from gameplay.actions.crediting import leave_out
from gameplay.models import ClassSettings
from gameplay.player.stars import LOOKS, earned_at, stars_of, stars_on_the_map
from gameplay.reports.learning import knowledge_of
from gameplay.reports.weekly_goal import this_week
from tests.cast import signed_in
from tests.gameplay.pages import url, words
from tests.gameplay.playing import finish_game, solo_game

from .visiting import start_visit, visit


def stars(student):
    return stars_of(student, knowledge_of(student))


def test_the_stars_of_a_game_that_is_left_out_go_with_it(ada):
    practice = solo_game(ada, mode="practice", skill="adding", rounds=2)
    finish_game(practice)
    assert stars(ada) == 6
    leave_out(practice, ada)
    assert stars(ada) == 0


def test_stars_open_a_character_and_are_not_spent(ada):
    def choose(**look):
        page = signed_in(ada).post(url("my_things"), look, follow=True)
        ada.refresh_from_db()
        return words(page)

    assert "not open yet" in choose(chosen_character="owl")
    assert "not open yet" in choose(dice_colour="tartan")
    assert (ada.chosen_character, ada.dice_colour) == ("", "")
    finish_game(solo_game(ada, mode="practice", skill="adding", rounds=2))
    choose(chosen_character="owl")
    assert (ada.character.key, stars(ada)) == ("owl", 6)


def test_no_character_is_a_sign_in_picture():
    assert not set(CHARACTERS) & set(PICTURES)


@pytest.mark.database
def test_the_weekly_goal_counts_days_with_a_finished_visit(ada, omar, classroom, clock):
    ClassSettings.objects.create(classroom=classroom, days_a_week=2)
    start_visit(omar)
    for visits in (2, 1, 1):
        for _ in range(visits):
            visit(ada, stop=None)
        clock.wait(days=1)
    week = this_week(classroom, [ada.pk, omar.pk])
    assert (week.days_of(ada.pk), week.days_of(omar.pk)) == (3, 0)
    assert (week.class_days, week.class_target) == (2, 4)
    assert "This week 0 of 2 days" in words(signed_in(omar).get(url("home")))
    assert "This week 3 days ✓ ✓ ✓ Class" in words(signed_in(ada).get(url("home")))
    clock.wait(days=4)
    assert this_week(classroom, [ada.pk]).days_of(ada.pk) == 0


def test_each_present_is_announced_once_though_a_star_on_the_map_opens_it(ada, clock, monkeypatch):
    one_for_each_star = [replace(LOOKS[-1], stars=count) for count in range(1, 100)]
    monkeypatch.setattr("gameplay.player.stars.LOOKS", one_for_each_star)
    announced = []
    for _ in range(3):
        clock.wait(days=1)
        announced += earned_at(visit(ada).seats.get()).opened
    knowledge = knowledge_of(ada)
    assert stars_on_the_map(knowledge)
    assert announced == one_for_each_star[: stars_of(ada, knowledge)]
