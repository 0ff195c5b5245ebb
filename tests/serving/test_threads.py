"""On SQLite views take turns, yet a slow one holds up nobody."""

import asyncio
import threading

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
        return await asyncio.gather(*(pool.run(together.wait, False) for _ in range(THREADS)))

    assert sorted(asyncio.run(serve())) == list(range(THREADS))


@pytest.mark.parametrize(
    ("give_way_seconds", "order"),
    [(600, ["move", "next move", "poll"]), (0, ["poll", "move", "next move"])],
)
def test_moves_overtake_only_a_poll_that_has_just_come(monkeypatch, give_way_seconds, order):
    monkeypatch.setattr(threads, "PATIENCE_SECONDS", 600)
    monkeypatch.setattr(threads, "POLLS_GIVE_WAY_SECONDS", give_way_seconds)
    gate, served = threading.Event(), []

    async def serve():
        pool = Threads(take_turns=True)
        answers = [pool.run(gate.wait, is_poll=False)]
        for name in ("poll", "move", "next move"):
            answers.append(pool.run(lambda name=name: served.append(name), name == "poll"))
        gate.set()
        await asyncio.gather(*answers)

    asyncio.run(serve())
    assert served == order


def test_a_view_that_fails_fails_only_its_own_request():
    async def serve():
        pool = Threads(take_turns=True)
        answers = pool.run(lambda: 1 / 0, False), pool.run(lambda: "fine", False)
        return await asyncio.gather(*answers, return_exceptions=True)

    failure, answer = asyncio.run(serve())
    assert (type(failure), answer) == (ZeroDivisionError, "fine")
