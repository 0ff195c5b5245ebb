"""Open pages that keep themselves fresh, polling as `live.js` does."""

import asyncio
import re
import time
from collections.abc import Callable
from html import unescape
from typing import Any, Protocol

from . import pages
from .browser import Browser, Failed, Fields
from .measuring import Errors
from .player import Player

REST_SECONDS = 0.05
_LIVE_TAG = re.compile(r'<[^<>]*\shx-trigger="live"[^<>]*>')


class Polled(Protocol):
    @property
    def poll_seconds(self) -> float: ...

    async def poll(self, wait: bool = False) -> bool:
        """Gives whether the server holds polls, so that the next may be sent at once."""


class Polling:
    """Keeps one live part of a page polling."""

    def __init__(self, part: Polled, errors: Errors, rest_seconds: float = REST_SECONDS) -> None:
        self.part, self.errors, self.rest_seconds = part, errors, rest_seconds
        self.answers = 0
        self.on_answer: Callable[[], None] = lambda: None
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._keep_polling())

    def stop(self) -> None:
        """As in a browser, this closes the connection of a poll that is under way."""
        if self._task:
            self._task.cancel()
        self._task = None

    async def _keep_polling(self) -> None:
        await asyncio.sleep(REST_SECONDS)
        while self.part.poll_seconds:
            holds = False
            with self.errors.counted():
                holds = await self.part.poll(wait=True)
                self.answers += 1
                self.on_answer()
            await asyncio.sleep(self.rest_seconds if holds else self.part.poll_seconds)


class OpenTable:
    """A player's table page."""

    def __init__(self, player: Player, errors: Errors) -> None:
        self.player, self.polling = player, Polling(player, errors)
        # When a poll first brought each version of the game.
        self.heard_at: dict[int, float] = {}
        self.polling.on_answer = self._note_version

    def _note_version(self) -> None:
        self.heard_at.setdefault(self.player.page.version, time.perf_counter())

    async def move(self) -> None:
        """Make a move. A child whose solo game is over starts another first."""
        if self.player.is_done or self.player.hears_moves:
            self.polling.stop()
        try:
            if self.player.is_done:
                await self.player.start_another()
            await self.player.move()
        finally:
            self.polling.start()


class LivePart:
    """Any other live part of a page. What it asks for, and how often, is read from its tag."""

    def __init__(self, browser: Browser, headers: Fields, tag: str, html: str) -> None:
        self.browser, self.headers = browser, headers
        self._read(tag, html)

    def _read(self, tag: str, html: str) -> None:
        self.path = unescape(pages.find(r'hx-get="([^"]+)"', tag)[1])
        if 'hx-include="#seen"' in tag:
            self.path += f"?seen={pages.field('seen', html)}"
        self.poll_seconds = int(pages.find(r'data-live="(\d+)"', tag)[1]) / 1000
        rest = re.search(r'data-live-rest="(\d+)"', tag)
        self.rest_seconds = int(rest[1]) / 1000 if rest else REST_SECONDS

    async def poll(self, wait: bool = False) -> bool:
        reply = await self.browser.poll(self.path, self.headers, wait)
        if reply.status == 200:
            self._read(pages.find(_LIVE_TAG, reply.text)[0], reply.text)
        elif reply.status != 204:
            raise Failed(f"A live page answered {reply.status}.")
        return reply.holds


async def open_page(browser: Browser, path: str) -> list[LivePart]:
    _, html = await browser.visit(path)
    if not (tags := _LIVE_TAG.findall(html)):
        raise Failed("A page that should be live is not.")
    return [LivePart(browser, pages.htmx_headers(path, html), tag, html) for tag in tags]


async def open_board(classroom: dict[str, Any], browser: Browser) -> list[LivePart]:
    """The board's tiles, and its list of the children who can't sign in."""
    browser.cookies |= classroom["teacher_cookies"]
    return await open_page(browser, f"/classes/{classroom['id']}/live/")
