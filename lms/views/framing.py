"""The few pages that a platform may put in a frame. They use no cookie, as Safari gives none."""

from collections.abc import Iterable
from typing import Any, cast

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.clickjacking import xframe_options_exempt

from lms.models import Platform
from lms.protocol.calling import origin_of
from plumbing.refusals import Refusal
from plumbing.telling import reason_for


def framed(
    request: HttpRequest,
    platforms: Iterable[Platform],
    template: str,
    context: dict[str, Any],
    status: int = 200,
) -> HttpResponse:
    origins = {origin_of(url) for platform in platforms for url in platform.addresses.split()}

    def page(request: HttpRequest) -> HttpResponse:
        return render(request, template, context, status=status)

    if not origins:
        return page(request)
    allow_framing = csp_replace({"frame-ancestors": sorted(origins)})
    return cast(HttpResponse, allow_framing(xframe_options_exempt(page))(request))


def refused(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    """Say why a launch failed, in a page that any registered platform may frame.

    With no `refusal`, the request was not a launch at all, and the status is 404.
    """
    context = {"reason": refusal and reason_for(refusal)}
    status = 403 if refusal else 404
    return framed(request, Platform.objects.all(), "lms/refused.html", context, status)
