"""Taking a child to where their teacher wants them.

Every page that a child opens polls `follow`, unless it has a poll that asks `called_away` itself.
"""

from typing import cast
from urllib.parse import urlsplit, urlunsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_GET

from classroom.access import SignedInRequest, student_required
from classroom.models import User
from gameplay.actions.browsing import note_page
from gameplay.player.whereabouts import Whereabouts
from plumbing.htmx import go_to, unchanged

# Session keys: the table that the child has come to when called, and the page that a class game
# took them from.
ANSWERED = "answered_call"
CALLED_FROM = "called_from"


def called_away(request: HttpRequest, where: Whereabouts, here: str = "") -> HttpResponse | None:
    """Return a redirect to the page where the child is wanted, or None if they may stay.

    A table gives its own address as `here`. A call counts as answered only when the child arrives,
    so a redirect that the network loses is sent again.
    """
    call = where.call
    if call and call.insists:
        # The first page is the one to go back to, wherever they wander during the game. After the
        # game, their table calls them afresh.
        request.session.setdefault(CALLED_FROM, here or _page_that_asks(request))
        request.session.pop(ANSWERED, None)
        return go_to(request, call.url)
    if not where.classes:
        return None
    request.session.pop(CALLED_FROM, None)
    if call and request.session.get(ANSWERED) != call.url:
        if call.url != here:
            return go_to(request, call.url)
        request.session[ANSWERED] = here
    note_page(cast(User, request.user), is_a_table=bool(here))
    return None


def way_back(request: HttpRequest) -> str:
    """The page that the class game took the child from, or else home."""
    return request.session.get(CALLED_FROM) or reverse("gameplay:home")


@require_GET
@student_required
def follow(request: SignedInRequest) -> HttpResponse:
    """Answer the poll of a page that has no live part of its own."""
    where = Whereabouts.of(request.user)
    return (
        called_away(request, where)
        or unchanged(request, f"{where.is_paused:d}", where.topics, [where.paused_until])
        or render(request, "gameplay/_follow.html", {"class_is_paused": where.is_paused})
    )


def _page_that_asks(request: HttpRequest) -> str:
    try:
        page = urlsplit(request.headers.get("HX-Current-URL", ""))
    except ValueError:
        return ""
    path = urlunsplit(("", "", page.path, page.query, ""))
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""
