"""Moving slow work out of the threads that answer children's moves.

A view calls `step_aside(request)` before its slow part, and before it writes anything. Under
`serve` that ends the request's first run. It then waits in line, holding no thread, and is run
again from the start in a process of low priority. Any other server just carries on.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse

# Keys of a request's WSGI environment.
# `serve` sets this where it is able to run the request again.
MAY_STEP_ASIDE = "nodice.may_step_aside"
# `serve` sets this on every run after the first.
RUN_AGAIN = "nodice.run_again"
# A run that stepped aside leaves its `Job` or `UrgentWork` here.
ASIDE = "nodice.aside"

# Cards or a list for one usual class are quick, and should not wait behind somebody's export.
LIGHT_UP_TO_CHILDREN = 40


@dataclass(frozen=True)
class Job:
    """A whole request that waits in line. `owner` is the ID of whoever asked."""

    owner: int


@dataclass(frozen=True)
class UrgentWork:
    """A computation that skips the line, because a child may be waiting for it.

    Another process calls `work(*arguments)`, without Django. The worker passes the result to
    `keep`, and runs the request again. Requests that ask for equal work share one computation.
    """

    work: Callable[..., Any]
    arguments: tuple[Hashable, ...]
    keep: Callable[[Any], None]


class SteppedAside(Exception):
    """Ends this run of a request, so that `serve` can do the slow work and then run it again."""

    def __init__(self, reason: Job | UrgentWork) -> None:
        self.reason = reason


def may_step_aside(request: HttpRequest) -> bool:
    return MAY_STEP_ASIDE in request.META


def step_aside(request: HttpRequest) -> None:
    if may_step_aside(request):
        raise SteppedAside(Job(request.user.pk or 0))


def is_run_again(request: HttpRequest) -> bool:
    """Whether this request has run before, and so has already been counted by any throttle."""
    return RUN_AGAIN in request.META


class SteppingAside:
    """Middleware that tells `serve` why a view stepped aside."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, SteppedAside):
            return None
        request.META[ASIDE] = error.reason
        return HttpResponse(status=202)  # `serve` sends the next run's response instead.
