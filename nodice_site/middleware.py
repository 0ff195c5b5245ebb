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
    """Turn away what no view could use, and see through the proxy to the client's address."""

    def middleware(request: HttpRequest) -> HttpResponse:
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
    # Each proxy appends whom it heard from. Anything further left is the client's own claim.
    hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    try:
        return str(ipaddress.ip_address(hops[-settings.NODICE_PROXIES].strip()))
    except (IndexError, ValueError):
        return None
