"""Answering htmx. A live page keeps itself fresh by asking again with what it has `seen`."""

import hashlib
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, resolve_url
from django_htmx.http import HttpResponseClientRedirect

from plumbing.news import Topic, no_news


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def digest(shown: object) -> str:
    return hashlib.blake2s(repr(shown).encode(), digest_size=8).hexdigest()


def unchanged(
    request: HttpRequest,
    seen: str,
    topics: Iterable[Topic] = (),
    until: Iterable[datetime | None] = (),
) -> HttpResponse | None:
    """Return `no_news` if this is a poll whose page already shows `seen`, or else None."""
    is_current = is_htmx(request) and request.GET.get("seen") == seen
    return no_news(request, topics, until) if is_current else None


def go_to(request: HttpRequest, to: Any, *args: Any) -> HttpResponse:
    """Redirect so that a whole page loads, whether a link, a form or an htmx poll asked."""
    if is_htmx(request):
        return HttpResponseClientRedirect(resolve_url(to, *args))
    return redirect(to, *args)
