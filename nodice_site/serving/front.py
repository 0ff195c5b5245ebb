"""The event loop in front of Django. It waits for slow devices and for news, using no thread."""

import asyncio
import random
import re
import signal
import time
from contextlib import suppress
from functools import partial
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.db import connection
from granian.rsgi import ProtocolClosed, Scope

from nodice_site.middleware import TURNED_AWAY
from plumbing.heavy import MAY_STEP_ASIDE, RUN_AGAIN, UrgentWork

from . import buffers, gateway
from .aside import Aside
from .buffers import MemoryBudget, TurnedAway
from .gateway import Response
from .renewals import Renewals
from .threads import Threads
from .watching import Watcher

# Under the minute after which nginx and most load balancers give up on an answer.
LONGEST_HOLD_SECONDS = 50
# Holds differ in length, so that pages that opened at the bell don't all ask again at once.
SHORTEST_SHARE_OF_A_HOLD = 0.5
_PREFERS_TO_WAIT = re.compile(r"\bwait=(\d{1,6})\b", re.ASCII)


class Front:
    """An RSGI application that hands whole requests to a WSGI one."""

    def __init__(self, application: WSGIApplication, connections: int) -> None:
        self._application = application
        self._threads = Threads(take_turns=connection.vendor == "sqlite")
        self._uploads, self._downloads = MemoryBudget(), MemoryBudget()
        self._watcher, self._renewals, self._aside = Watcher(), Renewals(), Aside()
        # Polls beyond this are answered at once, so that moves always find a connection.
        self._places_to_wait = connections // 2

    def __rsgi_init__(self, loop: asyncio.AbstractEventLoop) -> None:
        """Let go of held polls and jobs at a signal to stop, as granian waits for them all."""
        for stop in (signal.SIGINT, signal.SIGTERM):
            granians_own = signal.getsignal(stop)

            def let_go(number: int, frame: Any, then: Any = granians_own) -> None:
                loop.call_soon_threadsafe(self._watcher.close)
                loop.call_soon_threadsafe(self._aside.close)
                then(number, frame)

            signal.signal(stop, let_go)

    async def __rsgi__(self, scope: Scope, protocol: Any) -> None:
        environ = gateway.environment_of(scope)
        with suppress(ProtocolClosed):
            try:
                await self._send(environ, protocol, await self._answer(environ, protocol))
            except TurnedAway as refusal:
                turned_away = environ | {TURNED_AWAY: refusal.status}
                status, headers, page, *_ = await self._call(turned_away)
                protocol.response_bytes(status, [*headers, ("Connection", "close")], page)

    async def _answer(self, environ: WSGIEnvironment, protocol: Any) -> Response:
        length = int(environ.get("CONTENT_LENGTH", 0))
        # A longer body is left unread, for the application to refuse.
        if 0 < length <= settings.NODICE_MAX_REQUEST_BYTES:
            with self._uploads.share() as take_room:
                body = await buffers.receive(protocol, length, take_room)
                return await self._run(environ, protocol, body)
        if self._places_to_wait and (seconds := _seconds_to_wait(environ)):
            self._places_to_wait -= 1
            try:
                return await self._poll(environ, protocol, seconds)
            finally:
                self._places_to_wait += 1
        return await self._run(environ, protocol)

    async def _run(self, environ: WSGIEnvironment, protocol: Any, body: bytes = b"") -> Response:
        """Run the view, and again if it steps aside for heavy work."""
        answer = await self._call(environ | {MAY_STEP_ASIDE: True}, body)
        while answer.aside:
            environ = environ | {RUN_AGAIN: True}
            if not isinstance(answer.aside, UrgentWork):
                return await self._aside.run_job(answer.aside, environ, body, protocol)
            await self._aside.run_urgent_work(answer.aside)
            answer = await self._call(environ | {MAY_STEP_ASIDE: True}, body)
        return answer

    async def _send(self, environ: WSGIEnvironment, protocol: Any, answer: Response) -> None:
        # A form has already made its changes, so its response is sent even when there is no room.
        if len(answer.body) <= buffers.SMALL_ANSWER_BYTES or environ["REQUEST_METHOD"] != "GET":
            protocol.response_bytes(answer.status, answer.headers, answer.body)
            return
        with self._downloads.share() as take_room:
            take_room(len(answer.body))
            await buffers.send_large(protocol, answer)

    async def _call(self, environ: WSGIEnvironment, body: bytes = b"") -> Response:
        return await self._threads.run(partial(gateway.call, self._application, environ, body))

    async def _poll(self, environ: WSGIEnvironment, protocol: Any, seconds: int) -> Response:
        """Run the view, and again after each piece of news, until it has something to say."""
        now = time.monotonic()
        ends_at = now + seconds * random.uniform(SHORTEST_SHARE_OF_A_HOLD, 1)
        answer, asked_at = self._renewals.take(environ) or (await self._run(environ, protocol), now)
        if answer.wait:
            gone = asyncio.ensure_future(protocol.client_disconnect())
            try:
                while answer.wait and await self._watcher.news(
                    answer.wait, asked_at, ends_at, gone
                ):
                    asked_at = time.monotonic()
                    answer = await self._run(environ, protocol)
                if answer.wait and not gone.done():
                    self._renewals.expect(environ, answer, asked_at)
            finally:
                gone.cancel()
            # The request's cookies are old by now, and another child may have signed in since.
            answer.headers[:] = [h for h in answer.headers if h[0].lower() != "set-cookie"]
        if answer.status == 204 and not answer.wait:
            return answer
        # This tells the page that it may ask again at once.
        return answer._replace(headers=[*answer.headers, ("Preference-Applied", f"wait={seconds}")])


def _seconds_to_wait(environ: WSGIEnvironment) -> int:
    """How long a poll asks to be held, by RFC 7240's `Prefer: wait=50`. 0 for other requests."""
    if "HTTP_PREFER" not in environ or environ["REQUEST_METHOD"] != "GET":
        return 0
    asked = _PREFERS_TO_WAIT.search(environ["HTTP_PREFER"])
    return min(int(asked[1]), LONGEST_HOLD_SECONDS) if asked else 0
