"""Turns away requests from a page whose sign-in has ended, or was somebody else's.

This keeps one child's work from another on a shared device. It adds no query and no write.
"""

from collections.abc import Callable
from typing import Any

from allauth.account.internal.flows.email_verification import consume_email_verification_rate_limit
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.translation import gettext as _

from classroom import devices
from classroom.ended_sign_ins import sign_in_page_saying, why_signed_out
from plumbing.htmx import go_to, is_htmx

Handler = Callable[[HttpRequest], HttpResponse]


def shared_devices(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        reason = why_signed_out(request)
        if reason and is_htmx(request) and "Prefer" in request.headers:
            response = go_to(request, sign_in_page_saying(reason))
        elif reason:
            messages.warning(request, reason)
            response = _past_an_ended_sign_in(request, get_response)
        elif devices.drawn_for_someone_else(request):
            response = devices.sign_in_and_return(request)
        else:
            response = get_response(request)
            if _cannot_be_repeated(request) and _asks_for_sign_in(response):
                response = devices.sign_in_and_return(request)
            elif response.status_code == 404 and _came_for_anothers_page(request):
                response = redirect(settings.LOGIN_REDIRECT_URL)
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def _past_an_ended_sign_in(request: HttpRequest, get_response: Handler) -> HttpResponse:
    """Go to the sign-in page, unless this opens a page that needs no sign-in, such as a card's."""
    if request.method == "GET" and not is_htmx(request):
        response = get_response(request)
        if not _asks_for_sign_in(response):
            return response
    return go_to(request, settings.LOGIN_URL)


def _cannot_be_repeated(request: HttpRequest) -> bool:
    """Say whether this is a move, a poll or a form, which a sign-in can't lead back to."""
    match = request.resolver_match
    if match and match.url_name == "account_logout":
        return False
    return request.method == "POST" or is_htmx(request)


def _asks_for_sign_in(response: HttpResponse) -> bool:
    location = response.get("Location")
    return bool(location) and str(location).startswith(f"{resolve_url(settings.LOGIN_URL)}?")


def _came_for_anothers_page(request: HttpRequest) -> bool:
    """Say, once, whether the sign-in led here. The page may have been the last child's."""
    if request.session.get(devices.CAME_FOR) != request.get_full_path():
        return False
    del request.session[devices.CAME_FOR]
    return True


class TeachersAccountPages:
    """Guards allauth's pages, where a student could give themselves an address or a password."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: Any, *view: Any) -> HttpResponse | None:
        page = request.resolver_match.url_name
        if not _is_allauths(request) or page == "account_logout":
            return None
        if page == "account_email" and request.user.is_authenticated and request.user.is_teacher:
            _say_if_mail_is_held_back(request)
        if not (request.user.is_authenticated and request.user.is_student):
            return None
        if page == "account_login":
            return redirect(settings.LOGIN_URL)
        raise Http404

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        # allauth lets a failure to reach an OpenID Connect provider through.
        if _is_allauths(request) and type(error).__module__.startswith("requests."):
            return render(request, "socialaccount/authentication_error.html", status=502)
        return None


def _say_if_mail_is_held_back(request: HttpRequest) -> None:
    """Say when allauth won't send another confirmation yet, as it says nothing itself."""
    if "action_send" in request.POST:
        address = request.POST.get("email", "")
        if not consume_email_verification_rate_limit(request, address, dry_run=True):
            messages.info(request, _("No new email was sent. Wait a few minutes and try again."))


def _is_allauths(request: HttpRequest) -> bool:
    return request.path_info.startswith("/accounts/")
