"""Holding a worker's polls until there is news. One query checks the topics of all of them."""

import asyncio
import logging
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from django.db import connection

from nodice_site import logs
from plumbing.news import Source, Wait, read_versions

SECONDS_BETWEEN_LOOKS = 0.1
# A topic is watched for a little longer than it is waited for, as its page is about to ask again.
SECONDS_REMEMBERED = 10
SECONDS_AFTER_A_FAILURE = 2

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class Watched:
    """A topic, and the polls that are waiting for it."""

    polls: set["Held"]
    wanted_at: float
    version: str | None = None
    # When that version was first seen, or None before the first look.
    changed_at: float | None = None


@dataclass(eq=False, slots=True)
class Held:
    """A poll that is waiting for news."""

    # When its view began. The view has already seen every change from before then.
    asked_at: float
    woken: asyncio.Future[bool]

    def wake(self) -> None:
        if not self.woken.done():
            self.woken.set_result(True)

    def give_up(self, *_: object) -> None:
        if not self.woken.done():
            self.woken.set_result(False)


class Watcher:
    """Wakes each held poll when one of its topics changes. Only its query leaves the event loop."""

    def __init__(self) -> None:
        self._watched: dict[Source, dict[int, Watched]] = defaultdict(dict)
        self._looked_at: dict[Source, float] = defaultdict(float)
        # Polls that came since the last look. Each is checked once for news that it just missed.
        self._new: dict[Source, list[tuple[Held, int, str | None]]] = defaultdict(list)
        self._thread = ThreadPoolExecutor(1, "watcher")
        self._reader = Reader()
        self._watching: asyncio.Task[None] | None = None
        self._is_closed = False

    async def news(
        self, wait: Wait, asked_at: float, ends_at: float, gone: asyncio.Future[None]
    ) -> bool:
        """Wait, and return True once a view that began at `asked_at` might answer differently.

        Return False if `ends_at` comes first, or the page is `gone`. Times are monotonic.
        """
        if self._is_closed:
            return False
        loop = asyncio.get_running_loop()
        poll = Held(asked_at, loop.create_future())
        watched = []
        for source, key, version in wait.topics:
            watched.append(self._watched[source].setdefault(key, Watched(set(), asked_at)))
            watched[-1].polls.add(poll)
            self._new[source].append((poll, key, version))
        if self._watching is None or self._watching.done():
            self._watching = loop.create_task(self._keep_watch())
        left = ends_at - time.monotonic()
        # A timer may go off a little early, and the view must find that its time has come.
        due_in = wait.until.timestamp() - time.time() + 0.02 if wait.until else left
        alarm = loop.call_later(min(due_in, left), poll.wake if due_in < left else poll.give_up)
        gone.add_done_callback(poll.give_up)
        try:
            return await poll.woken and not gone.done()
        finally:
            alarm.cancel()
            gone.remove_done_callback(poll.give_up)
            for topic in watched:
                topic.polls.discard(poll)
                topic.wanted_at = time.monotonic()

    def close(self) -> None:
        self._is_closed = True
        for poll in self._polls():
            poll.give_up()

    def _polls(self) -> set[Held]:
        topics = (topic for keyed in self._watched.values() for topic in keyed.values())
        return {poll for topic in topics for poll in topic.polls}

    async def _keep_watch(self) -> None:
        forgot_at = time.monotonic()
        while self._watched:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            try:
                await self._look()
            except Exception as error:
                logger.warning("Could not look for news: %s", logs.name_of(error))
                for poll in self._polls():  # Their views will tell the pages what is wrong.
                    poll.wake()
                await asyncio.sleep(SECONDS_AFTER_A_FAILURE)
            if time.monotonic() - forgot_at > SECONDS_REMEMBERED:
                forgot_at = time.monotonic()
                self._forget_unwanted()

    async def _look(self) -> None:
        now = time.monotonic()
        due = [source for source in self._watched if now - self._looked_at[source] >= source.every]
        if not due:
            return
        keys = {source: list(self._watched[source]) for source in due}
        new = {source: self._new.pop(source, []) for source in due}
        loop = asyncio.get_running_loop()
        versions = await loop.run_in_executor(self._thread, self._reader.read, keys)
        seen_at = time.monotonic()
        for source in due:
            self._looked_at[source] = now
            watched, found = self._watched[source], versions[source]
            # A new poll may have seen a later version than the query did, so it is checked apart.
            spared = {poll for poll, *_ in (*new[source], *self._new.get(source, ()))}
            for key in keys[source]:
                topic, version = watched[key], found.get(key)
                if version != topic.version or topic.changed_at is None:
                    topic.version, topic.changed_at = version, seen_at
                    for poll in topic.polls - spared:
                        poll.wake()
            for poll, key, version in new[source]:
                if (known := watched.get(key)) and _has_missed_news(poll, version, known):
                    poll.wake()

    def _forget_unwanted(self) -> None:
        long_ago = time.monotonic() - SECONDS_REMEMBERED
        for source, topics in list(self._watched.items()):
            kept = {key: t for key, t in topics.items() if t.polls or t.wanted_at > long_ago}
            if kept:
                self._watched[source] = kept
            else:
                del self._watched[source]
                self._new.pop(source, None)


def _has_missed_news(poll: Held, version_seen: str | None, topic: Watched) -> bool:
    if version_seen is not None:
        return version_seen != topic.version
    return topic.changed_at is None or topic.changed_at >= poll.asked_at


class Reader:
    """Reads versions, always in the same thread and so on the same connection."""

    def __init__(self) -> None:
        # For each source: the database's change count, the keys, and their versions then.
        self._last: dict[Source, tuple[int | None, list[int], dict[int, str]]] = {}

    def read(self, keys: dict[Source, list[int]]) -> dict[Source, dict[int, str]]:
        try:
            changes = _change_count()
            unknown = {
                source: wanted
                for source, wanted in keys.items()
                if changes is None or self._last.get(source, ())[:2] != (changes, wanted)
            }
            for source, versions in (read_versions(unknown) if unknown else {}).items():
                self._last[source] = changes, keys[source], versions
        except Exception:
            # The next look connects afresh, in case the database was restarted, and counts afresh.
            self._last.clear()
            connection.close()
            raise
        return {source: self._last[source][2] for source in keys}


def _change_count() -> int | None:
    """A number that changes when another connection writes. Only SQLite has one."""
    if connection.vendor != "sqlite":
        return None
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA data_version")
        return int(cursor.fetchone()[0])
