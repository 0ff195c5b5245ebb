"""Where requests that have stepped aside wait, and are worked on. See `plumbing.heavy`."""

import asyncio
import logging
from functools import cache
from http import HTTPStatus
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.core.servers.basehttp import get_internal_wsgi_application

from plumbing.heavy import Errand, Job
from plumbing.line import Place, place_in_line

from . import gateway
from .buffers import TurnedAway
from .gateway import Response
from .side_process import Lost, SideProcess

# For each worker.
MOST_JOBS = 32
SECONDS_BETWEEN_LOOKS = 0.1
logger = logging.getLogger(__name__)


class Aside:
    def __init__(self) -> None:
        self._for_jobs, self._for_errands = SideProcess(), SideProcess()
        self._errands: dict[Errand, asyncio.Future[None]] = {}
        self._jobs = 0
        self._is_closed = False

    def close(self) -> None:
        """The server is stopping, so no more jobs start."""
        self._is_closed = True

    async def do_job(
        self, job: Job, environ: WSGIEnvironment, body: bytes, protocol: Any
    ) -> Response:
        if self._jobs >= MOST_JOBS:
            raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE)
        self._jobs += 1
        try:
            with place_in_line(job.owner) as place:
                await self._wait_for_its_turn(place, protocol)
                plain = {key: value for key, value in environ.items() if key != "wsgi.errors"}
                running = asyncio.ensure_future(self._for_jobs.run(_answer, plain, body))
                while not running.done():
                    await asyncio.wait([running], timeout=1)
                    place.keep()
                answer: Response = running.result()
                return answer
        except Lost:
            # Not "try again, nothing was changed": it may have been half done.
            logger.exception("A heavy job's process ended before it had answered")
            raise TurnedAway(HTTPStatus.INTERNAL_SERVER_ERROR) from None
        finally:
            self._jobs -= 1

    async def run_errand(self, errand: Errand) -> None:
        if errand not in self._errands:
            self._errands[errand] = asyncio.ensure_future(self._run_errand(errand))
        await asyncio.shield(self._errands[errand])

    async def _wait_for_its_turn(self, place: Place, protocol: Any) -> None:
        gone = asyncio.ensure_future(protocol.client_disconnect())
        try:
            while True:
                # Before the first look too, so that another worker's earlier place is there to see.
                await asyncio.wait([gone], timeout=SECONDS_BETWEEN_LOOKS)
                if gone.done() or self._is_closed:
                    raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE)
                place.keep()
                if place.has_its_turn:
                    return
        finally:
            gone.cancel()

    async def _run_errand(self, errand: Errand) -> None:
        try:
            result = await self._for_errands.run(errand.work, *errand.arguments)
            await asyncio.to_thread(errand.keep, result)
        except Lost:
            logger.exception("An errand's process ended before it had answered")
            raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE) from None
        finally:
            del self._errands[errand]


@cache
def _application() -> WSGIApplication:
    return get_internal_wsgi_application()


def _answer(environ: WSGIEnvironment, body: bytes) -> Response:
    """This runs in the side process."""
    return gateway.call(_application(), gateway.ALWAYS | environ, body)
