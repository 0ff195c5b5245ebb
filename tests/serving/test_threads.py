"""On SQLite views take turns, yet a slow one holds up nobody."""

import asyncio
import threading
from functools import partial

import pytest

from nodice_site.serving import threads
from nodice_site.serving.threads import THREADS, Threads
from tests.installations.servers import PATIENCE_SECONDS


@pytest.mark.parametrize("take_turns", [True, False])
def test_requests_go_round_slow_ones(take_turns):
    # None of these can end until all of them are running.
    together = threading.Barrier(THREADS, timeout=PATIENCE_SECONDS)

    async def serve():
        pool = Threads(take_turns)
        return await asyncio.gather(*(pool.run(together.wait) for _ in range(THREADS)))

    assert sorted(asyncio.run(serve())) == list(range(THREADS))


def test_quick_views_run_once_each_in_order_on_one_thread(monkeypatch):
    monkeypatch.setattr(threads, "PATIENCE_SECONDS", 600)
    served = []

    def view(number):
        served.append((number, threading.get_ident()))

    async def serve():
        pool = Threads(take_turns=True)
        await asyncio.gather(*(pool.run(partial(view, number)) for number in range(20)))

    asyncio.run(serve())
    assert served == [(number, served[0][1]) for number in range(20)]


def test_a_view_that_goes_round_a_slow_one_runs_only_once():
    gate, served = threading.Event(), []

    async def serve():
        pool = Threads(take_turns=True)
        slow = asyncio.ensure_future(pool.run(gate.wait))
        await asyncio.gather(*(pool.run(partial(served.append, number)) for number in range(20)))
        gate.set()
        await slow
        await pool.run(partial(served.append, 20))

    asyncio.run(serve())
    assert sorted(served) == list(range(21))


def test_a_view_that_fails_fails_only_its_own_request():
    async def serve():
        pool = Threads(take_turns=True)
        answers = pool.run(lambda: 1 / 0), pool.run(lambda: "fine")
        return await asyncio.gather(*answers, return_exceptions=True)

    failure, answer = asyncio.run(serve())
    assert (type(failure), answer) == (ZeroDivisionError, "fine")
