"""Keeping one teacher's slow requests from holding up everybody's games."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from plumbing.form_pages import View
from plumbing.heavy import is_run_again
from plumbing.throttles import Throttle

TIMES_A_MINUTE = 30


def slow_work(kind: str, method: str = "GET") -> Callable[[View], View]:
    """Limit how often each person may use the views of one `kind`. Put it below access checks."""
    rationed = {"GET", "HEAD"} if method == "GET" else {method}

    def decorate(view: View) -> View:
        @wraps(view)
        def within_ration(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            ration = Throttle(f"{kind} by {request.user.pk}", TIMES_A_MINUTE, timedelta(minutes=1))
            if request.method in rationed and not is_run_again(request) and not ration.take():
                context = {"limit": ration.limit}
                return render(request, "errors/slow_down.html", context, status=429)
            return view(request, *args, **kwargs)

        return within_ration

    return decorate
