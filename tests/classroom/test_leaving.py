"""What a child is told, and can still do, once they are removed, declined or moved."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.actions import joining
from classroom.actions.cards import reset_card
from classroom.actions.classes import archive
from classroom.actions.students import (
    add_student,
    enrol,
    enrol_all,
    move_student,
    move_students,
    remove_student,
    remove_students,
)
from classroom.models import Place, User
from gameplay.actions.class_settings import save_settings
from gameplay.models import ClassSettings
from tests.cast import HTMX, make_class, signed_in
from tests.gameplay.pages import send
from tests.gameplay.playing import solo_game, state_of, versus_game

from .sign_in.children import card_of, scan, who_is_on

SIGN_IN = reverse("classroom:student_sign_in")


def taps_in(classroom, student):
    """Whether the class's code and the card's pictures sign the child in."""
    client = Client()
    name = reverse("classroom:tapped_name", args=[classroom.code, student.pk])
    is_listed = name in client.get(reverse("classroom:class_link", args=[classroom.code])).text
    client.post(name, {"secret": " ".join(card_of(student).pictures)})
    return is_listed and who_is_on(client) == student


def printed_card(teacher, classroom, student):
    card = reverse("classroom:student_card", args=[classroom.pk, student.pk])
    return signed_in(teacher).get(card).text


def test_a_removed_child_is_signed_out_and_told_why_once(client, classroom, ada):
    game = solo_game(ada)
    scan(client, ada)
    remove_student(classroom, ada)
    assert client.get(game.get_absolute_url(), headers=HTMX)["HX-Redirect"] == SIGN_IN
    assert "Ada, you are signed out. Your teacher took you out of 4B" in client.get(SIGN_IN).text
    assert "took you out" not in client.get(SIGN_IN).text
    assert not who_is_on(client)


def test_only_their_own_card_tells_that_a_child_was_removed(client, classroom, ada):
    remove_student(classroom, ada)
    assert "took you out of 4B" in client.get(card_of(ada).link_path).text
    guess = {"username": ada.username, "password": "not the words"}
    assert "took you out" not in client.post(SIGN_IN, guess).text
    assert "took you out" in client.post(SIGN_IN, guess | {"password": card_of(ada).password}).text
    assert not who_is_on(client)


def test_a_child_with_another_class_stays_signed_in_but_cannot_play_on(teacher, classroom, ada):
    enrol(make_class(teacher, "Club"), ada)
    game, client = solo_game(ada), signed_in(ada)
    remove_student(classroom, ada)
    send(client, game, "roll")
    assert not game.turns.exists()
    assert "took you out of 4B" in client.get(game.get_absolute_url(), follow=True).text

    enrol(classroom, ada)
    send(client, game, "roll")
    assert game.turns.exists()
    assert "took you out" not in client.get("/", follow=True).text


def test_a_leavers_opponent_plays_on_against_the_computer(classroom, ada, omar):
    game = versus_game(ada, omar, rounds=2)
    remove_student(classroom, ada)
    assert [seat.player for seat in state_of(game).seats if seat.playing] == [omar, None]


def test_a_declined_newcomer_is_told_so(client, classroom):
    joining.set_joining(classroom, True)
    client.post(reverse("classroom:join", args=[classroom.code]), {"given": "Zed"})
    joining.decline(classroom, classroom.places.not_left())
    page = client.get(reverse("classroom:waiting", args=[classroom.pk]), follow=True).text
    assert "has not added you to 4B" in page
    assert "to carry on" not in page


def test_a_declined_child_with_a_card_is_told_so(outsider, ada):
    theirs = outsider.classes_taught.get()
    joining.set_joining(theirs, True)
    joining.join_as(theirs, ada)
    joining.decline(theirs, theirs.places.not_left())
    page = signed_in(ada).get(reverse("classroom:waiting", args=[theirs.pk]), follow=True).text
    assert "The teacher of 6A did not add you" in page


def test_a_restored_child_has_their_id_again(classroom):
    sam = add_student(classroom, "Sam", "Kim", "s43")
    remove_student(classroom, sam)
    enrol(classroom, sam)
    assert sam.places.not_left().get().roster_id == "s43"


@pytest.mark.parametrize("way", ["pictures", "words"])
def test_a_card_works_after_two_moves_until_it_is_replaced(teacher, classroom, ada, way):
    second, third = (make_class(teacher, name, sign_in=way) for name in ("5C", "6D"))
    move_student(classroom, ada, second)
    move_student(second, ada, third)
    archive(classroom)
    assert taps_in(classroom, ada)
    assert not taps_in(second, ada)
    reset_card(ada)
    assert not taps_in(classroom, ada)
    assert taps_in(third, ada) == (way == "pictures")


def test_a_moved_child_is_asked_for_what_their_card_shows(teacher, classroom, ada):
    words_class = make_class(teacher, "5C", sign_in="words")
    move_student(classroom, ada, words_class)
    assert User.objects.get(pk=ada.pk).card.uses_pictures
    assert classroom.code in printed_card(teacher, words_class, ada)


def test_a_moved_childs_card_changes_with_their_new_classs(teacher, classroom, ada):
    new_class = make_class(teacher, "5C")
    move_student(classroom, ada, new_class)
    new_class.sign_in = "words"
    save_settings(new_class, ClassSettings.of(new_class))
    assert ada.username in printed_card(teacher, new_class, ada)


def test_a_pictures_card_printed_in_a_words_class_signs_her_in(teacher, classroom, ada):
    club = make_class(teacher, "Club", sign_in="words")
    enrol(club, ada)
    assert classroom.code in printed_card(teacher, club, ada)
    assert taps_in(classroom, ada)
    remove_student(classroom, ada)
    assert taps_in(classroom, ada)
    remove_student(club, ada)
    assert not taps_in(classroom, ada)


def test_many_children_come_and_go_in_as_many_queries_as_a_few(teacher):
    def queries(size):
        old, new = make_class(teacher), make_class(teacher)
        children = [add_student(old, "Sam", f"Kim{n}") for n in range(size)]
        with CaptureQueriesContext(connection) as made:
            remove_students(old, children)
            enrol_all(old, [Place(student=child) for child in children])
            move_students(old, children, new)
        assert new.students().count() == size
        return len(made)

    assert queries(12) == queries(2)


def test_accents_do_not_send_a_name_to_the_end_of_the_list(classroom):
    in_order = ["ada", "Eli", "Émile", "Eva", "Łucja", "Mei", "Øystein", "Zoe"]
    for name in reversed(in_order):
        add_student(classroom, name)
    assert [str(student) for student in classroom.students()] == in_order
