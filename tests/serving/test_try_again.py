import re
import secrets
from contextlib import contextmanager

import psycopg
import pytest
from django.test import Client

from tests.installations import school
from tests.serving.trouble import busy_database, full_database, impatient


@contextmanager
def busy_sessions():
    with impatient(), busy_database("django_session"):
        yield


@pytest.mark.urls("tests.serving.faulty_urls")
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("trouble", [busy_sessions, full_database])
@pytest.mark.parametrize("has_session", [False, True])
def test_a_busy_or_full_database_asks_to_try_again(trouble, has_session, caplog):
    client, note = Client(raise_request_exception=False), secrets.token_hex(50_000)
    if has_session:
        client.post("/remember/", {"note": "first"})
    with trouble():
        response = client.post("/remember/", {"note": note})
    assert response.status_code == 503
    assert "Please try again" in response.text
    assert response["Retry-After"] == "5"
    assert "busy, full or out of reach" in caplog.text

    assert client.post("/remember/", {"note": note}).status_code == 200
    assert client.session["note"] == note


@pytest.mark.django_db(transaction=True)
def test_a_teacher_is_not_told_of_too_many_tries_when_the_database_is_busy():
    guess = {"login": "owner@school.example", "password": "plum kettle orbit 7"}
    with impatient(), busy_database("plumbing_cacheentry"):
        response = Client(raise_request_exception=False).post("/accounts/login/", guess)
    assert response.status_code == 503


@pytest.mark.postgresql
def test_the_server_outlasts_a_database_that_goes_away(site):
    cookies = site.call(school.open_school)
    address, _, name = site.env["DATABASE_URL"].rpartition("/")
    with site.serve() as server, psycopg.connect(f"{address}/postgres", autocommit=True) as admin:
        assert server.get("/", cookies=cookies).status_code == 200
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = %s",
            [name],
        )
        page = server.get("/", cookies=cookies)
        assert (page.status_code, "Please try again" in page.text) == (503, True)
        assert server.get("/health").status_code == 503
        server.get("/", cookies=cookies)  # This one fails as it connects.
        logged = re.findall(r"out of reach: (\S+)", server.output)
        assert {name.partition(".")[0] for name in logged} == {"psycopg"}

        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        # Each thread finds out once that its connection has gone.
        statuses = [server.get("/", cookies=cookies).status_code for _ in range(20)]
        assert set(statuses) <= {200, 503}
        assert statuses.count(200) >= 16
