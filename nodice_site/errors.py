"""Error pages. They are drawn without the request, as the database may be what failed."""

import errno
import logging
import sqlite3
import sys
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string

from nodice_site import logs
from nodice_site.problems import DAMAGED_DATABASE, is_damage

logger = logging.getLogger(__name__)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django reports a session that could not be saved as a bad request.
    if trouble := _passing_trouble(exception):
        return _try_again(request, trouble)
    return _page(HTTPStatus.BAD_REQUEST, unknown_host=isinstance(exception, DisallowedHost))


def unreadable_cookies(request: HttpRequest) -> HttpResponse:
    """Show a page which says that the browser's cookies can't be read.

    Without them it could neither sign in nor send a form.
    """
    return _page(HTTPStatus.BAD_REQUEST, unreadable_cookies=True)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(HTTPStatus.FORBIDDEN)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    user = getattr(request, "user", None)
    if user and user.is_authenticated:  # On a shared device, "Not you?" is often the way out.
        return _page(HTTPStatus.NOT_FOUND, user=user, csrf_token=get_token(request))
    return _page(HTTPStatus.NOT_FOUND)


def too_large(request: HttpRequest) -> HttpResponse:
    megabytes = settings.NODICE_MAX_REQUEST_BYTES // 2**20
    return _page(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, megabytes=megabytes)


def turned_away(request: HttpRequest, status: HTTPStatus) -> HttpResponse:
    """Show the page for a request that `serve` gave up on, as too slow, too big or cut short."""
    response = _page(status, sent_a_form=request.method == "POST")
    response["Retry-After"] = "5"
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    """Show the page for an unhandled exception, whether a view or a middleware raised it."""
    error = sys.exception()
    if error and is_damage(error):
        logger.error(DAMAGED_DATABASE)
    elif error and (trouble := _passing_trouble(error)):
        return _try_again(request, trouble)
    return _page(HTTPStatus.INTERNAL_SERVER_ERROR)


def _passing_trouble(error: BaseException) -> BaseException | None:
    """Find the cause that says the database is busy, full or out of reach, if there is one."""
    for cause in logs.causes(error):
        if isinstance(cause, OSError) and cause.errno == errno.ENOSPC:
            return cause
        # SQLite also calls faulty SQL "operational", under its catch-all code.
        faulty_sql = getattr(cause.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
        if isinstance(cause, OperationalError | InterfaceError) and not faulty_sql:
            return cause.__cause__ or cause  # The driver's own error has the code.
    return None


def _try_again(request: HttpRequest, trouble: BaseException) -> HttpResponse:
    logger.error("The database is busy, full or out of reach: %s", logs.name_of(trouble))
    response = _page(HTTPStatus.SERVICE_UNAVAILABLE, sent_a_form=request.method == "POST")
    response["Retry-After"] = "5"
    return response


def _page(status: HTTPStatus, **context: object) -> HttpResponse:
    code = str(status.value)
    page = render_to_string(f"errors/{code}.html", {"code": code, **context})
    return HttpResponse(page, status=status.value, headers={"Cache-Control": "no-store"})
