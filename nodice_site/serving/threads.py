"""The threads that run views. On SQLite they take one request at a time, while requests are quick.

Threads that run together hand Python's lock to each other at every query, even while one of them
holds SQLite's write lock. Taking turns serves more moves with the same CPU.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count
from queue import Empty, PriorityQueue

from .gateway import Response

THREADS = 4
# Far longer than a move takes. After this, the requests behind a slow one go round it.
PATIENCE_SECONDS = 0.03
# A child is waiting for their move's answer, so it may overtake a poll that came this much sooner.
POLLS_GIVE_WAY_SECONDS = 0.05

View = Callable[[], Response]


class Threads:
    def __init__(self, take_turns: bool) -> None:
        self._take_turns = take_turns
        self._usual = ThreadPoolExecutor(1 if take_turns else THREADS, "request")
        self._spare = ThreadPoolExecutor(THREADS - 1, "spare")
        self._waiting: PriorityQueue[tuple[float, int, View, Future[Response]]] = PriorityQueue()
        self._arrivals = count()
        self._usual_began_at: float | None = None
        self._is_watching = False

    def run(self, view: View, is_poll: bool) -> asyncio.Future[Response]:
        answer: Future[Response] = Future()
        place = time.monotonic() + POLLS_GIVE_WAY_SECONDS * is_poll
        self._waiting.put((place, next(self._arrivals), view, answer))
        self._usual.submit(self._run_as_usual)
        if self._take_turns and not self._is_watching:
            self._watch_for_a_hold_up()
        return asyncio.wrap_future(answer)

    def _watch_for_a_hold_up(self) -> None:
        self._is_watching = not self._waiting.empty()
        if self._is_watching:
            if self._is_held_up():
                for _ in range(min(self._waiting.qsize(), THREADS - 1)):
                    self._spare.submit(self._run_while_held_up)
            asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._watch_for_a_hold_up)

    def _is_held_up(self) -> bool:
        began_at = self._usual_began_at
        return began_at is not None and time.monotonic() - began_at > PATIENCE_SECONDS

    def _run_as_usual(self) -> None:
        self._usual_began_at = time.monotonic()
        self._run_next()
        self._usual_began_at = None

    def _run_while_held_up(self) -> None:
        while self._is_held_up() and not self._waiting.empty():
            self._run_next()

    def _run_next(self) -> None:
        try:
            *_, view, answer = self._waiting.get_nowait()
        except Empty:  # Another thread has taken it.
            return
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(view())
            except BaseException as error:
                answer.set_exception(error)
