"""Whichever way a child plays, the stars on the ending are the stars that their home gains."""

import re

import pytest

from gameplay.actions.checks import run_check
from gameplay.actions.games import stop_games
from gameplay.engine.learning import STOPS
from gameplay.models import EarlierStars, Game, Mode
from gameplay.models.formats import FORMATS
from gameplay.player.stars import earned_at
from tests.cast import signed_in
from tests.gameplay.checks.sitting import sat
from tests.gameplay.class_game.lesson import BEST, Child, Leader, started
from tests.gameplay.pages import url, words
from tests.gameplay.playing import (
    finish_game,
    finish_turn,
    loaded_dice,
    solo_game,
    versus_game,
)
from tests.gameplay.trail.visiting import finish_visit, start_visit, visit


def at_home(student):
    return signed_in(student).get(url("home")).context["star_count"]


def on_the_ending(student, address):
    gained = re.findall(r"(\d+) new stars?", words(signed_in(student).get(address, follow=True)))
    return sum(map(int, gained))


def finished(game):
    finish_game(game)
    return url("table", game)


def solo(ada, teacher):
    return finished(solo_game(ada, rounds=2))


def practice(ada, teacher):
    return finished(solo_game(ada, mode=Mode.PRACTICE, skill="adding", rounds=2))


def practice_that_is_stopped(ada, teacher):
    game = solo_game(ada, mode=Mode.PRACTICE, skill="adding")
    finish_turn(game)
    stop_games(Game.objects.filter(pk=game.pk))
    return url("table", game)


def versus(ada, teacher):
    """It has no stars of its own, but taking 4 from 4 often enough earns some on the map."""
    game = versus_game(ada, teacher, rounds=14, score_checks=False)
    with loaded_dice("4 3 4 − ×"):
        return finished(game)


def trail(ada, teacher):
    return url("table", visit(ada, "add_within_10"))


def puzzles(ada, teacher):
    return url("table", visit(ada, STOPS[-1].key))


def hand_of_the_day(ada, teacher):
    address = signed_in(ada).post(url("hand_of_the_day")).url
    finish_visit(Game.objects.get())
    return address


def class_game(ada, teacher):
    game = started(ada.home_class)
    Child(game, ada).send(BEST)
    Leader(game, teacher).press("end")
    return game.get_absolute_url()


def check(ada, teacher):
    """It has no stars of its own either, but 25 right answers earn some on the map."""
    return sat(run_check(ada.home_class, "tables"), ada, mark=25).get_absolute_url()


WAYS = {
    Mode.SOLO: [solo],
    Mode.PRACTICE: [practice, practice_that_is_stopped],
    Mode.VERSUS: [versus],
    Mode.TRAIL: [trail, puzzles, hand_of_the_day],
    Mode.CLASS_GAME: [class_game],
    Mode.CHECK: [check],
}


def test_every_way_to_play_is_tried_here():
    assert set(WAYS) == set(FORMATS)


@pytest.mark.parametrize("play", [play for plays in WAYS.values() for play in plays])
def test_an_ending_shows_what_home_gains(ada, teacher, play):
    EarlierStars.objects.create(student=ada, stop="times_12", stars=2)
    assert at_home(ada) == 2
    ending = play(ada, teacher)
    assert on_the_ending(ada, ending) == at_home(ada) - 2 > 0


def test_a_game_in_the_middle_of_a_visit_is_counted_once_and_old_endings_stand(ada, teacher):
    begun = start_visit(ada, "add_within_10")
    endings = [versus(ada, teacher), url("table", finish_visit(begun)), trail(ada, teacher)]
    assert sum(on_the_ending(ada, ending) for ending in endings) == at_home(ada)


def test_finishing_a_land_gives_a_certificate_to_that_child_alone(ada, omar, teacher, classroom):
    for stop in STOPS[1:4]:
        EarlierStars.objects.create(student=ada, stop=stop.key, stars=2)
    assert "none here yet" in words(signed_in(ada).get(url("my_certificates")))
    games = (visit(ada, STOPS[0].key) for _ in range(5))
    game = next(game for game in games if earned_at(game.seats.get()).lands_finished)

    assert "certificate for Counting Meadow" in words(signed_in(ada).get(url("table", game)))
    assert "My certificate" in words(signed_in(ada).get(url("home"), {"land": "meadow"}))
    certificate = f"{ada} has finished every stop in Counting Meadow"
    assert certificate in words(signed_in(ada).get(url("my_certificates")))
    assert "none here yet" in words(signed_in(omar).get(url("my_certificates")))
    for_the_class = words(signed_in(teacher).get(url("class_certificates", classroom)))
    assert certificate in for_the_class
    assert str(omar) not in for_the_class
