"""A child's sign-in runs out while their page is open."""

import re

from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import resolve, reverse
from django.utils import timezone

from classroom.devices import FORMS_FOR_ANYONE
from gameplay.models import Game
from tests.classroom.sign_in.children import SIGN_IN, card_of, scan, who_is_on
from tests.every_route.walk.pages import page_requests
from tests.every_route.walk.walker import Walker, asks_for_sign_in


def forms_on(page, url):
    """Where each form posts to, and its hidden fields."""
    for tag, inside in re.findall(r"(<form\b[^>]*>)(.*?)</form>", page.text, re.DOTALL):
        if 'method="post"' in tag:
            action = re.search(r'\saction="([^"]+)"', tag)
            hidden = re.findall(r'type="hidden"\s+name="(\w+)"\s+value="([^"]*)"', inside)
            yield action[1].strip() if action else url, dict(hidden)


def test_every_form_on_a_childs_page_leads_to_sign_in_and_writes_nothing(db):
    walker, tried = Walker(), set()
    for _route, who, url in page_requests(walker):
        if who != "student":
            continue
        for action, fields in forms_on(walker.ask(who, "GET", url), url):
            route = resolve(action.partition("?")[0]).view_name
            if route not in FORMS_FOR_ANYONE:
                answer = walker.ask("visitor", "POST", action, fields)
                assert asks_for_sign_in(answer), (url, action)
                assert answer.wrote <= {"plumbing_sentform"}, (url, action)
                tried.add(route)
    assert {"gameplay:play_alone", "gameplay:visit_trail", "gameplay:one_device"} <= tried


def left_open(child, url):
    device = Client(enforce_csrf_checks=True)
    scan(device, child)
    forms = list(forms_on(device.get(url), url))
    Session.objects.update(expire_date=timezone.now())
    return device, forms


def test_play_leads_to_sign_in_and_then_home_and_starts_no_visitors_visit(ada):
    device, forms = left_open(ada, "/")
    play, fields = next(form for form in forms if reverse("gameplay:visit_trail") in form[0])
    answer = device.post(play, fields, headers={"Referer": "http://testserver/"})
    assert (answer.url, Game.objects.count()) == (f"{SIGN_IN}?next=/", 0)


def test_the_next_child_can_sign_in_on_a_page_that_was_drawn_for_the_last(ada, omar):
    device, forms = left_open(ada, SIGN_IN)
    words = {"username": omar.username, "password": card_of(omar).password}
    fields = dict(forms)[SIGN_IN]
    assert fields["drawn_for"] == str(ada.pk)
    device.post(SIGN_IN, fields | words)
    assert who_is_on(device) == omar
