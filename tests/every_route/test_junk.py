"""Junk in every field, query and address never gives a server error."""

from contextlib import contextmanager
from itertools import product
from random import Random
from unittest import mock
from urllib.parse import urlencode

import pytest
from django.http import QueryDict
from django.test import RequestFactory
from django.urls import NoReverseMatch
from django.utils.datastructures import MultiValueDict

from nodice_site import wsgi
from nodice_site.content_types import without_charset
from tests.every_route.walk.routes import QUERIES, address, all_routes
from tests.every_route.walk.rules import regular
from tests.every_route.walk.walker import Walker
from tests.installations.fixtures import ON_POSTGRESQL

MISSING = []
LONE_SURROGATE = "a\ud800"
JUNK = [
    MISSING,
    "",
    "a\0@school.example",
    LONE_SURROGATE,
    "-1",
    str(2**63),
    "9" * 5000,
    "²",
    "٣",
    "0001-01-01",
    "9999-12-31",
    "//[%s{",
]
# The rest are stopped by a form or are harmless text, whichever the database is.
TROUBLES_A_DATABASE = {"a\0@school.example", LONE_SURROGATE, str(2**63), "0001-01-01", "9999-12-31"}
# Raise it to len(JUNK) for a full sweep, which takes some minutes more.
KINDS_A_FIELD = 3
PARTS = 3
JUNK_IN_A_PATH = [0, 2**31, 2**63, 10**30, "9" * 5000, "\0", "٣", "²", "z" * 300, "ß\n"]
HEADERS = ["REFERER", "HX_CURRENT_URL", "ORIGIN", "HX_TRIGGER", "TRIGGERING_EVENT"]


@pytest.fixture
def walker(db):
    return Walker()


@contextmanager
def fields_read():
    """The names that are looked up in each query or form, so that no field has to be listed."""
    read = {}

    def spy(name):
        real = getattr(MultiValueDict, name)

        def noting(data, key, *args, **kwargs):
            read.setdefault(id(data), set()).add(key)
            return real(data, key, *args, **kwargs)

        return mock.patch.object(QueryDict, name, noting)

    with spy("__getitem__"), spy("getlist"), spy("__contains__"):
        yield read


def visits():
    for (route, names), method in product(all_routes(), ["GET", "POST"]):
        if who := regular(route, method):
            yield route, names, method, who


def spoilt(fields, route, done_singly=()):
    """Each kind of junk in all fields at once, and a few kinds in each among good neighbours."""
    if fields:
        yield from (dict.fromkeys(fields, junk) for junk in JUNK)
    for field in sorted(set(fields) - set(done_singly)) if len(fields) > 1 else ():
        yield from ({field: junk} for junk in Random(route + field).sample(JUNK, KINDS_A_FIELD))


def fields_of(walker, who, method, route, form):
    """Those of the query and those of the form."""
    with fields_read() as read:
        request = walker.ask(who, method, walker.address(route), form).wsgi_request
    in_query = read.get(id(request.GET), set()) | set(QUERIES.get(route, {}))
    in_form = read.get(id(request.POST), set()) | set(form) if method == "POST" else set()
    return in_query, in_form


def failure(response, *about):
    if response.status_code < 500:
        return []
    return [f"{ascii(about)[:200]}: {ascii(response.exc_info and response.exc_info[1])[:200]}"]


def test_fields_that_no_form_lists_are_found_too(walker):
    found = set()
    for route, _, method, who in visits():
        found.update(*fields_of(walker, who, method, route, walker.forms_of(route, method)[0]))
    assert {"page", "sort", "start", "next", "seen", "assignment", "class", "hint_level"} <= found


# PostgreSQL refuses junk that SQLite stores, and this walk also runs every route's queries there.
@pytest.mark.database
# In parts, so that each core can take some.
@pytest.mark.parametrize("part", range(PARTS))
def test_junk_in_any_field_or_query(walker, part):
    failures = []
    for route, _, method, who in list(visits())[part::PARTS]:
        path, query = address(route, walker.world.home), QUERIES.get(route, {})
        done = set()
        for form in walker.forms_of(route, method):
            in_query, in_form = fields_of(walker, who, method, route, form)
            # A page's second form shares most fields with its first.
            values = {(field, str(form.get(field))) for field in in_form}
            same_as_before = {field for field, _value in values & done}
            done |= values
            changes = [(change, {}) for change in spoilt(in_query, route)]
            changes += [({}, change) for change in spoilt(in_form, route, same_as_before)]
            for to_query, to_form in changes:
                sent = map(str, (to_query | to_form).values())
                if ON_POSTGRESQL and TROUBLES_A_DATABASE.isdisjoint(sent):
                    continue
                # UTF-8 cannot carry a lone surrogate, but a request may name another charset.
                odd = LONE_SURROGATE in (to_query | to_form).values()
                charset = "utf-7" if odd else "utf-8"
                url = f"{path}?{urlencode(query | to_query, doseq=True, encoding=charset)}"
                response = walker.ask(who, method, url, form | to_form, charset=charset)
                failures += failure(response, method, route, to_query, to_form)
    assert not failures, "\n".join(failures)


@pytest.mark.database
def test_junk_in_any_part_of_an_address(walker):
    failures = []
    for route, names, method, who in visits():
        for name, junk in product(names, JUNK_IN_A_PATH):
            try:
                url = walker.address(route, **{name: junk})
            except NoReverseMatch:
                continue
            response = walker.ask(who, method, url, walker.forms_of(route, method)[0])
            failures += failure(response, method, route, name, junk)
    assert not failures, "\n".join(failures)


def test_junk_in_the_headers_and_cookies_that_pages_read(walker):
    failures = []
    for junk in ["http://[", "\xff\0", "9" * 5000]:
        for cookies in walker.cookies.values():
            cookies.update(dict.fromkeys(["visitor", "class", "messages", "csrftoken"], "9:ÿ"))
        headers = {f"HTTP_{name}": junk for name in HEADERS}
        for route, _, method, who in visits():
            if method == "POST":
                url, form = walker.address(route), walker.forms_of(route)[0]
                response = walker.ask(who, method, url, form, HTTP_HX_REQUEST="true", **headers)
                failures += failure(response, route, junk)
    assert not failures, "\n".join(failures)


@pytest.mark.django_db(transaction=True)
def test_text_is_read_as_utf_8_whatever_the_request_says():
    environ = RequestFactory().get("/check-my-dice/?dice=%2B2AA-é").environ
    codecs = ["utf-7", "hex", "idna", "undefined", "latin-1"]
    for claim in [*(f"charset={codec}" for codec in codecs), "a*=bogus''%41"]:
        page = wsgi.application(environ | {"CONTENT_TYPE": f"text/plain; {claim}"}, lambda *_: None)
        assert 'value="+2AA-é"' in b"".join(page).decode(), claim


def test_an_upload_keeps_its_boundary():
    kind = 'multipart/form-data; charset=hex; boundary="a b"; x=1'
    assert without_charset(kind) == 'multipart/form-data; boundary="a b"'


@pytest.mark.parametrize(
    "disposition", ["name=\"a\"; filename*=bogus''%41", "name*=utf-7''%2B2AA-", "", "name"]
)
def test_a_garbled_upload(walker, disposition):
    body = f"--edge\r\nContent-Disposition: form-data; {disposition}\r\n\r\nAda\r\n--edge--\r\n"
    walker.client.cookies.update(walker.cookies["owner"])
    url, kind = walker.address("classroom:add_students"), "multipart/form-data; boundary=edge"
    assert walker.client.generic("POST", url, body, kind).status_code in (200, 400)
