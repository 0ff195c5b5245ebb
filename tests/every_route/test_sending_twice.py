"""A double click, or a form that the browser sends again."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Barrier

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models import F
from django.test import Client, RequestFactory
from django.urls import reverse
from django.utils import timezone

from classroom.actions.joining import set_joining
from classroom.models import Card, User
from gameplay.models import Game
from plumbing import sending_twice
from plumbing.models import SentForm, Tally
from tests.cast import HTMX, signed_in
from tests.classroom.sign_in.children import card_of, scan, who_is_on
from tests.every_route.walk.routes import all_routes
from tests.every_route.walk.rules import regular
from tests.every_route.walk.walker import Walker
from tests.gameplay.pages import url, words
from tests.gameplay.versus.tables import versus_assignment
from tests.installations.servers import new_device

OUR_FIELDS = r'type="hidden" name="(csrfmiddlewaretoken|once)" value="(\w+)"'


def drawn(browser, page, **typed):
    """A form as the page would send it."""
    return dict(re.findall(OUR_FIELDS, browser.get(page).text)) | typed


def twin(browser):
    """The same browser, which never hears what the other is told."""
    copy = Client(enforce_csrf_checks=True)
    copy.cookies = deepcopy(browser.cookies)
    return copy


@pytest.fixture
def joining(client, classroom):
    set_joining(classroom, True)
    page = reverse("classroom:join", args=[classroom.code])
    return page, drawn(client, page, given="Zed")


@pytest.fixture
def inviting(teacher, classroom):
    browser, page = signed_in(teacher), reverse("classroom:invite", args=[classroom.pk])
    return browser, page, drawn(browser, url("class_settings", classroom), email="a@school.example")


def invitations_made():
    return Tally.objects.get().count


@pytest.mark.parametrize("first_answer_arrived", [False, True])
def test_a_child_who_asks_to_join_twice_gets_their_card(client, joining, first_answer_arrived):
    browser = twin(client)
    (browser if first_answer_arrived else twin(client)).post(*joining)
    page = browser.post(*joining, follow=True)
    zed = User.objects.get(first_name="Zed")
    assert who_is_on(browser) == zed
    assert f"pictures/{card_of(zed).pictures[0]}." in page.text


def test_a_repeat_signs_in_no_other_browser_and_not_the_next_child(client, joining, ada):
    client.post(*joining)
    stranger = Client(enforce_csrf_checks=True)
    assert stranger.post(*joining).status_code == 403
    assert who_is_on(stranger) is None
    scan(client, ada)
    assert twin(client).post(*joining).status_code == 403


def test_erasing_twice_says_once_that_it_is_done(teacher, classroom, ada):
    browser, page = signed_in(teacher), url("student_erase", classroom, ada)
    form = drawn(browser, page, confirm="on")
    twin(browser).post(page, form)
    assert words(browser.post(page, form, follow=True)).count("have been erased") == 1


def test_against_the_computer_twice_makes_one_table(teacher, classroom, ada):
    browser = signed_in(teacher)
    page = url("move_student", classroom, versus_assignment(classroom), ada)
    form = drawn(browser, page, to="computer")
    assert browser.post(page, form).url == browser.post(page, form).url
    assert Game.objects.count() == 1


def test_workers_of_a_real_server_give_one_answer(site):
    def send(cookies):
        with new_device() as device:
            answer = device.post(
                f"{server.url}/play/", form, cookies=cookies, allow_redirects=False
            )
            return answer.status_code, answer.headers["Location"], answer.cookies["visitor"]

    with site.serve(NODICE_WORKERS="2") as server, ThreadPoolExecutor(8) as threads:
        page = server.get("/")
        form = dict(re.findall(OUR_FIELDS, page.text))
        ((status, _game, _visitor),) = set(threads.map(send, [page.cookies] * 8))
    assert status == 302


def test_what_is_kept_cannot_be_read_without_the_form(client, joining):
    answer = client.post(*joining)
    kept = str(SentForm.objects.values().get())
    assert answer.cookies["sessionid"].value not in kept
    assert answer.url not in kept


@pytest.mark.django_db(transaction=True)
def test_sendings_that_arrive_together_act_once(inviting):
    browser, page, form = inviting
    ready = Barrier(4)

    def send(browser):
        try:
            ready.wait()
            return browser.post(page, form).url
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        answers = set(threads.map(send, [twin(browser) for _ in range(4)]))
    assert len(answers) == invitations_made() == 1


def test_other_answers_or_a_page_opened_again_make_another_form(inviting):
    browser, page, form = inviting
    browser.post(page, form)
    browser.post(page, form | {"email": "b@school.example"})
    browser.post(page, form | drawn(browser, "/"))
    assert invitations_made() == 3


def test_another_file_makes_another_form():
    def key(content):
        upload = SimpleUploadedFile("list.csv", content)
        request = RequestFactory().post("/", {"file": upload})
        sending = sending_twice.Sending(request)
        assert request.FILES["file"].read() == content
        return sending.key

    assert key(b"Ada") == key(b"Ada") != key(b"Omar")


def test_a_script_may_send_the_same_again_and_htmx_keeps_nothing(inviting):
    browser, page, form = inviting
    browser.post(page, form, headers=HTMX)
    del form["once"]
    browser.post(page, form)
    browser.post(page, form)
    assert (invitations_made(), SentForm.objects.count()) == (3, 0)


def test_a_double_click_on_a_wrong_secret_is_one_try(client, classroom, ada):
    page = reverse("classroom:tapped_name", args=[classroom.code, ada.pk])
    form = drawn(client, page, secret="not the one")
    first, second = client.post(page, form), client.post(page, form)
    assert "That is not it" in words(first)
    assert (second.status_code, second.text) == (200, first.text)
    assert Card.objects.get(student=ada).wrong_tries == 1
    SentForm.objects.update(sent_at=F("sent_at") - sending_twice.PAGE_KEPT_FOR)
    client.post(page, form)
    assert Card.objects.get(student=ada).wrong_tries == 2


def test_a_double_click_on_a_teachers_wrong_password_is_one_try(client, teacher):
    page = reverse("account_login")
    form = drawn(client, page, login=teacher.email, password="not the one")
    assert all("not correct" in words(client.post(page, form)) for _ in range(12))


def test_a_page_is_not_given_again_after_signing_out(teacher):
    browser, page = signed_in(teacher), url("class_create")
    form = drawn(browser, page, name="")
    assert browser.post(page, form).status_code == 200
    del browser.cookies[settings.SESSION_COOKIE_NAME]
    assert browser.post(page, form).status_code == 302


def test_a_repeat_waits_for_a_slow_form_but_not_for_a_dead_worker(client, db, monkeypatch):
    monkeypatch.setattr(sending_twice, "LONGEST_WAIT_SECONDS", 0)
    page, form = url("play_alone"), drawn(client, "/")
    sending_twice.Sending(RequestFactory().post(page, form)).claim()
    assert "Still working on it" in words(client.post(page, form))
    assert not Game.objects.exists()
    SentForm.objects.update(sent_at=timezone.now() - sending_twice.ABANDONED_AFTER)
    assert client.post(page, form).url == Game.objects.get().get_absolute_url()


def test_only_the_latest_are_kept_and_only_for_a_while(inviting, monkeypatch):
    monkeypatch.setattr(sending_twice, "MOST_KEPT", 2)
    browser, page, form = inviting
    for name in "ABC":
        browser.post(page, form | {"email": f"{name}@school.example"})
    sending_twice.clear_sent_forms()
    assert SentForm.objects.count() == 2
    SentForm.objects.update(sent_at=timezone.now() - sending_twice.KEPT_FOR)
    sending_twice.clear_sent_forms()
    assert not SentForm.objects.exists()


def test_every_form_that_writes_answers_with_a_redirect(db):
    walker, unsafe = Walker(), []
    for route, _ in all_routes():
        for form in walker.forms_of(route) if (who := regular(route, "POST")) else []:
            answer = walker.ask(who, "POST", walker.address(route), form)
            if answer.wrote - {"django_session"} and not answer.has_header("Location"):
                unsafe.append((route, answer.wrote))
    # Scripts send these. A second tap says what the first did, and a reply names its question.
    assert sorted(route for route, _wrote in unsafe) == ["gameplay:check_step", "gameplay:here"]
