"""Which launches are believed, and in which browser."""

import re
import time

import pytest
from django.test import Client

from classroom.models import User
from lms.models import Launch, Person, Platform
from lms.protocol import launches, names

from .launching import Device, connected, linked, words


@pytest.fixture(autouse=True)
def ada_is_linked(course, ada):
    linked(course, ada, "s1")


def assert_refused(response, why):
    assert response.status_code == 403
    assert "That link did not work" in words(response)
    assert why in words(response)
    assert "ticket" not in response.text


def test_the_request_sent_back_has_all_that_moodle_insists_on(platform, client):
    asked = {"iss": platform.issuer, "login_hint": "7", "lti_message_hint": '{"cmid":3}'}
    url = client.get("/lti/login/", asked | {"target_link_uri": "https://elsewhere.example"}).url
    assert url.startswith(platform.auth_url + "?scope=openid&response_type=id_token&")
    assert "response_mode=form_post&prompt=none&client_id=hill&" in url
    assert "redirect_uri=http%3A%2F%2Ftestserver%2Flti%2Flaunch%2F&" in url
    assert url.endswith("login_hint=7&lti_message_hint=%7B%22cmid%22%3A3%7D")


def test_an_unknown_issuer_or_client_is_sent_nowhere(platform, client):
    for asked in ({"iss": "https://other.example"}, {"iss": platform.issuer, "client_id": "x\0"}):
        assert_refused(client.get("/lti/login/", asked), "No platform is registered")


def test_the_same_launch_is_accepted_once(device):
    form = device.form()
    assert device.post(form).status_code == 200
    assert_refused(device.post(form), "used already")


def test_erasing_the_child_does_not_make_their_launch_good_again(device, ada):
    form = device.form()
    device.post(form)
    ada.delete()
    assert_refused(device.post(form), "used already")


@pytest.mark.parametrize("seconds", [5, 90, -90])
def test_a_platform_whose_clock_is_a_little_out_is_believed(device, ada, seconds):
    then = int(time.time()) + seconds
    device.launch(more={"iat": then, "nbf": then, "exp": then + 60})
    assert device.user_id == ada.pk


SPOILT = {
    "signature": ({"signed_with": "a stranger's"}, "signature is wrong"),
    "no algorithm": ({"algorithm": "none"}, "RS256"),
    "shared secret": ({"algorithm": "HS256", "signed_with": "x" * 32}, "RS256"),
    "other algorithm": ({"algorithm": "RS512"}, "RS256"),
    "audience": ({"more": {"aud": "another"}}, "audience"),
    "second audience": ({"more": {"aud": ["hill", "another"]}}, "audience"),
    "authorised party": ({"more": {"azp": "another"}}, "audience"),
    "issuer": ({"more": {"iss": "https://issuer.example.org"}}, "another issuer"),
    "nonce": ({"more": {"nonce": "guessed"}}, "nonce"),
    "no nonce": ({"more": {"nonce": None}}, "not whole"),
    "deployment": ({"more": {names.DEPLOYMENT: "2"}}, "Deployment “2” is not registered"),
    "expired": ({"more": {"iat": 1000, "exp": 2000}}, "expired"),
    "future": ({"more": {"iat": 2**33, "exp": 2**34}}, "future"),
    "never expires": ({"more": {"exp": None}}, "not whole"),
    "odd expiry": ({"more": {"exp": [1]}}, "not whole"),
    "anonymous": ({"sub": None}, "not whole"),
    "odd person": ({"sub": "s1\0"}, "both a person and a course"),
    "no course": ({"more": {names.CONTEXT: "maths"}}, "both a person and a course"),
    "version": ({"more": {names.VERSION: "1.1"}}, "not a kind"),
    "kind": ({"more": {names.MESSAGE_TYPE: "LtiStartProctoring"}}, "not a kind"),
}


@pytest.mark.parametrize(("about", "why"), SPOILT.values(), ids=SPOILT)
def test_a_spoilt_token_is_refused_with_a_plain_page(device, about, why):
    assert_refused(device.post(device.form(**about)), why)
    assert not Launch.objects.exists()


def test_a_wrong_old_or_borrowed_state_is_refused(device, monkeypatch):
    form = device.form()
    assert_refused(device.post(form | {"state": form["state"] + "x"}), "state")
    assert_refused(device.post(form | {"state": device.begin()["state"]}), "nonce")
    assert_refused(device.post(form | {"id_token": "not.a.token"}), "can’t be read")
    monkeypatch.setattr(launches, "STATE_LASTS", -1)
    assert_refused(device.post(form), "too old")


