"""The administrator's page, and our keys."""

import jwt
import pytest
from django.urls import reverse

from classroom.models import LogEntry
from lms.models import OwnKey, Platform
from lms.protocol import names, own_keys
from tests.cast import make_admin, signed_in

from .launching import linked, words

PAGE = "/school/platforms/"
LEAST = {"name": "Learn", "client_id": "abc", "deployment_id": "3"}


@pytest.fixture
def office(pretend):
    return signed_in(make_admin())


def faults(office, platform):
    findings = office.post(f"{PAGE}{platform.pk}/check/").context["findings"]
    return {finding.subject: finding.fault for finding in findings if finding.fault}


def test_moodle_and_canvas_need_only_an_address_and_two_ids(office):
    office.post(PAGE, LEAST | {"kind": "moodle", "addresses": "https://school.example/moodle/"})
    office.post(PAGE, LEAST | {"kind": "canvas", "addresses": "https://hill.canvas.example"})
    assert list(Platform.objects.order_by("pk").values_list("issuer", "token_url")) == [
        ("https://school.example/moodle", "https://school.example/moodle/mod/lti/token.php"),
        ("https://canvas.instructure.com", "https://sso.canvaslms.com/login/oauth2/token"),
    ]
    assert str(LogEntry.objects.latest("pk")) == "Added the platform Learn."


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({}, "registered already"),
        ({"addresses": "http://school.example"}, "begins with https://"),
        ({"keys_url": "keys"}, "begins with https://"),
        ({"token_url": ""}, "Copy this from the platform"),
    ],
)
def test_a_faulty_registration_is_refused(office, platform, pretend, changes, error):
    assert error in office.post(PAGE, pretend.registration(kind="other", **changes)).text
    assert Platform.objects.count() == 1


def test_the_issuer_is_fixed_once_people_are_known(office, course, pretend, ada):
    linked(course, ada, "s1")
    changed = pretend.registration(name="Learn", issuer="https://new.example")
    office.post(f"{PAGE}{course.platform_id}/", changed)
    assert Platform.objects.values_list("name", "issuer").get() == ("Learn", course.platform.issuer)


def test_canvas_is_given_our_addresses_and_asked_for_no_email(office, settings):
    settings.NODICE_URL = "https://dice.school.example"
    given = office.get(PAGE + "canvas.json").json()
    assert given["oidc_initiation_url"] == "https://dice.school.example/lti/login/"
    assert given["public_jwk_url"] == "https://dice.school.example/lti/keys/"
    assert {names.SCORE_SCOPE, names.MEMBERS_SCOPE} <= set(given["scopes"])
    assert given["extensions"][0]["privacy_level"] == "name_only"


def test_the_check_says_what_is_wrong(office, platform, pretend, device):
    assert faults(office, platform) == {}
    device.post(device.form(more={names.DEPLOYMENT: "7:abc"}))
    pretend.instead["keys"] = lambda _: (200, b"<html>Sign in</html>")
    pretend.instead["token"] = lambda _: (400, {"error": "invalid_client"})
    found = faults(office, platform)
    assert "no RSA key" in found["The platform’s keys"]
    assert "invalid_client" in found["Sending marks"]
    assert "“7:abc” is not registered" in found["The last launch was refused"]


def test_the_check_names_a_mistyped_token_url(office, platform, pretend):
    pretend.instead["token"] = lambda _: (404, {})
    assert "access token URL" in faults(office, platform)["Sending marks"]


def test_the_check_finds_a_wrong_clock_and_a_service_that_is_off(office, platform, pretend, clock):
    pretend.instead["token"] = lambda _: (200, {"access_token": "t", "scope": names.SCORE_SCOPE})
    assert set(faults(office, platform)) == {"Clocks", "Class lists"}


def test_a_rotated_key_signs_at_once_and_the_old_one_is_published_for_a_day(office, client, clock):
    def published():
        return [key["kid"] for key in client.get("/lti/keys/").json()["keys"]]

    [old] = published()
    office.post(PAGE + "new-key/")
    new = jwt.get_unverified_header(own_keys.sign({}))["kid"]
    assert published() == [new, old]
    clock.wait(hours=25)
    assert published() == [new]


def test_the_private_key_is_neither_published_nor_stored_in_the_clear(pretend, client, settings):
    [key] = client.get("/lti/keys/").json()["keys"]
    assert set(key) == {"kty", "alg", "use", "kid", "n", "e"}
    assert "PRIVATE" not in OwnKey.objects.get().sealed
    settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [settings.SECRET_KEY], "another"
    assert own_keys.current()[0] == key["kid"]
    settings.SECRET_KEY_FALLBACKS = []
    assert own_keys.current()[0] != key["kid"]


def test_the_privacy_page_says_what_is_sent_only_when_something_is(platform, client):
    page = words(client.get(reverse("gameplay:privacy")))
    assert "connected to Moodle" in page
    assert "a percentage for completion or accuracy" in page
    assert "All that we store stays on the server" not in page
    platform.delete()
    page = words(client.get(reverse("gameplay:privacy")))
    assert "All that we store stays on the server" in page
    assert "learning platform" not in page
