"""What a shared browser remembers, and how a page finds its way back after a sign-in."""

from datetime import timedelta
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.shortcuts import resolve_url
from django.urls import Resolver404, resolve
from django.utils.http import url_has_allowed_host_and_scheme

from classroom.models import Classroom
from plumbing.htmx import go_to

CLASS_COOKIE = "class"
CLASS_REMEMBERED_FOR = timedelta(days=60)
# The session key for the page that a sign-in was asked to lead back to.
CAME_FOR = "came_for"
LONGEST_PATH = 1000
DESTINATION_COOKIE = "going_to"
DESTINATION_REMEMBERED_FOR = timedelta(minutes=10)
DRAWN_FOR_FIELD = "drawn_for"
# These forms sign someone in or out, so it doesn't matter whose page they were on.
FORMS_FOR_ANYONE = {
    "account_logout",
    "classroom:student_sign_in",
    "classroom:class_link",
    "classroom:tapped_name",
}


def set_private_cookie(
    response: HttpResponse, name: str, value: str, lasts: timedelta, path: str = "/"
) -> None:
    """Set a signed cookie that no script can read."""
    response.set_signed_cookie(
        name,
        value,
        max_age=lasts,
        path=path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def remembered_code(request: HttpRequest) -> str | None:
    return request.get_signed_cookie(CLASS_COOKIE, None, max_age=CLASS_REMEMBERED_FOR)


def remembered_class(request: HttpRequest) -> Classroom | None:
    code = remembered_code(request)
    return Classroom.objects.filter(code=code, archived_at=None).first() if code else None


def remember_class(response: HttpResponse, classroom: Classroom) -> None:
    set_private_cookie(response, CLASS_COOKIE, classroom.code, CLASS_REMEMBERED_FOR)


def remember_destination(response: HttpResponse, path: str) -> None:
    """Remember where to go after signing in. A card's QR code opens a new tab, with no `next`."""
    set_private_cookie(response, DESTINATION_COOKIE, path, DESTINATION_REMEMBERED_FOR)


def remembered_destination(request: HttpRequest) -> str:
    path = request.get_signed_cookie(DESTINATION_COOKIE, None, max_age=DESTINATION_REMEMBERED_FOR)
    return local_path(request, path)


def local_path(request: HttpRequest, url: str | None) -> str:
    """The path and query of a URL on this site, or "" for anything else."""
    if not url or len(url) > LONGEST_PATH or not url.isprintable():
        return ""
    if not url_has_allowed_host_and_scheme(url, request.get_host()):
        return ""
    path = urlsplit(url)._replace(scheme="", netloc="", fragment="").geturl()
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""


def next_path(request: HttpRequest) -> str:
    return local_path(request, request.POST.get("next") or request.GET.get("next"))


def asking_page(request: HttpRequest) -> str:
    """The page that sent this request, or "" when the browser does not say."""
    headers = request.headers
    return local_path(request, headers.get("HX-Current-URL") or headers.get("Referer"))


def with_next(url: str, path: str) -> str:
    return f"{url}?{urlencode({'next': path}, safe='/')}" if path else url


def sign_in_and_return(request: HttpRequest) -> HttpResponse:
    """Load the whole sign-in page, which leads back to the page that sent this request."""
    return go_to(request, with_next(resolve_url(settings.LOGIN_URL), asking_page(request)))


def drawn_for_someone_else(request: HttpRequest) -> bool:
    """Say whether the page that sent this was drawn for someone other than who is here now.

    htmx names that person in a header, and a form names them in a hidden field.
    """
    drawn_for = request.headers.get("X-Drawn-For") or _form_drawn_for(request)
    return drawn_for is not None and drawn_for != str(request.user.pk or "visitor")


def _form_drawn_for(request: HttpRequest) -> str | None:
    if request.method != "POST":
        return None
    try:
        drawn_for = request.POST.get(DRAWN_FOR_FIELD)
        is_for_anyone = drawn_for and resolve(request.path_info).view_name in FORMS_FOR_ANYONE
    except (Resolver404, UnreadablePostError):
        return None
    return None if is_for_anyone else drawn_for
