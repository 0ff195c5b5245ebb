"""Turns granian's RSGI request into a WSGI call, and collects the whole response."""

import io
import sys
from collections.abc import Callable
from typing import Any, NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

from granian.rsgi import Scope

from nodice_site.middleware import UNREADABLE_COOKIES
from plumbing.heavy import ASIDE, Job, UrgentWork
from plumbing.news import WAIT, Wait

ALWAYS = {
    "SCRIPT_NAME": "",
    "wsgi.errors": sys.stderr,
    "wsgi.multiprocess": True,
    "wsgi.multithread": True,
    "wsgi.run_once": False,
    "wsgi.version": (1, 0),
}
_UNPREFIXED = {"content-type": "CONTENT_TYPE", "content-length": "CONTENT_LENGTH"}


class Response(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    # What the view would wait for, if it had no news.
    wait: Wait | None = None
    # Why the view stepped aside, if it did. The other fields are then to be ignored.
    aside: Job | UrgentWork | None = None


def environment_of(scope: Scope) -> WSGIEnvironment:
    server, _, port = scope.server.rpartition(":")
    environ: WSGIEnvironment = {
        **ALWAYS,
        "REQUEST_METHOD": scope.method,
        # granian gives these two as text, and WSGI wants their bytes as Latin-1.
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "SERVER_NAME": server,
        "SERVER_PORT": port,
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.url_scheme": scope.scheme,
    }
    for name, value in scope.headers.items():
        if "_" in name:  # In WSGI it would look like a hyphenated header that our proxy sets.
            continue
        key = _UNPREFIXED.get(name) or f"HTTP_{name.upper().replace('-', '_')}"
        if key in environ:
            value = f"{environ[key]}{'; ' if name == 'cookie' else ','}{value}"
        environ[key] = value
    # granian lists a header that is not plain ASCII, but gives no value for it.
    if "HTTP_COOKIE" not in environ and "cookie" in scope.headers:
        environ[UNREADABLE_COOKIES] = True
    return environ


def call(application: WSGIApplication, environ: WSGIEnvironment, body: bytes) -> Response:
    """Run the application to its end. `environ` is left as it was, to be used again."""
    environ = {**environ, "wsgi.input": io.BytesIO(body)}
    started: list[Any] = []
    parts: list[bytes] = []

    def start_response(status: str, headers: Any, error: Any = None) -> Callable[[bytes], object]:
        started[:] = int(status[:3]), headers
        return parts.append

    response = application(environ, start_response)
    try:
        parts.extend(response)
    finally:
        if hasattr(response, "close"):
            response.close()
    status, headers = started
    wait = environ.get(WAIT) if status == 204 else None
    return Response(status, headers, b"".join(parts), wait, environ.get(ASIDE))
