"""A poll that ran out with no news is sent again at once, and can go straight back to waiting.

Running its view again would be most of what an idle school costs. Waiting tells a page nothing,
and any news still goes through the view and its checks.
"""

import asyncio
import time
from collections.abc import Hashable
from wsgiref.types import WSGIEnvironment

from .gateway import Response

# After this long the view runs even with no news. It then notices changes that have no topic, such
# as an ended sign-in.
SECONDS_TRUSTED = 120
SECONDS_TO_ASK_AGAIN = 5


class Renewals:
    def __init__(self) -> None:
        self._ran_out: dict[Hashable, tuple[Response, float]] = {}

    def expect(self, environ: WSGIEnvironment, answer: Response, asked_at: float) -> None:
        """Remember a poll's answer for a few seconds, in case the same poll comes again.

        `asked_at` is when the view that gave the answer began.
        """
        if time.monotonic() - asked_at < SECONDS_TRUSTED:
            key = _whole_request(environ)
            self._ran_out[key] = answer, asked_at
            loop = asyncio.get_running_loop()
            loop.call_later(SECONDS_TO_ASK_AGAIN, self._ran_out.pop, key, None)

    def take(self, environ: WSGIEnvironment) -> tuple[Response, float] | None:
        return self._ran_out.pop(_whole_request(environ), None) if self._ran_out else None


def _whole_request(environ: WSGIEnvironment) -> Hashable:
    """Return a key made of every header, so that another page or sign-in never matches it."""
    return frozenset(environ.items())
