import pytest
from django.test import Client
from django.urls import reverse

from classroom.actions.students import add_student
from classroom.models import User
from gameplay.actions.class_game import playing
from gameplay.models import Game
from plumbing.refusals import Refusal
from tests.cast import signed_in

from .lesson import BEST, Child, started, words


@pytest.fixture
def game(classroom):
    return started(classroom, door_open=True)


def door(game):
    return reverse("gameplay:class_game_join", args=[game.classroom.code])


def test_a_guest_earns_stars_and_leaves_no_account_or_record(game, leader):
    guest = Child(game)
    guest.send(BEST)
    leader.press("next")
    assert (str(guest.player), game.stars) == ("Fox", 3)
    assert not Game.objects.exists()
    assert not User.objects.filter(role="student").exists()


def test_every_guest_has_a_name_of_their_own_until_the_game_is_full(game):
    guests = [playing.join(game, visitor=f"{number:032}") for number in range(playing.MOST_GUESTS)]
    assert len(set(map(str, guests))) == len(guests)
    with pytest.raises(Refusal, match="full"):
        playing.join(game, visitor="f" * 32)


def test_joining_as_a_guest_is_the_main_button_only_where_there_is_no_name_to_tap(game):
    link = reverse("classroom:class_link", args=[game.classroom.code])
    assert "button primary" in Client().get(link).text
    add_student(game.classroom, "Ada")
    page = Client().get(link)
    assert "as a guest" in words(page)
    assert "button primary" not in page.text


def test_a_closed_door_keeps_out_newcomers_only(game, leader):
    guest = Child(game)
    leader.press("door closed")
    assert "closed the door" in words(Client().post(door(game), follow=True))
    assert guest.client.get(door(game))["Location"] == game.get_absolute_url()
    assert game.players.count() == 1


def test_a_removed_guest_is_told_and_their_answer_does_not_count(game, leader):
    guest = Child(game)
    guest.send(BEST)
    leader.press(f"remove {guest.player.pk}", "next")
    assert "taken you out" in words(guest.client.post(door(game), follow=True))
    assert game.stars == 0


def test_a_guest_who_was_removed_by_mistake_is_let_back_in(game, leader):
    guest = Child(game)
    guest.send(BEST)
    leader.press("door closed", f"remove {guest.player.pk}")
    assert "Let Fox back in" in leader.reads()
    leader.press(f"let-back {guest.player.pk}")
    assert "0 of 1 answered" in leader.reads()
    assert "back in" not in leader.reads()
    guest.send(BEST)
    leader.press("next")
    assert game.stars == 3


def test_a_guest_finds_the_way_back_though_the_door_is_closed(game, leader):
    guest, link = Child(game), reverse("classroom:class_link", args=[game.classroom.code])
    leader.press("door closed")
    for page in (link, "/"):
        assert f'href="{game.get_absolute_url()}"' in guest.client.get(page).text
        assert game.get_absolute_url() not in Client().get(page).text
    assert "closed the door" in words(Client().get(link))
    assert "no names" not in words(guest.client.get(link)) + words(Client().get(link))
    leader.press("end")
    assert "Back to the class game" not in guest.client.get("/").text


def test_a_student_who_scans_the_code_plays_as_themselves(game, ada):
    page = signed_in(ada).post(door(game), follow=True)
    assert page.context["player"].student == ada


def test_the_class_code_offers_the_game_only_while_its_door_is_open(game, leader):
    link = reverse("classroom:class_link", args=[game.classroom.code])
    assert f'action="{door(game)}"' in Client().get(link).text
    leader.press("door closed")
    assert f'action="{door(game)}"' not in Client().get(link).text


@pytest.mark.parametrize("was_removed", [False, True])
def test_a_guest_is_led_to_the_next_game(game, leader, was_removed):
    guest = Child(game)
    if was_removed:
        leader.press(f"remove {guest.player.pk}")
    leader.press("end")
    started(game.classroom, door_open=True)
    assert guest.poll()["HX-Redirect"] == door(game)
