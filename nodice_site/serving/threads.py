"""The threads that run views. On SQLite, quick views take turns on one of them.

Views that run together hand Python's lock to each other at every query, even while one of them
holds SQLite's write lock. That makes all of them slower.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from .gateway import Response

THREADS = 4
# After this, the views behind a slow one go round it. It must be far longer than a move takes, as
# views that run together slow each other, and would then keep sending more round.
PATIENCE_SECONDS = 0.1

View = Callable[[], Response]


class Threads:
    def __init__(self, take_turns: bool) -> None:
        self._take_turns = take_turns
        self._usual = ThreadPoolExecutor(1, "request")
        self._spare = ThreadPoolExecutor(THREADS - take_turns, "spare")
        self._turn_began_at: float | None = None

    async def run(self, view: View) -> Response:
        if self._take_turns and not self._is_held_up():
            turn = self._usual.submit(self._take_a_turn, view)
            answer = asyncio.wrap_future(turn)
            # Cancelling a turn fails once it has begun, so no view runs twice.
            while not (self._is_held_up() and turn.cancel()):
                await asyncio.wait([answer], timeout=PATIENCE_SECONDS)
                if answer.done():
                    return answer.result()
        return await asyncio.wrap_future(self._spare.submit(view))

    def _take_a_turn(self, view: View) -> Response:
        self._turn_began_at = time.monotonic()
        try:
            return view()
        finally:
            self._turn_began_at = None

    def _is_held_up(self) -> bool:
        began_at = self._turn_began_at
        return began_at is not None and time.monotonic() - began_at > PATIENCE_SECONDS
