"""Classes that play to a timetable, with every page open and polling."""

import asyncio
import time
from collections import defaultdict
from random import Random
from typing import Any

from .browser import Browser, Failed
from .live import OpenTable, Polling, open_board
from .measuring import Errors, percentile, seat, set_off
from .player import Player
from .trail_player import TrailPlayer

MOST_MOVES_BEFOREHAND = 4
# About half of a match.
MOST_TRAIL_MOVES_BEFOREHAND = 20
SECONDS_BETWEEN_TRAIL_MOVES = 6
Table = list[OpenTable]


class Lessons:
    def __init__(self, port: int, seconds_between_moves: float) -> None:
        """Each child moves once in `seconds_between_moves`, on average at a table of several."""
        self.port, self.seconds_between_moves = port, seconds_between_moves
        self.chance, self.errors = Random(1000), Errors()
        self.tables: list[Table] = []
        self.boards: list[Polling] = []
        self.move_waits: list[float] = []
        # Each move at a table of several: when it was sent, its version, and who should see it.
        self._news: list[tuple[float, int, OpenTable]] = []
        # By `time.perf_counter`. It may be brought forward while they play.
        self.end = 0.0

    @property
    def players(self) -> list[Player]:
        return [page.player for table in self.tables for page in table]

    @property
    def pollings(self) -> list[Polling]:
        return [page.polling for table in self.tables for page in table] + self.boards

    async def arrive(self, classroom: dict[str, Any]) -> None:
        """Sign a class in, and play a little so that its games are not all at the same step."""
        tables = defaultdict(list)
        is_on_the_trail = "stops" in classroom["students"][0]
        for player in await (set_off if is_on_the_trail else seat)(classroom, self.port):
            tables[player.path].append(player)
        await asyncio.gather(*map(self._get_under_way, tables.values()))
        self.tables += [[OpenTable(p, self.errors) for p in table] for table in tables.values()]
        parts = await open_board(classroom, Browser(self.port))
        self.boards += [Polling(part, self.errors, part.rest_seconds) for part in parts]

    async def _get_under_way(self, table: list[Player]) -> None:
        most = MOST_TRAIL_MOVES_BEFOREHAND if _is_a_visit(table[0]) else MOST_MOVES_BEFOREHAND
        for _ in range(self.chance.randint(0, most)):
            mover = next(player for player in table if player.has_the_move)
            await mover.move()
            for player in table:
                if player is not mover:
                    await player.poll()

    async def play(self, seconds: float) -> None:
        """Play at every table for this long. The pages must be polling already."""
        start = time.perf_counter()
        self.end = start + seconds
        await asyncio.gather(*(self._play_at(table, start) for table in self.tables))
        patience = time.perf_counter() + Browser.patience_seconds
        while None in self._heard() and time.perf_counter() < patience:
            await asyncio.sleep(0.05)
        if lost := self._heard().count(None):
            self.errors["A move never reached an opponent's page."] += lost

    async def _play_at(self, table: Table, start: float) -> None:
        """Play to a timetable. Each move is timed from when it was due, even if sent late."""
        gap = self.seconds_between_moves / len(table)
        if _is_a_visit(table[0].player):
            gap = SECONDS_BETWEEN_TRAIL_MOVES
        due = start + self.chance.uniform(0, gap)
        while due < self.end and not (len(table) > 1 and any(p.player.is_done for p in table)):
            await asyncio.sleep(due - time.perf_counter())
            with self.errors.counted():
                mover = table[0] if len(table) == 1 else await self._mover(table, due)
                sent_at = time.perf_counter()
                await mover.move()
                version = mover.player.page.version
                self._news += [(sent_at, version, page) for page in table if page is not mover]
            self.move_waits.append(time.perf_counter() - due)
            due += gap

    async def _mover(self, table: Table, due: float) -> OpenTable:
        """Whoever's page says that it is their move, once a poll has brought the news."""
        while time.perf_counter() < due + Browser.patience_seconds:
            newest = max(page.player.page.version for page in table)
            for page in table:
                if page.player.has_the_move and page.player.page.version == newest:
                    return page
            await asyncio.sleep(0.02)
        raise Failed("A move was too late to be made.")

    def _heard(self) -> list[float | None]:
        return [
            min((at - sent_at for v, at in page.heard_at.items() if v >= version), default=None)
            for sent_at, version, page in self._news
        ]

    @property
    def news_waits(self) -> list[float]:
        """The seconds from sending each move until an opponent's page had it."""
        return [wait for wait in self._heard() if wait is not None]


def _is_a_visit(player: Player) -> bool:
    return isinstance(player, TrailPlayer)


async def start_polling(pollings: list[Polling], over_seconds: float) -> None:
    """Start the polls one by one over this time, as a school's pages don't all open at once."""
    for polling in pollings:
        polling.start()
        await asyncio.sleep(over_seconds / len(pollings))


def p95_ms(waits: list[float]) -> float:
    return round(percentile(waits, 95) * 1000, 1)


def summary(kind: str, waits: list[float]) -> str:
    ranks = (f"p{rank} {percentile(waits, rank) * 1000:.0f} ms" for rank in (50, 95, 99))
    return f"{kind}: {len(waits)} timed, {', '.join(ranks)}"
