"""Limits on requests, error pages and the log."""

import io
import logging

import pytest
from django.core.mail import EmailMessage
from django.test import Client

from nodice_site.logs import DiscreetFormatter
from plumbing import mail

pytestmark = [
    pytest.mark.urls("tests.serving.faulty_urls"),
    pytest.mark.django_db(transaction=True),
]


@pytest.fixture
def client():
    return Client(raise_request_exception=False)


@pytest.fixture
def log(caplog):
    """What the site's own handler writes, with every request logged."""
    caplog.set_level(logging.DEBUG, "nodice_site")
    [handler] = [h for h in logging.root.handlers if isinstance(h.formatter, DiscreetFormatter)]
    before = handler.setStream(io.StringIO())
    yield handler.stream
    handler.stream = before


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/fail/refuse/Zuzanna/", 400, "That did not work"),
        ("/fail/forbid/Zuzanna/", 403, "This page is not for you"),
        ("/Zuzanna/and/more/", 404, "We can’t find that page"),
        ("/fail/crash/Zuzanna%00/", 404, "We can’t find that page"),
        ("/fail/crash/Zuzanna/", 500, "It was our mistake"),
        ("/fail/clash/Zuzanna/", 500, "It was our mistake"),
        ("/fail/bad-sql/Zuzanna/", 500, "It was our mistake"),
        ("/fail/chatter/Zuzanna/", 400, "That did not work"),
    ],
)
def test_an_error_wears_our_look_and_is_logged_without_names(client, log, path, status, words):
    response = client.get(path, {"name": "Zuzanna"})
    assert response.status_code == status
    assert words in response.text
    assert "css/site.css" in response.text
    assert f" {status} in " in log.getvalue()
    assert "Zuzanna" not in log.getvalue() + response.text


def test_the_log_says_what_crashed_and_where(client, log):
    client.get("/fail/crash/Zuzanna/")
    assert "GET /fail/<how>/<secret>/ 500\nValueError\n" in log.getvalue()
    assert "raise ValueError(secret)" in log.getvalue()


def test_the_log_says_why_mail_was_not_sent_and_names_nobody(log):
    assert not mail.send(EmailMessage("Two\nlines", to=["zuzanna@school.example"]))
    assert "Mail could not be sent: BadHeaderError" in log.getvalue()
    assert "zuzanna" not in log.getvalue()


def test_an_unknown_address_is_told_how_to_be_let_in(client):
    response = client.get("/echo/", headers={"Host": "other.example"})
    assert response.status_code == 400
    assert "NODICE_URL" in response.text


def test_an_upload_stays_in_memory_and_a_huge_one_is_refused(client):
    fits = client.post("/echo/", {"roster": io.BytesIO(bytes(9 * 2**20))})
    assert fits.json()["files"] == ["InMemoryUploadedFile"]
    huge = client.post("/echo/", {"roster": io.BytesIO(bytes(10 * 2**20))})
    assert huge.status_code == 413
    assert "over 10 MB" in huge.text


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "203.0.113.9", "127.0.0.1"),
        (1, "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        (2, "198.51.100.1, 2001:db8::7, 203.0.113.9", "2001:db8::7"),
        (2, "203.0.113.9", "127.0.0.1"),
        (1, "203.0.113.9:50123", "203.0.113.9"),
        (1, "[2001:db8::7]:50123", "2001:db8::7"),
        (1, "[2001:db8::7]", "2001:db8::7"),
        (1, "unknown", "127.0.0.1"),
    ],
)
def test_only_our_own_proxies_are_believed(client, settings, proxies, forwarded, address):
    settings.NODICE_PROXIES = proxies
    response = client.get("/echo/", headers={"X-Forwarded-For": forwarded})
    assert response.json()["address"] == address


def test_the_middleware_makes_no_query(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert client.get("/echo/").status_code == 200
