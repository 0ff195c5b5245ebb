"""Calling a platform: only at its registered hosts, and with limits on time and size.

It is built on http.client, which connects to exactly the host that was checked, follows no
redirect and unpacks nothing.
"""

import http.client
import json
import re
import socket
import ssl
import threading
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from typing import Any
from urllib.parse import urlsplit

from django.utils.translation import gettext_noop

from lms.models import Platform
from plumbing.refusals import Refusal

from .reading import line, part

SECONDS_FOR_A_CALL = 10.0
MOST_BYTES = 2 * 1024 * 1024
LOOPBACK = {"localhost", "127.0.0.1"}
USUAL_PORTS = {"https": 443, "http": 80}
BUSY = {408, 429, 502, 503, 504}


class CallFailed(Refusal):
    """This call did not work, though another might."""


class Outage(CallFailed):
    """No call to this platform is likely to work just now."""


def origin_of(url: str) -> str:
    """Return the scheme, host and port, or "" if we won't call it. Only loopback may skip TLS."""
    if not re.fullmatch(r"[!-~]+", url) or "\\" in url:
        return ""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return ""
    is_private = parts.scheme == "https" or (parts.scheme == "http" and host in LOOPBACK)
    is_a_host = re.fullmatch(r"[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*", host)
    if not is_private or not is_a_host or "@" in parts.netloc:
        return ""
    is_usual = port in (None, USUAL_PORTS[parts.scheme])
    return f"{parts.scheme}://{host}" + ("" if is_usual else f":{port}")


def is_own(platform: Platform, url: str) -> bool:
    own = [*platform.addresses.split(), platform.auth_url, platform.token_url, platform.keys_url]
    return origin_of(url) in set(map(origin_of, own)) - {""}


@dataclass(frozen=True)
class PlatformReply:
    status: int
    headers: Message
    body: bytes

    @property
    def json(self) -> dict[str, Any]:
        try:
            return part(json.loads(self.body))
        except (ValueError, RecursionError):
            return {}

    @property
    def complaint(self) -> str:
        """Return the platform's error message, which OAuth, Canvas and Moodle name differently."""
        said = self.json
        places = [said.get(name) for name in ("error_description", "error", "reason", "detail")]
        places.append(part(said.get("errors")).get("message"))
        return next(filter(None, (line(place, 200) for place in places)), "")

    def or_fail(self) -> "PlatformReply":
        if 200 <= self.status < 300:
            return self
        if 300 <= self.status < 400:
            raise CallFailed(
                gettext_noop("The platform redirected us (%(status)s), and we follow no redirect."),
                status=self.status,
            )
        if self.status in BUSY:
            raise Outage(
                gettext_noop("The platform is down or busy (%(status)s)."), status=self.status
            )
        raise CallFailed(
            gettext_noop("The platform refused (%(status)s): %(said)s"),
            status=self.status,
            said=self.complaint or http.client.responses.get(self.status, ""),
        )


def call(
    platform: Platform,
    url: str,
    headers: dict[str, str] | None = None,
    body: bytes | None = None,
    seconds: float | None = None,
) -> PlatformReply:
    """Send a GET, or a POST if there is a body. Raises `CallFailed` if no whole answer comes."""
    if not is_own(platform, url):
        raise CallFailed(
            gettext_noop(
                "%(address)s is not one of the platform’s registered addresses, so it was not "
                "called. An administrator can add it."
            ),
            address=origin_of(url) or line(url, 80),
        )
    host = urlsplit(url).hostname
    try:
        return _exchange(url, headers or {}, body, seconds or SECONDS_FOR_A_CALL)
    except TimeoutError:
        raise Outage(gettext_noop("%(host)s took too long to answer."), host=host) from None
    except ssl.SSLCertVerificationError:
        raise Outage(
            gettext_noop("This server does not trust the certificate of %(host)s."), host=host
        ) from None
    except (OSError, http.client.HTTPException):
        raise Outage(gettext_noop("%(host)s could not be reached."), host=host) from None


def _exchange(
    url: str, headers: dict[str, str], body: bytes | None, seconds: float
) -> PlatformReply:
    parts = urlsplit(url)
    kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
    connection = kind(parts.hostname or "", parts.port, timeout=seconds)
    connection.connect()
    # A socket's timeout is for each read, so an answer that trickles in would never meet it.
    wire, too_late = connection.sock, threading.Event()

    def hang_up() -> None:
        too_late.set()
        with suppress(OSError):
            wire.shutdown(socket.SHUT_RDWR)

    alarm = threading.Timer(seconds, hang_up)
    alarm.daemon = True
    alarm.start()
    try:
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        sent = {"User-Agent": "NoDice", "Accept": "application/json", **headers}
        connection.request("GET" if body is None else "POST", target, body, sent)
        with connection.getresponse() as response:
            content = response.read(MOST_BYTES + 1)
    finally:
        alarm.cancel()
        connection.close()
        if too_late.is_set():
            raise TimeoutError
    if len(content) > MOST_BYTES:
        raise CallFailed(gettext_noop("The platform’s answer was too large."))
    return PlatformReply(response.status, response.headers, content)
