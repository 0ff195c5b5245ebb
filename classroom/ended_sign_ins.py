"""Telling a child that a teacher's decision, and not the clock, has ended their sign-in."""

import secrets

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.core.cache import cache
from django.http import HttpRequest
from django.shortcuts import resolve_url
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from classroom import history
from classroom.languages import writing_in
from classroom.models import User
from plumbing.form_pages import View

# The session key for the name of the class that a new account was made to ask for.
ASKED_TO_JOIN = "asked_to_join"
REASON_WAITS_SECONDS = 60


def for_a_newcomer(view: View) -> View:
    """Mark a view that brings in a new person, who needn't hear why the last was signed out."""
    vars(view)["is_for_a_newcomer"] = True
    return view


def _is_for_a_newcomer(request: HttpRequest) -> bool:
    try:
        return hasattr(resolve(request.path_info).func, "is_for_a_newcomer")
    except Resolver404:
        return False


def why_signed_out(request: HttpRequest) -> str:
    """Return why a teacher ended this browser's sign-in, the first time only, or else "".

    Call it before anything reads `request.user`, because that empties an ended session.
    """
    was, asked_to_join = request.session.get(SESSION_KEY), request.session.get(ASKED_TO_JOIN)
    if was is None or request.user.is_authenticated:
        return ""
    if _is_for_a_newcomer(request):
        request.session.flush()
        return ""
    student = User.objects.filter(pk=was).first()
    if student is None and asked_to_join:
        request.session.flush()
        return _(
            "Your teacher has not added you to %(name)s, so your new card does not work. "
            "Ask them what to do."
        ) % {"name": asked_to_join}
    if student is None or student.places.not_left().exists():
        return ""
    with writing_in(student.reads):
        reason = history.why_gone(student)
        # The next child may be the one who reads this.
        told = _("%(name)s, you are signed out. %(reason)s") % {"name": student, "reason": reason}
    return told if reason else ""


def sign_in_page_saying(reason: str) -> str:
    """Return an address at which the sign-in page shows `reason`.

    A held poll needs this. It can't set a cookie, so it can't use Django's messages.
    """
    ticket = secrets.token_hex(16)
    cache.set(f"signed-out-{ticket}", reason, REASON_WAITS_SECONDS)
    return f"{resolve_url(settings.LOGIN_URL)}?told={ticket}"


def reason_left_for(request: HttpRequest) -> str:
    """Return the reason that `sign_in_page_saying` stored for this address, and forget it."""
    ticket = request.GET.get("told", "")
    if len(ticket) != 32 or not ticket.isalnum():
        return ""
    reason: str = cache.get(f"signed-out-{ticket}", "")
    if reason:
        cache.delete(f"signed-out-{ticket}")
    return reason
