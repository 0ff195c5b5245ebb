"""A process that runs slow functions for a worker, one at a time and at low priority.

A thread would not do: Python's threads share one lock, so a busy one slows all the others.
Nor would `ProcessPoolExecutor`, which before Python 3.14 cannot stop a function that is running.
"""

import asyncio
import multiprocessing
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from nodice_site.child_processes import start_child

# The process takes as much memory as a worker, so it ends when it has had nothing to do.
IDLE_SECONDS = 120
LONGEST_WORK_SECONDS = 600


class Lost(Exception):
    """The process ended, or was ended, before it had answered."""


class SideProcess:
    def __init__(self) -> None:
        self._process: BaseProcess | None = None
        self._pipe: Connection
        self._one_at_a_time = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None

    async def run(self, work: Callable[..., Any], *arguments: Any) -> Any:
        """Return `work(*arguments)`, as worked out in the side process. Raises `Lost`."""
        async with self._one_at_a_time:
            self._end_after(LONGEST_WORK_SECONDS)
            try:
                if self._process is None or not self._process.is_alive():
                    self._start()
                return await asyncio.to_thread(self._ask, work, arguments)
            except (OSError, EOFError) as error:
                self.end()
                raise Lost from error
            finally:
                self._end_after(IDLE_SECONDS)

    def end(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            # It may take a while to go at its low priority, so another thread waits for it.
            asyncio.get_running_loop().run_in_executor(None, process.join)

    def _start(self) -> None:
        self._pipe, childs_end = multiprocessing.Pipe()
        with childs_end:
            self._process = start_child(_work_for_the_worker, childs_end)

    def _end_after(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.end)

    def _ask(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        self._pipe.send((work, arguments))
        return self._pipe.recv()


def _work_for_the_worker(pipe: Connection) -> None:
    with suppress(EOFError, ConnectionError):
        while True:
            work, arguments = pipe.recv()
            pipe.send(work(*arguments))
