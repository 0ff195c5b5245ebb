"""A real server, configured as a school would configure it."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.installations.servers import Site, new_device

from .identity_provider import CLIENT_ID, CLIENT_SECRET, identity_provider

SCHOOL_LOGIN = "/accounts/oidc/school/login/"


@pytest.fixture(scope="module")
def provider():
    with identity_provider() as provider:
        yield provider


@pytest.fixture(scope="module")
def server(provider, tmp_path_factory):
    site = Site(
        tmp_path_factory.mktemp("data"),
        NO_PROXY="127.0.0.1",
        NODICE_TEACHER_SIGN_UP="school.example",
        NODICE_OIDC_URL=f"{provider.url}/",  # As some providers write it.
        NODICE_OIDC_NAME="Hill School",
        NODICE_OIDC_CLIENT_ID=CLIENT_ID,
        NODICE_OIDC_SECRET=CLIENT_SECRET,
        NODICE_GOOGLE_CLIENT_ID="google-id",
        NODICE_GOOGLE_SECRET="unused",
        NODICE_MICROSOFT_CLIENT_ID="microsoft-id",
        NODICE_MICROSOFT_SECRET="unused",
        NODICE_MICROSOFT_TENANT="hill",
    )
    with site.serve() as server:
        yield server


def press_continue(server, path, **options):
    with new_device() as device:
        device.get(server.url + path)
        form = {"csrfmiddlewaretoken": device.cookies["csrftoken"], "next": "/account/"}
        return device.post(server.url + path, form, **options)


def come_as(server, provider, name, email, verified=True):
    provider.person = {"sub": name, "name": name, "email": email, "email_verified": verified}
    return press_continue(server, SCHOOL_LOGIN)


def test_a_teacher_signs_up_and_comes_back_through_openid_connect(server, provider):
    for _ in range(2):
        page = come_as(server, provider, "Ms Reed", "reed@school.example")
        assert page.url == f"{server.url}/account/"
        assert "reed@school.example" in page.text


def test_signing_up_through_a_provider_makes_a_teacher(server, provider):
    page = come_as(server, provider, "Mr Ash", "ash@school.example")
    assert (page.status_code, page.url) == (200, f"{server.url}/account/")
    home = server.get("/", cookies=page.request._cookies)
    assert "First, make your class" in home.text


def test_claiming_a_teachers_address_does_not_give_their_account(server, provider):
    come_as(server, provider, "Mr Oak", "oak@school.example")
    page = come_as(server, provider, "Someone Else", "oak@school.example")
    assert 'data-drawn-for="visitor"' in page.text


@pytest.mark.parametrize(
    ("email", "verified"), [("a@school.example", False), ("a@elsewhere.example", True)]
)
def test_only_a_verified_school_address_may_sign_up(server, provider, email, verified):
    page = come_as(server, provider, "Stranger", email, verified).text
    assert "Sign-up is limited" in page
    assert "verified address at school.example" in page


def test_the_set_up_link_lets_one_person_in_through_a_provider(server, provider):
    with new_device() as head, new_device() as late:
        pages = []
        for device in (head, late):
            device.get(server.url + server.set_up_path)
        for device, name in ((head, "head"), (late, "late")):
            provider.person = {"sub": name, "email": f"{name}@elsewhere.example"}
            form = {"csrfmiddlewaretoken": device.cookies["csrftoken"]}
            pages.append(device.post(server.url + SCHOOL_LOGIN, form).text)
    assert "You are this site’s administrator" in pages[0]
    assert "Sign-up is limited" in pages[1]


def test_a_broken_callback_is_no_crash(server):
    for name in ("oidc/school", "oidc/unknown", "google", "microsoft"):
        assert server.get(f"/accounts/{name}/login/callback/?state=x").status_code in (401, 404)


def test_a_provider_that_is_down_is_no_crash(monkeypatch, server, provider):
    monkeypatch.setattr(provider, "is_down", True)
    assert press_continue(server, SCHOOL_LOGIN).status_code == 502


@pytest.mark.parametrize(
    ("name", "door"),
    [
        ("google", "https://accounts.google.com/"),
        ("microsoft", "https://login.microsoftonline.com/hill/"),
    ],
)
def test_google_and_microsoft_are_offered_and_asked_for_this_client(server, name, door):
    assert f"Continue with {name.title()}" in server.get("/accounts/login/").text
    sent_to = press_continue(server, f"/accounts/{name}/login/", allow_redirects=False)
    assert sent_to.headers["Location"].startswith(door)
    assert parse_qs(urlsplit(sent_to.headers["Location"]).query)["client_id"] == [f"{name}-id"]


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"NODICE_TEACHER_SIGN_UP": "closed"}, "NODICE_TEACHER_SIGN_UP"),
        ({"NODICE_MAIL_URL": "mail.school.example"}, "NODICE_MAIL_URL"),
        ({"NODICE_MAIL_URL": "smtp://mail.school.example"}, "NODICE_MAIL_FROM"),
        ({"NODICE_GOOGLE_CLIENT_ID": "alone"}, "NODICE_GOOGLE_SECRET"),
        ({"NODICE_OIDC_CLIENT_ID": "a", "NODICE_OIDC_SECRET": "b"}, "NODICE_OIDC_URL"),
    ],
)
def test_a_bad_setting_names_itself(tmp_path, settings, named):
    assert named in Site(tmp_path).refusal("check", **settings)
