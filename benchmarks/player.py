"""A signed-in student who plays through HTTP, as the table page does."""

from dataclasses import dataclass, replace
from typing import Any, Protocol, Self

from .browser import Browser, Failed, Fields
from .habits import Habits
from .pages import TablePage, csrf_field, htmx_headers

TURNS = 10
STOP_POLLING = 286


@dataclass(frozen=True)
class Move:
    kind: str
    game: int
    # The game's version before the move.
    version: int
    form: Fields
    # The dice that the answer showed.
    faces: str = ""


class Choosing(Protocol):
    def choose(self, page: TablePage) -> tuple[str, Fields]: ...


class Player:
    path: str
    page: TablePage
    csrf: Fields
    headers: Fields
    # Whether a move would wake the page's own poll, which it therefore drops first.
    hears_moves: bool

    def __init__(self, browser: Browser, seed: int) -> None:
        self.browser = browser
        self.habits: Choosing = Habits(seed)
        # Only moves that the server said it had made.
        self.moves: list[Move] = []
        self.unanswered: Move | None = None

    @classmethod
    async def seated(cls, student: dict[str, Any], browser: Browser) -> Self:
        """Sign in by the QR code of one of `school`'s students, and open their game."""
        player = cls(browser, student["id"])
        await browser.request(student["card_link"])
        await player.open(student["table"])
        return player

    @property
    def poll_seconds(self) -> float:
        return self.page.poll_seconds

    @property
    def has_the_move(self) -> bool:
        return self.page.phase in ("ready", "playing", "checking")

    @property
    def is_done(self) -> bool:
        return self.page.phase == "over"

    async def open(self, path: str, form: Fields | None = None) -> None:
        path, html = await self.browser.visit(path, form)
        self.path, self.page = path, TablePage.read(html)
        self.csrf, self.headers = csrf_field(html), htmx_headers(path, html)
        self.hears_moves = "data-hears-moves" in html

    async def start_another(self) -> None:
        await self.open("/play/", {**self.csrf, "turns": str(TURNS)})

    async def play_on_alone(self) -> None:
        """Make a move or, when the game is over, start another."""
        if self.is_done:
            await self.start_another()
        else:
            await self.move()

    async def move(self) -> None:
        """Make a move, or raise `Failed`. If the last move got no answer, send it again."""
        is_repeat = self.unanswered is not None
        self.unanswered = move = self.unanswered or self._choose()
        headers = {**self.headers, "HX-Boosted": "true", "HX-Trigger": "move"}
        reply = await self.browser.request(f"{self.path}move/", move.form, headers)
        self.unanswered = None
        if reply.status != 200:
            raise Failed(f"A move answered {reply.status}.")
        page = self._show(reply.text)
        # A repeat is stale if the first try got through, as nobody else had the move.
        if page.version <= move.version or (page.is_stale and not is_repeat):
            raise Failed(f"A move was {'stale' if page.is_stale else 'refused'}: {move.kind}.")
        self.moves.append(replace(move, faces=page.faces))

    async def poll(self, wait: bool = False) -> bool:
        path = f"{self.path}poll/?seen={self.page.seen}"
        reply = await self.browser.poll(path, {**self.headers, "HX-Trigger": "poll"}, wait)
        if reply.status not in (200, 204, STOP_POLLING):
            raise Failed(f"A poll answered {reply.status}.")
        if reply.text:
            self._show(reply.text)
        return reply.holds

    def _choose(self) -> Move:
        page = self.page
        kind, form = self.habits.choose(page)
        form |= {**self.csrf, "version": str(page.version), "seat": page.seat, "seen": page.seen}
        return Move(kind, int(self.path.split("/")[-2]), page.version, form)

    def _show(self, html: str) -> TablePage:
        page = TablePage.read(html)
        if page.version >= self.page.version:  # A move can overtake a poll.
            self.page = page
        return page
