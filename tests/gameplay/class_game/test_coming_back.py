"""A class game takes children from what they were doing, and costs them nothing there."""

import pytest
from django.urls import reverse

from gameplay.actions import pausing
from gameplay.actions.class_game import leading
from gameplay.actions.versus import lobbies, seating
from gameplay.lesson.tables import tables_for_home
from gameplay.models import ClassGame, Game
from gameplay.player.whereabouts import Whereabouts
from tests.cast import HTMX, signed_in
from tests.gameplay import playing
from tests.gameplay.pages import url
from tests.gameplay.versus.tables import open_table, versus_assignment

from .lesson import Leader


@pytest.fixture
def lead(clock, classroom, teacher):
    """Starts a class game, as the set-up form does."""

    def start(**fields):
        game = leading.start(ClassGame(classroom=classroom, rules="school", **fields), 5)
        return Leader(game, teacher)

    return start


def poll_from(client, page, poll):
    """Where a page's poll sends the child, if anywhere."""
    headers = HTMX | {"HX-Current-URL": f"http://testserver{page}"}
    return client.get(poll, headers=headers).get("HX-Redirect")


def tap_the_logo(client):
    return poll_from(client, "/", reverse("gameplay:home_tables"))


def way_back(client, game):
    return client.get(game.get_absolute_url()).context["screen"].felt.way_back


def play_for(leader, clock, minutes):
    for _ in range(minutes // 10):
        clock.wait(minutes=10)
        leader.press("next")


def fresh(table):
    return Game.objects.get(pk=table.pk)


def test_the_way_back_outlasts_the_logo_and_a_second_game(lead, ada):
    table, client = playing.solo_game(ada), signed_in(ada)
    for page in (url("table", table), None):
        leader = lead()
        if page:
            assert poll_from(client, page, url("poll", table)) == leader.game.get_absolute_url()
        assert tap_the_logo(client) == leader.game.get_absolute_url()
        client.get(leader.game.get_absolute_url())
        leader.press("end")
        assert way_back(client, leader.game) == url("table", table)


def test_a_later_class_game_has_its_own_way_back(lead, ada):
    client = signed_in(ada)
    for page in (url("my_things"), url("my_progress")):
        assert poll_from(client, page, url("follow")) is None
        leader = lead()
        client.get(poll_from(client, page, url("follow")))
        leader.press("end")
        assert way_back(client, leader.game) == page


def test_a_child_who_goes_home_afterwards_is_called_to_their_table(lead, classroom, ada, omar):
    (table,) = seating.seat_class(versus_assignment(classroom), [ada, omar])
    client = signed_in(ada)
    client.get(url("table", table))
    leader = lead()
    poll_from(client, url("table", table), url("poll", table))
    leader.press("end")
    assert tap_the_logo(client) == url("table", table)


@pytest.mark.parametrize("has_devices", [True, False])
def test_no_table_is_held_up_or_forgotten_meanwhile(lead, clock, classroom, ada, omar, has_devices):
    (table,) = seating.seat_class(versus_assignment(classroom), [ada, omar])
    leader = lead(has_devices=has_devices)
    for _ in range(4):
        clock.wait(minutes=10)
        assert (fresh(table).is_held_up, fresh(table).is_idle) == (False, False)
        leader.press("next")
    leader.press("end")
    assert not any((fresh(table).is_held_up, fresh(table).is_idle, fresh(table).is_paused))
    assert Whereabouts.of(ada).call.url == url("table", table)
    clock.wait(minutes=2)
    assert fresh(table).is_held_up


def test_a_table_seated_during_it_is_not_held_up(lead, clock, classroom, ada, omar):
    lead()
    (table,) = seating.seat_class(versus_assignment(classroom), [ada, omar])
    clock.wait(minutes=5)
    assert not fresh(table).is_held_up


def test_a_waiting_table_stays_open_unless_it_had_closed_before(lead, clock, ada, omar, mei):
    closed = open_table(mei)
    clock.wait(minutes=11)
    waiting, leader = open_table(ada), lead()
    play_for(leader, clock, minutes=70)
    lobbies.clear_forgotten_lobbies()
    leader.press("end")
    assert tables_for_home(omar) == [waiting]
    assert not Game.objects.filter(pk=closed.pk).exists()
    assert not lobbies.may_start(fresh(waiting), omar)
    lobbies.join(fresh(waiting), omar)
    clock.wait(minutes=10)
    assert not fresh(waiting).takes_players


def test_a_waiting_table_outlasts_a_pause_too(clock, classroom, ada):
    waiting = open_table(ada)
    pausing.pause(classroom)
    clock.wait(minutes=20)
    pausing.unpause(classroom)
    assert fresh(waiting).takes_players
