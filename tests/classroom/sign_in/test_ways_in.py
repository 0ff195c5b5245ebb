import math
import re

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import reverse

from classroom.actions.classes import archive
from classroom.actions.students import add_student, enrol, remove_student
from classroom.card_secrets import PICTURES, SECRET_LENGTH
from classroom.card_words import WORDS
from classroom.forms.proof import ProofForm
from classroom.models import Card
from tests.cast import make_class

from .children import SIGN_IN, card_of, scan, tap, tap_wrongly, type_words, who_is_on


@pytest.fixture
def word_child(teacher):
    return add_student(make_class(teacher, "6C", sign_in="words"), "Noor", "Aziz")


def test_a_child_types_the_code_taps_her_name_and_her_pictures(client, classroom, ada, omar):
    sloppy = f" {classroom.code[:3].lower()} - {classroom.code[3:]} "
    names = client.post(SIGN_IN, {"code": sloppy}, follow=True)
    assert reverse("classroom:tapped_name", args=[classroom.code, ada.pk]) in names.text
    assert tap(client, ada).url == "/"
    assert who_is_on(client) == ada


def test_the_right_pictures_in_the_wrong_order_are_wrong(client, ada):
    assert "That is not it" in tap_wrongly(client, ada).text
    assert who_is_on(client) is None


def test_the_name_list_shows_only_what_tells_children_apart(client, classroom, ada, omar):
    add_student(classroom, "Ada", "Moreno")
    page = client.get(f"/go/{classroom.code}/").text
    assert re.findall(r"<bdi>([^<]+)</bdi>\s*</a>\s*</li>", page) == ["Ada L.", "Ada M.", "Omar"]
    assert not re.search(f"Lind|Moreno|Khan|{ada.username}", page)


def test_words_ignore_case_and_spaces(client, word_child):
    typed = {
        "username": f" {word_child.username.upper()} ",
        "password": card_of(word_child).password.replace(" ", "").title(),
    }
    client.post(SIGN_IN, typed)
    assert who_is_on(client) == word_child


def test_a_class_with_words_shows_no_names_and_takes_no_pictures(client, word_child):
    assert "Noor" not in client.get(f"/go/{word_child.home_class.code}/").text
    assert tap(client, word_child).status_code == 404


def test_joining_a_picture_class_does_not_weaken_a_card_of_words(client, classroom, word_child):
    enrol(classroom, word_child)
    tap(client, word_child, classroom=classroom)
    assert who_is_on(client) is None
    tap(client, word_child, card_of(word_child).words, classroom)
    assert who_is_on(client) == word_child


def test_a_child_of_another_class_cannot_be_named(client, classroom, word_child):
    assert tap(client, word_child, classroom=classroom).status_code == 404


def test_a_teacher_cannot_come_in_by_the_childrens_door(client, teacher):
    page = client.post(SIGN_IN, {"username": teacher.username, "password": "a b c"})
    assert "find that username" in page.text


def test_a_qr_code_replaces_whoever_was_signed_in(client, ada, omar):
    scan(client, ada)
    assert scan(client, omar).url == "/"
    assert who_is_on(client) == omar


def test_a_child_in_no_class_cannot_sign_in(client, classroom, ada):
    remove_student(classroom, ada)
    assert scan(client, ada).status_code == 404
    type_words(client, ada)
    assert who_is_on(client) is None


def test_archiving_ends_the_code_but_a_card_can_go_on_to_next_year(client, classroom, ada):
    archive(classroom)
    assert "That class has ended" in tap(client, ada).text
    assert who_is_on(client) is None
    scan(client, ada)
    assert who_is_on(client) == ada


def test_next_survives_every_step(client, classroom, ada):
    query = "?next=/somewhere/%3Fturn%3D2"
    assert f"/accounts/login/{query}" in client.get(SIGN_IN + query).text
    names = client.post(SIGN_IN + query, {"code": classroom.code}, follow=True)
    assert f"/{ada.pk}/{query}" in names.text
    assert tap(client, ada, query=query).url == "/somewhere/?turn=2"


@pytest.mark.parametrize(
    "target",
    ["//evil.example", "https://evil.example/", "http://testserver//evil.example", "/%5Cevil", "x"],
)
def test_next_never_leaves_the_site(client, ada, target):
    assert tap(client, ada, query=f"?next={target}").url == "/"


def test_a_device_offers_the_class_that_it_was_last_in(client, classroom, ada):
    assert classroom.code not in client.get(SIGN_IN).text
    scan(client, ada)
    client.post(reverse("account_logout"))
    assert f"/go/{classroom.code}/" in client.get(SIGN_IN).text


def test_proof_signs_nobody_in_and_shares_the_lock(ada):
    right = {"secret": " ".join(card_of(ada).pictures)}
    assert ProofForm(ada, right).is_valid()
    ada.refresh_from_db()
    assert ada.signed_in_until is None
    tap_wrongly(Client(), ada, times=4)
    assert not ProofForm(ada, {"secret": "cat cat cat"}).is_valid()
    assert ProofForm(ada, right).has_error("secret", "locked")


@pytest.mark.parametrize("junk", ["\0", "é" * 5000, "<b>", "---", "ß٣", "http://["])
def test_junk_is_refused_politely(client, classroom, ada, junk):
    for url, fields in [
        (SIGN_IN, {"code": junk, "next": junk}),
        (SIGN_IN, {"username": junk, "password": junk}),
        (SIGN_IN, {"username": ada.username, "password": junk}),
        (f"/go/{classroom.code}/{ada.pk}/", {"secret": junk}),
    ]:
        assert client.post(url, fields).status_code == 200
    assert client.get(f"/go/{classroom.code}/{10**30}/").status_code == 404
    assert who_is_on(client) is None


@pytest.mark.parametrize(
    ("given", "stem"), [("Zoë", "zoe"), ("Anne-Marie", "anne"), ("美玲", "|".join(WORDS["en"]))]
)
def test_a_username_can_be_typed_on_any_keyboard(classroom, given, stem):
    assert re.fullmatch(f"({stem})[3479]{{3}}", add_student(classroom, given).username)


def test_more_namesakes_than_three_digits_can_number_all_get_cards(classroom):
    for number in range(70):
        add_student(make_class(classroom.teachers.get(), f"Class {number}"), "Ada")
    assert Card.objects.count() == 70


def test_secrets_are_drawn_from_enough_to_choose_from():
    assert math.perm(len(PICTURES), SECRET_LENGTH) == 3360
    assert math.perm(len(set(WORDS["en"])), SECRET_LENGTH) > 1_500_000
    assert all(finders.find(f"pictures/{picture}.svg") for picture in PICTURES)
