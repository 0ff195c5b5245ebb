"""Bodies on their way in or out, and the limits of time and room that they keep to."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from .gateway import Response

# A move or a sign-in is far smaller than this, so it never has to compete for room.
SMALL_REQUEST_BYTES = 16 * 1024
# The system takes this much of an answer off our hands at once.
SMALL_ANSWER_BYTES = 128 * 1024
# For all the larger uploads of one worker, and as much again for its larger downloads.
ROOM_BYTES = 32 * 1024 * 1024
LONGEST_SILENCE_SECONDS = 20
SLOWEST_BYTES_A_SECOND = 8 * 1024


class TurnedAway(Exception):
    def __init__(self, status: HTTPStatus) -> None:
        self.status = status


class Room:
    def __init__(self) -> None:
        self._used = 0

    @contextmanager
    def share(self) -> Iterator[Callable[[int], None]]:
        """Gives a way to take room, all of which is free again when the block ends."""
        taken = 0

        def take(size: int) -> None:
            nonlocal taken
            # One body alone always fits, or the largest export could never be had.
            if self._used > taken and self._used + size > ROOM_BYTES:
                raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE)
            taken += size
            self._used += size

        try:
            yield take
        finally:
            self._used -= taken


async def receive(protocol: Any, length: int, take_room: Callable[[int], None]) -> bytes:
    """Room is taken as the bytes come, so a device that only promises them takes none."""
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
    # Or the device hung up, which granian reports as the body's end. Half a form is no form.
    raise TurnedAway(HTTPStatus.REQUEST_TIMEOUT)


async def send_large(protocol: Any, answer: Response) -> None:
    """Return once the answer has left our memory, or its device has gone.

    granian takes any amount at once. It reports a disconnect when it takes a stream's last part,
    and it takes a part only when the one before has gone. So an empty part follows the body.
    """
    stream = protocol.response_stream(answer.status, answer.headers)
    await stream.send_bytes(answer.body)
    await stream.send_bytes(b"")
    del stream  # Which ends it.
    await protocol.client_disconnect()