def test_a_launch_works_only_in_the_browser_that_began_it(device, platform, ada):
    ticket, other = device.ticket(), Device(platform)
    assert_refused(other.enter(ticket), "another browser")
    device.enter(ticket)
    assert (other.user_id, device.user_id) == (None, ada.pk)


def test_a_framed_launch_needs_no_cookie_but_only_our_page_can_use_its_ticket(
    device, platform, ada
):
    ticket, window = device.ticket(), Device(platform)
    for headers in ({}, {"Origin": "null"}, {"Origin": platform.addresses}):
        assert window.enter(ticket, headers, framed="yes").status_code == 403
    window.enter(ticket, framed="yes")
    assert window.user_id == ada.pk
    assert_refused(Device(platform).enter(ticket, framed="yes"), "used already")


def test_a_ticket_runs_out(clock, device):
    ticket = device.ticket()
    clock.wait(minutes=61)
    assert_refused(device.enter(ticket), "too old")


def test_keys_are_picked_by_kid_and_fetched_once(device, pretend):
    pretend.kids = ["first", "second"]
    assert [device.post(device.form(kid)).status_code for kid in pretend.kids] == [200, 200]
    assert_refused(device.post(device.form("second", signed_with="first")), "signature")
    assert len(pretend.calls) == 1


def test_an_unknown_kid_fetches_the_keys_again_but_not_for_every_launch(device, pretend, clock):
    device.launch()
    pretend.kids = ["second"]
    form = device.form("second")
    assert "One moment" in device.post(form).text
    assert len(pretend.calls) == 1
    clock.wait(seconds=5)
    assert "ticket" in device.post(form).text
    clock.wait(seconds=5)
    assert_refused(device.post(device.form("first")), "does not publish")


def test_a_withdrawn_key_stops_working_but_an_outage_stops_nobody(device, pretend, clock):
    device.launch()
    pretend.instead["keys"] = lambda request: (503, {})
    clock.wait(hours=2)
    assert "ticket" in device.post(device.form()).text
    pretend.instead, pretend.kids = {}, ["second"]
    clock.wait(hours=2)
    assert_refused(device.post(device.form()), "does not publish")


@pytest.mark.parametrize("differs", [{"client_id": "vale"}, {"deployment_id": "2"}])
def test_schools_that_share_an_issuer_share_nothing_else(pretend, outsider, ada, differs):
    other = Platform.objects.create(**pretend.registration(**differs))
    device = Device(other)
    assert "not ready yet" in device.launch().text
    connected(other, outsider.classes_taught.get())
    device.launch(name="Noor Aziz")
    assert User.objects.get(pk=device.user_id).first_name == "Noor"
    assert Person.objects.filter(sub="s1").count() == 2


def test_a_token_for_one_client_is_no_good_for_another(device, pretend):
    Platform.objects.create(**pretend.registration(client_id="vale"))
    assert_refused(device.post(device.form(more={"aud": "vale"})), "audience")


def test_only_the_doorway_may_be_framed_and_only_by_its_platform(device, pretend, foreign):
    Platform.objects.create(**foreign.registration(client_id="vale"))
    doorway = device.post(device.form())
    assert f"frame-ancestors {pretend.url};" in doorway["Content-Security-Policy"] + ";"
    assert "X-Frame-Options" not in doorway
    assert not doorway.cookies
    for page in (device.launch(), device.teach(), device.client.get("/sign-in/")):
        assert "frame-ancestors 'none'" in page["Content-Security-Policy"]
        assert page["X-Frame-Options"] == "DENY"


def test_every_cookie_stays_lax_and_no_script_is_inline(device):
    pages = [device.post(device.form()), device.teach(), device.launch()]
    cookies = [cookie for cookie in device.client.cookies.values() if cookie.value]
    assert {"sessionid", "lti-launch"} <= {cookie.key for cookie in cookies}
    assert {cookie["samesite"] for cookie in cookies} == {"Lax"}
    for page in pages:
        assert "unsafe-inline" not in page["Content-Security-Policy"]
        assert page.text.count("<script") == len(re.findall(r"<script[^>]* src=", page.text)) > 0


def test_with_no_platform_nothing_may_be_framed_or_called(pretend):
    Platform.objects.all().delete()
    page = Client().get("/lti/login/", {"iss": pretend.url, "login_hint": "7"})
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]
    assert (page.status_code, pretend.calls) == (403, [])
