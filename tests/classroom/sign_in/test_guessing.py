from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom import lookups
from classroom.actions.cards import GuessResult, try_secret
from classroom.actions.students import make_student
from classroom.models import Card
from plumbing.models import Tally
from tests.cast import HTMX, make_class, signed_in

from .children import SIGN_IN, scan, tap, tap_wrongly, type_words, who_is_on


def run_out_the_lock():
    Card.objects.update(locked_until=timezone.now())


@pytest.mark.sqlite
def test_300_children_at_one_address_get_in_though_one_in_five_mistypes_everything(teacher):
    for method in ["pictures", "words"] * 5:
        classroom = make_class(teacher, sign_in=method)
        for number in range(30):
            child, device = make_student(classroom, f"Child {number}", "", ""), Client()
            if number % 5 == 0:
                device.post(SIGN_IN, {"code": classroom.code[:-1]})
                device.post(SIGN_IN, {"username": "nobody", "password": "a b c"})
                type_words(device, child, "not my words")
            assert device.post(SIGN_IN, {"code": classroom.code}).status_code == 302
            (tap if method == "pictures" else type_words)(device, child)
            assert who_is_on(device) == child


def test_five_wrong_tries_lock_one_child_on_every_device_and_by_either_secret(client, ada, omar):
    assert "Too many tries" not in tap_wrongly(Client(), ada, times=4).text
    assert "Too many tries" in type_words(Client(), ada, "not my words").text
    assert "Too many tries" in tap(client, ada).text
    assert "Too many tries" in type_words(client, ada).text
    assert who_is_on(client) is None
    tap(client, omar)
    assert who_is_on(client) == omar


def test_getting_it_right_forgives_earlier_slips(client, ada):
    for _ in range(2):
        tap_wrongly(client, ada, times=4)
        assert tap(client, ada).status_code == 302


def test_a_lock_runs_out(client, ada):
    tap_wrongly(client, ada, times=5)
    run_out_the_lock()
    tap(client, ada)
    assert who_is_on(client) == ada


def test_locks_grow_and_tries_during_one_do_not_lengthen_it(client, ada):
    minutes = []
    for _ in range(5):
        tap_wrongly(client, ada, times=11)
        minutes.append(
            round((Card.objects.get().locked_until - timezone.now()) / timedelta(minutes=1))
        )
        run_out_the_lock()
    assert minutes == [5, 15, 60, 720, 720]


def test_a_locked_childs_qr_code_still_works(client, ada):
    tap_wrongly(Client(), ada, times=5)
    scan(client, ada)
    assert who_is_on(client) == ada


@pytest.mark.django_db(transaction=True)
def test_tries_sent_at_once_are_no_more_than_five(ada):
    def guess(_):
        try:
            return try_secret(ada, "cat cat cat", pictures=True)
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as workers:
        verdicts = Counter(workers.map(guess, range(40)))
    assert verdicts == {GuessResult.WRONG: 4, GuessResult.LOCKED: 36}
    assert Card.objects.get().wrong_tries == 5


def test_the_teacher_sees_locks_and_lifts_one_or_all(teacher, classroom, ada, omar, mei):
    desk, requests = signed_in(teacher), reverse("classroom:sign_in_requests", args=[classroom.pk])
    for child in (ada, omar, mei):
        tap_wrongly(Client(), child, times=5)
    assert all(name in desk.get(requests).text for name in ("Ada", "Omar", "Mei"))
    desk.post(reverse("classroom:unlock", args=[classroom.pk, ada.pk]))
    assert [tap(Client(), child).status_code for child in (ada, omar)] == [302, 200]
    desk.post(reverse("classroom:unlock_all", args=[classroom.pk]))
    assert [tap(Client(), child).status_code for child in (omar, mei)] == [302, 302]
    panel = desk.get(requests)
    assert "Locked" not in panel.text
    seen = {"seen": panel.context["requests"].digest}
    assert desk.get(requests, seen, headers=HTMX).status_code == 204


def test_one_browser_guessing_codes_is_stopped_before_the_school_is(client, classroom):
    client.get(SIGN_IN)
    for number in range(lookups.MISSES_PER_BROWSER):
        assert client.get(f"/go/WRONG{number}/").status_code == 404
    assert client.get(f"/go/{classroom.code}/").status_code == 429
    assert "Too many tries" in client.post(SIGN_IN, {"code": classroom.code}).text
    assert Client().get(f"/go/{classroom.code}/").status_code == 200


def test_an_address_guessing_codes_is_stopped_but_the_class_is_not_shut_out(
    monkeypatch, classroom, ada
):
    monkeypatch.setattr(lookups, "MISSES_PER_ADDRESS", 3)
    link, class_device = f"/go/{classroom.code}/", Client()
    class_device.get(link)
    for number in range(3):
        Client().get(f"/go/WRONG{number}/")
    assert Client().get(link, headers={"X-Forwarded-For": "192.0.2.9"}).status_code == 429
    assert Client().get(link, REMOTE_ADDR="192.0.2.9").status_code == 200
    assert tap(class_device, ada).status_code == 302
    assert scan(Client(), ada).status_code == 302
    Tally.objects.update(expires_at=timezone.now())
    assert Client().get(link).status_code == 200


def test_behind_a_proxy_each_address_has_its_own_allowance(monkeypatch, settings, classroom):
    settings.NODICE_PROXIES = 1
    monkeypatch.setattr(lookups, "MISSES_PER_ADDRESS", 1)
    Client().get("/go/WRONG/", headers={"X-Forwarded-For": "192.0.2.1"})
    statuses = [
        Client().get(f"/go/{classroom.code}/", headers={"X-Forwarded-For": hops}).status_code
        for hops in ("192.0.2.2, 192.0.2.1", "192.0.2.2")
    ]
    assert statuses == [429, 200]


def test_guessing_usernames_is_stopped_except_on_the_class_own_devices(monkeypatch, ada):
    monkeypatch.setattr(lookups, "MISSES_PER_ADDRESS", 1)
    class_device = Client()
    class_device.get(f"/go/{ada.home_class.code}/")
    Client().post(SIGN_IN, {"username": "nobody", "password": "a b c"})
    assert "Too many tries" in type_words(Client(), ada).text
    assert type_words(class_device, ada).status_code == 302
