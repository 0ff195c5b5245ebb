"""Receiving and sending bodies, within limits of time and memory."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from .gateway import Response

# A move or a sign-in is far smaller than this, so it never has to compete for room.
SMALL_REQUEST_BYTES = 16 * 1024
# A response this small fits in the system's own buffers, so it never waits in our memory.
SMALL_ANSWER_BYTES = 128 * 1024
# The memory that one worker's larger uploads share. Its larger downloads get as much again.
ROOM_BYTES = 32 * 1024 * 1024
LONGEST_SILENCE_SECONDS = 20
SLOWEST_BYTES_A_SECOND = 8 * 1024


class TurnedAway(Exception):
    """Gives up on a request, which then gets the error page for `status`."""

    def __init__(self, status: HTTPStatus) -> None:
        self.status = status


class MemoryBudget:
    """A budget of memory that large bodies share."""

    def __init__(self) -> None:
        self._used = 0

    @contextmanager
    def share(self) -> Iterator[Callable[[int], None]]:
        """Yield a function that takes room. All that it took is freed when the block ends."""
        taken = 0

        def take(size: int) -> None:
            nonlocal taken
            # A body that is alone always fits. Otherwise the largest export could never be sent.
            if self._used > taken and self._used + size > ROOM_BYTES:
                raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE)
            taken += size
            self._used += size

        try:
            yield take
        finally:
            self._used -= taken


async def receive(protocol: Any, length: int, take_room: Callable[[int], None]) -> bytes:
    """Read a request's whole body, or raise `TurnedAway` if it comes too slowly.

    Room is taken as the bytes arrive, so a device that only promises them takes none.
    """
    loop = asyncio.get_running_loop()
    started, body = loop.time(), bytearray()
    try:
        async with asyncio.timeout(LONGEST_SILENCE_SECONDS) as deadline:
            async for part in protocol:
                if length > SMALL_REQUEST_BYTES:
                    take_room(len(part))
                body += part
                if len(body) >= length:
                    return bytes(body)
                earned = min(loop.time(), started + len(body) / SLOWEST_BYTES_A_SECOND)
                deadline.reschedule(earned + LONGEST_SILENCE_SECONDS)
    except TimeoutError:
        pass
    # It timed out, or the device hung up, which granian reports as the end of the body.
    raise TurnedAway(HTTPStatus.REQUEST_TIMEOUT)


async def send_large(protocol: Any, answer: Response) -> None:
    """Return once the answer has left our memory, or its device has gone.

    granian takes any amount at once. It reports a disconnect when it takes a stream's last part,
    and it takes a part only when the one before has gone. So an empty part follows the body.
    """
    stream = protocol.response_stream(answer.status, answer.headers)
    await stream.send_bytes(answer.body)
    await stream.send_bytes(b"")
    del stream  # granian ends a stream when it is dropped.
    await protocol.client_disconnect()
