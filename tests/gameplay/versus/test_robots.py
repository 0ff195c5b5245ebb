"""Choosing a computer player or a friend with two taps, and hurrying a computer."""

import re

import pytest
from django.test import Client

from gameplay.actions import pausing
from gameplay.engine.bot import Level
from gameplay.models import Game, Turn
from gameplay.models.robots import NAMES
from tests.cast import signed_in
from tests.gameplay.pages import next_move, send, url
from tests.gameplay.playing import roll, versus_game
from tests.gameplay.versus.tables import USUAL, names_at, open_table, press


def tap(client, page, name, value):
    """Press a button of the page's form that starts a game at once."""
    forms = re.findall(r"<form.*?</form>", client.get(page).text, re.S)
    (form,) = (form for form in forms if f'<button name="{name}" value="{value}"' in form)
    hidden = dict(re.findall(r'type="hidden"\s+name="(\w+)"\s+value="([^"]*)"', form))
    return client.post(url("one_device"), hidden | {name: value})


@pytest.mark.parametrize("visitor", [True, False])
def test_two_taps_from_the_front_page_or_free_play_start_a_game_with_a_robot(ada, visitor):
    client = Client() if visitor else signed_in(ada)
    assert visitor or f'href="{url("free_play")}' in client.get("/").text
    assert f'href="{url("robots")}' in client.get("/" if visitor else url("free_play")).text

    table = client.get(tap(client, url("robots"), "seat_2", "medium").url)

    assert names_at(Game.objects.get()) == ["Player 1" if visitor else "Ada", "Gizmo"]
    assert "robot-medium" in table.text
    assert visitor or ada.character.picture in table.context["screen"].side.scores[0].picture


def test_one_tap_seats_a_classmate_or_some_guests(ada, omar):
    tap(signed_in(ada), url("one_device"), "seat_2", omar.pk)
    tap(Client(), url("one_device"), "guests", 2)

    assert [names_at(game) for game in Game.objects.order_by("pk")] == [
        ["Ada", "Omar"],
        ["Player 1", "Player 2", "Player 3"],
    ]


@pytest.mark.parametrize(("guests", "why"), [(5, "only six seats"), ("x", "two to six")])
def test_too_many_guests_are_refused(db, guests, why):
    posted = USUAL | {"seat_1": "me", "seat_2": "easy", "guests": guests}

    assert why in Client().post(url("one_device"), posted).text
    assert not Game.objects.exists()


@pytest.mark.parametrize("level", Level)
def test_robots_at_one_table_have_different_names(ada, level):
    assert names_at(versus_game(ada, *[level] * 5))[1:] == NAMES[level]


def test_a_robot_keeps_its_name_when_another_gets_up(ada):
    game = open_table(ada)
    for seat in (1, 2):
        press(ada, game, "add", level="easy", seat=seat)
    press(ada, game, "remove", seat=game.seats.get(position=1).pk)

    assert "Add Beep (Easy)" in signed_in(ada).get(url("lobby", game)).text
    assert names_at(game) == ["Ada", "Doodle"]


def test_a_tap_finishes_one_robot_s_turn_however_late_or_often_it_comes(ada):
    game, client = versus_game(ada, Level.HARD, Level.EASY, limit=500, current=1), signed_in(ada)
    assert "Hurry up, Turbo!" in client.get(url("table", game)).text
    hurry = next_move(game, "hurry")
    roll(game)

    for _ in range(2):
        client.post(url("move", game), hurry)

    turn = Turn.objects.get()
    assert (turn.seat.level, turn.status) == (Level.HARD, Turn.Status.SCORED)


def test_no_tap_hurries_a_person_or_a_paused_robot(classroom, ada, omar):
    send(signed_in(omar), versus_game(ada, omar), "hurry")
    game = versus_game(ada, Level.EASY, current=1)
    pausing.pause(classroom)
    send(signed_in(ada), game, "hurry")

    assert not Turn.objects.exists()
