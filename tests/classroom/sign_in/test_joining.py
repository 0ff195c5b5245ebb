import pytest
from django.test import Client
from django.urls import reverse

from classroom.access import classes_of
from classroom.actions import joining
from classroom.actions.second_classes import agree
from classroom.models import User
from tests.cast import HTMX, signed_in

from .children import card_of, scan, who_is_on


@pytest.fixture
def open_class(teacher, classroom):
    url = reverse("classroom:set_joining", args=[classroom.pk])
    signed_in(teacher).post(url, {"joining": "open"})
    return classroom


def ask(client, classroom, **fields):
    return client.post(reverse("classroom:join", args=[classroom.code]), fields, follow=True)


def answer(teacher, classroom, verdict, *students):
    fields = {"answer": verdict, "student": [student.pk for student in students]}
    signed_in(teacher).post(reverse("classroom:answer_joining", args=[classroom.pk]), fields)


def test_nobody_joins_a_closed_class(client, classroom):
    ask(client, classroom, given="Zed")
    assert not classroom.places.not_left().exists()


def test_a_new_child_is_in_no_list_until_approved(client, teacher, open_class, ada):
    page = ask(client, open_class, given="Ada", family="Moreno")
    newcomer = who_is_on(client)
    assert f"pictures/{card_of(newcomer).pictures[0]}." in page.text
    assert [str(child) for child in open_class.students()] == ["Ada"]
    assert not classes_of(newcomer)
    waiting = reverse("classroom:waiting", args=[open_class.pk])
    assert client.get(waiting, headers=HTMX).status_code == 204
    answer(teacher, open_class, "approve", newcomer)
    assert [str(child) for child in open_class.students()] == ["Ada L.", "Ada M."]
    assert "You are in" in client.get(waiting, headers=HTMX).text


def test_a_new_card_is_shown_only_until_the_child_has_noted_it(client, open_class):
    ask(client, open_class, given="Zed")
    client.post(reverse("classroom:card_noted"))
    assert "pictures/" not in client.get(reverse("classroom:waiting", args=[open_class.pk])).text


def test_a_child_joins_a_second_class_with_the_same_account(client, outsider, classroom, ada):
    theirs = outsider.classes_taught.get()
    joining.set_joining(theirs, True)
    scan(client, ada)
    assert "pictures/" not in ask(client, theirs, as_me="yes").text
    answer(outsider, theirs, "approve", ada)
    agree(theirs, ada)
    assert set(classes_of(ada)) == {classroom, theirs}
    assert who_is_on(client).home_class == classroom


def test_declining_erases_only_an_account_that_was_made_to_ask(client, outsider, ada):
    theirs = outsider.classes_taught.get()
    joining.set_joining(theirs, True)
    joining.join_as(theirs, ada)
    ask(client, theirs, given="Zed")
    answer(outsider, theirs, "decline", ada, who_is_on(client))
    assert list(User.objects.filter(role="student")) == [ada]
    assert not theirs.places.not_left().exists()


def test_an_answer_covers_only_the_waiting_children_that_it_names(teacher, open_class, ada):
    seen, late = (joining.join_as_new(open_class, name, "") for name in ("Zed", "Yara"))
    answer(teacher, open_class, "decline", ada, seen)
    assert {each.student for each in open_class.places.not_left()} == {ada, late}


def test_the_teacher_is_warned_of_a_child_who_is_on_the_list_already(teacher, open_class, ada):
    ask(Client(), open_class, given="ada", family="lind")
    panel = signed_in(teacher).get(reverse("classroom:sign_in_requests", args=[open_class.pk]))
    assert "Name is on your list already" in panel.text


def test_the_queue_has_a_limit_and_takes_nobody_twice(monkeypatch, open_class):
    monkeypatch.setattr(joining, "MOST_WAITING", 2)
    ask(Client(), open_class, given="Zed")
    assert "has asked already" in ask(Client(), open_class, given="zed").text
    ask(Client(), open_class, given="Yara")
    assert "Too many children" in ask(Client(), open_class, given="Xan").text
    assert open_class.places.not_left().count() == 2


@pytest.mark.parametrize("given", ["", " ", "\0", "x" * 61])
def test_a_name_must_be_a_name(client, open_class, given):
    assert "errorlist" in ask(client, open_class, given=given).text
    assert not open_class.places.not_left().exists()
