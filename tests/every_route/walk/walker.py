"""Making a request as somebody, noting what it wrote, and then undoing it."""

import re
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

from django.db import connection, transaction
from django.test import Client

from nodice_site.content_types import without_charset
from tests.cast import signed_in

from .routes import QUERIES, address, forms_for
from .world import World, plain_name

FORM = "application/x-www-form-urlencoded"
WRITE = re.compile(r'(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "(\w+)"')
# It only wakes the class's live pages.
ANNOUNCEMENT = re.compile(r'UPDATE "classroom_classroom" SET "news_stamp" = %s WHERE')
# Where tries are counted, refused ones too.
COUNTERS = {"plumbing_tally", "plumbing_cacheentry"}


class Walker:
    def __init__(self, name=plain_name):
        self.world = World(name)
        self.forms = forms_for(self.world.home)
        self.client = Client(raise_request_exception=False)
        self.cookies = {
            who: signed_in(user).cookies if user else {} for who, user in self.world.people.items()
        }

    def address(self, route, room=None, **instead):
        path = address(route, room or self.world.home, **instead)
        return f"{path}?{urlencode(QUERIES[route])}" if route in QUERIES else path

    def forms_of(self, route, method="POST"):
        return self.forms.get(route, [{}]) if method == "POST" else [{}]

    def ask(self, who, method, url, form=(), *, charset="utf-8", follow=False, **headers):
        """The response, whose `wrote` names the tables in which a row changed."""
        wrote = set()

        def watch(execute, sql, params, many, context):
            result = execute(sql, params, many, context)
            if ANNOUNCEMENT.match(sql):
                return result
            if (write := WRITE.match(sql)) and (sql[0] == "I" or context["cursor"].rowcount):
                wrote.add(write[1])
            return result

        self.client.cookies = SimpleCookie(self.cookies[who])
        body, kind = _encoded(dict(form), charset)
        headers["CONTENT_TYPE"] = without_charset(kind)  # As wsgi.py does, which this client skips.
        with transaction.atomic(), connection.execute_wrapper(watch):
            response = self.client.generic(method, url, body, **headers)
            if follow and response.status_code == 302:
                response = self.client.get(response.url, follow=True)
            transaction.set_rollback(True)
        response.wrote = wrote - COUNTERS
        return response


def _encoded(form, charset):
    if charset == "utf-8":
        return urlencode(form, doseq=True), FORM
    # Django takes another charset only for a query or a multipart form.
    part = b'--edge\r\nContent-Disposition: form-data; name="%s"\r\n\r\n%s\r\n'
    body = b"".join(part % (name.encode(), str(form[name]).encode(charset)) for name in form)
    return body + b"--edge--\r\n", f"multipart/form-data; boundary=edge; charset={charset}"


def asks_for_sign_in(response):
    target = response.get("Location") or response.get("HX-Redirect") or ""
    return urlsplit(target).path == "/sign-in/"
