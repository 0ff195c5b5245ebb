"""`serve`'s front in this process, with stand-ins for granian's connections."""

import asyncio
import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

from django.db import connections

from nodice_site.serving.front import Front
from nodice_site.wsgi import application
from plumbing.news import Wait
from tests.cast import signed_in
from tests.installations.servers import PATIENCE_SECONDS, wait_until

CONNECTIONS = 16


class Exchange:
    """One request, as granian's RSGI protocol object."""

    def __init__(self, loop, client):
        self.loop, self.client, self.gone = loop, client, asyncio.Event()

    async def client_disconnect(self):
        await self.gone.wait()

    def response_bytes(self, status, headers, body):
        self.status, self.headers, self.body = status, headers, body

    def hang_up(self):
        self.loop.call_soon_threadsafe(self.gone.set)

    @property
    def is_answered(self):
        return self.running.done()

    def answer(self):
        self.running.result(30)  # Well short of the longest hold.
        return self

    def header(self, name):
        return next((value for key, value in self.headers if key == name), None)


class RunningFront:
    now = staticmethod(time.monotonic)

    def __init__(self, loop):
        self.loop, self.front, self.exchanges = loop, Front(application, CONNECTIONS), []

    def ask(self, path, user=None, **headers):
        exchange = Exchange(self.loop, user and signed_in(user))
        if user:
            headers["cookie"] = f"sessionid={exchange.client.session.session_key}"
        path, _, query = path.partition("?")
        scope = SimpleNamespace(
            **{"method": "GET", "path": path, "query_string": query, "scheme": "http"},
            **{"http_version": "1.1", "server": "127.0.0.1:80", "client": "127.0.0.1:5000"},
            headers={"host": "localhost", "hx-request": "true", **headers},
        )
        exchange.running = self._run(self.front.__rsgi__(scope, exchange))
        self.exchanges.append(exchange)
        return exchange

    def held(self, path, user):
        """A poll that has found no news, and is waiting."""
        before = self.polls_held()
        poll = self.ask(path, user, prefer="wait=50")
        wait_until(lambda: poll.is_answered or self.polls_held() > before)
        self.let_it_look()
        wait_until(lambda: poll.is_answered or self.polls_held() > before)
        assert not poll.is_answered, poll.answer().status
        return poll

    def wait_for(self, topic, asked_at):
        wait, never = Wait((topic,), None), self.loop.create_future()
        return self._run(self.front._watcher.news(wait, asked_at, asked_at + 30, never))

    def polls_held(self):
        async def count():
            return len(self.front._watcher._polls())

        return self._run(count()).result(PATIENCE_SECONDS)

    def let_it_look(self):
        """Return once the watcher has made a whole look at everything."""
        watcher = self.front._watcher
        for _ in range(2):
            since = time.monotonic()
            wait_until(lambda t=since: all(watcher._looked_at[s] > t for s in watcher._watched))

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop)

    async def close(self):
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)


def _disconnect(pool):
    threads = pool._max_workers
    together = threading.Barrier(threads)
    list(pool.map(lambda _: (together.wait(), connections.close_all()), range(threads)))
    pool.shutdown()


@contextmanager
def running_front():
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    running = RunningFront(loop)
    try:
        yield running
    finally:
        asyncio.run_coroutine_threadsafe(running.close(), loop).result()
        _disconnect(running.front._threads._usual)
        _disconnect(running.front._threads._spare)
        _disconnect(running.front._watcher._thread)
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
