"""Runs the slow work of requests that have stepped aside. See `plumbing.heavy`."""

import asyncio
import logging
from functools import cache
from http import HTTPStatus
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.core.servers.basehttp import get_internal_wsgi_application

from plumbing.heavy import Job, UrgentWork
from plumbing.line import PlaceInLine, place_in_line

from . import gateway
from .buffers import TurnedAway
from .gateway import Response
from .side_process import Lost, SideProcess

MOST_JOBS_FOR_A_WORKER = 32
SECONDS_BETWEEN_LOOKS = 0.1
# When the server stops, running work has this long. The supervisor gives a worker a little longer.
SECONDS_TO_FINISH = 3
logger = logging.getLogger(__name__)


class Aside:
    """One worker's two side processes: one for jobs, and one for urgent work."""

    def __init__(self) -> None:
        self._for_jobs, self._for_urgent_work = SideProcess(), SideProcess()
        self._urgent_work: dict[UrgentWork, asyncio.Future[None]] = {}
        self._jobs = 0
        self._is_closed = False

    def close(self) -> None:
        """Start no more jobs, and cut running work short if it does not finish soon."""
        self._is_closed = True
        for process in (self._for_jobs, self._for_urgent_work):
            asyncio.get_running_loop().call_later(SECONDS_TO_FINISH, process.end)

    async def run_job(
        self, job: Job, environ: WSGIEnvironment, body: bytes, protocol: Any
    ) -> Response:
        """Wait for the job's turn, and then run its whole request in the side process."""
        if self._jobs >= MOST_JOBS_FOR_A_WORKER:
            raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE)
        self._jobs += 1
        try:
            with place_in_line(job.owner) as place:
                await self._wait_for_its_turn(place, protocol)
                picklable = {key: value for key, value in environ.items() if key != "wsgi.errors"}
                running = asyncio.ensure_future(self._for_jobs.run(_respond, picklable, body))
                while not running.done():
                    await asyncio.wait([running], timeout=1)
                    place.keep()
                response: Response = running.result()
                return response
        except Lost:
            # The job may be half done, so we can't send the 503 page, which says nothing changed.
            logger.error("A big job was cut short, as its process ended")
            raise TurnedAway(HTTPStatus.INTERNAL_SERVER_ERROR) from None
        finally:
            self._jobs -= 1

    async def run_urgent_work(self, urgent: UrgentWork) -> None:
        """Do the work, or wait for it if another request has already started it."""
        if urgent not in self._urgent_work:
            self._urgent_work[urgent] = asyncio.ensure_future(self._compute_and_keep(urgent))
        await asyncio.shield(self._urgent_work[urgent])

    async def _wait_for_its_turn(self, place: PlaceInLine, protocol: Any) -> None:
        gone = asyncio.ensure_future(protocol.client_disconnect())
        try:
            while True:
                # Wait before the first look too, as another worker may be taking an earlier place.
                await asyncio.wait([gone], timeout=SECONDS_BETWEEN_LOOKS)
                if gone.done() or self._is_closed:
                    raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE)
                place.keep()
                if place.has_its_turn:
                    return
        finally:
            gone.cancel()

    async def _compute_and_keep(self, urgent: UrgentWork) -> None:
        try:
            result = await self._for_urgent_work.run(urgent.work, *urgent.arguments)
            await asyncio.to_thread(urgent.keep, result)
        except Lost:
            logger.error("Urgent work was cut short, as its process ended")
            raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE) from None
        finally:
            del self._urgent_work[urgent]


@cache
def _application() -> WSGIApplication:
    return get_internal_wsgi_application()


def _respond(environ: WSGIEnvironment, body: bytes) -> Response:
    """Run a request in the side process. No restore can start until it has ended."""
    application = _application()
    from nodice_site import data_folder  # It has models, so Django must be set up first.

    with data_folder.in_use():
        return gateway.call(application, gateway.ALWAYS | environ, body)
