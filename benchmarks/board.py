"""A teacher's live board, polling as its page does."""

from typing import Any

from . import pages
from .browser import Browser, Failed


class Board:
    def __init__(self, classroom: dict[str, Any], browser: Browser) -> None:
        self.browser = browser
        browser.cookies |= classroom["teacher_cookies"]
        self.path = f"/classes/{classroom['id']}/live/"

    async def open(self) -> None:
        _, html = await self.browser.visit(self.path)
        self.headers, self.seen = pages.htmx_headers(self.path, html), pages.field("seen", html)
        self.poll_seconds = int(pages.find(r'id="live"[^>]* hx-trigger="every (\d+)s', html)[1])

    async def poll(self) -> None:
        reply = await self.browser.request(f"{self.path}?seen={self.seen}", headers=self.headers)
        if reply.status == 200:
            self.seen = pages.field("seen", reply.text)
        elif reply.status != 204:
            raise Failed(f"A live board answered {reply.status}.")
