"""What happens around every request. It makes no query."""

import ipaddress
import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from nodice_site import errors, logs

Handler = Callable[[HttpRequest], HttpResponse]

SLOW_SECONDS = 1
# Where in a request's WSGI environment `serve` leaves the status of one that it could not take.
TURNED_AWAY = "nodice.turned_away"
# Set by `serve` when the browser sent cookies that granian could not read.
UNREADABLE_COOKIES = "nodice.unreadable_cookies"
logger = logging.getLogger("nodice_site.requests")


def log_requests(get_response: Handler) -> Handler:
    """Log what was refused or slow, and the rest only when asked to."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - started
        status = response.status_code
        level = logging.INFO if status >= 400 or seconds >= SLOW_SECONDS else logging.DEBUG
        if logger.isEnabledFor(level):
            logger.log(level, "%s %d in %d ms", logs.describe(request), status, seconds * 1000)
        return response

    return middleware


def screen_requests(get_response: Handler) -> Handler:
    """Refuse requests that no view could use. Behind a proxy, find the client's own address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if status := request.META.get(TURNED_AWAY):
            return errors.turned_away(request, status)
        if request.META.get(UNREADABLE_COOKIES):
            return errors.unreadable_cookies(request)
        if "\0" in request.path_info:
            return errors.not_found(request)
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length[:20]) > settings.NODICE_MAX_REQUEST_BYTES:
            return errors.too_large(request)
        if settings.NODICE_PROXIES and (address := _forwarded_address(request)):
            request.META["REMOTE_ADDR"] = address
        return get_response(request)

    return middleware


def _forwarded_address(request: HttpRequest) -> str | None:
    # Each proxy appends the address that it heard from. Earlier entries come from the client, and
    # can't be trusted.
    hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    try:
        return str(ipaddress.ip_address(_without_port(hops[-settings.NODICE_PROXIES].strip())))
    except (IndexError, ValueError):
        return None


def _without_port(hop: str) -> str:
    """Remove the port that Azure and IIS add: `192.0.2.1:50123`, `[2001:db8::1]:50123`."""
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop
