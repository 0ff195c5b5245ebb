"""1,000 students and 30 live boards: move p95 under 200 ms, no errors, server under 300 MB."""

import asyncio
import resource
import time
from collections import defaultdict
from random import Random
from typing import Any

from benchmarks.board import Board
from benchmarks.browser import Browser, Failed
from benchmarks.habits import solve_every_hand
from benchmarks.measuring import Errors, Finding, Options, call, mix_of, percentile, seat
from benchmarks.player import Player
from benchmarks.processes import cpu_seconds, megabytes
from tests.site.servers import Server, Site

CLASSES = [{"size": 34, "mode": "versus"}] * 10 + [{"size": 33, "mode": "solo"}] * 20
SECONDS = 60
SECONDS_BETWEEN_MOVES = 10
MOST_MOVES_BEFOREHAND = 4
OPEN_FILES = 8192


class SchoolDay:
    def __init__(self, server: Server, seconds: float) -> None:
        self.server, self.seconds = server, seconds
        self.chance, self.errors = Random(1000), Errors()
        self.players: list[Player] = []
        self.tables: dict[str, list[Player]] = defaultdict(list)
        self.boards: list[Board] = []
        self.waits: dict[str, list[float]] = defaultdict(list)
        self.memory: list[tuple[float, float]] = []

    async def arrive(self, classroom: dict[str, Any]) -> None:
        """Sign a class in, and play a little so that its games are not all at the same step."""
        tables = defaultdict(list)
        for player in await seat(classroom, self.server.port):
            tables[player.path].append(player)
            self.players.append(player)
        await asyncio.gather(*map(self._get_under_way, tables.values()))
        self.tables |= tables
        self.boards.append(Board(classroom, Browser(self.server.port)))
        await self.boards[-1].open()

    async def _get_under_way(self, table: list[Player]) -> None:
        for _ in range(self.chance.randint(0, MOST_MOVES_BEFOREHAND)):
            mover = next(player for player in table if player.has_the_move)
            await mover.move()
            for player in table:
                if player is not mover:
                    await player.poll()

    async def run(self) -> None:
        self.start = time.perf_counter()
        self.end = self.start + self.seconds
        await asyncio.gather(
            *map(self._play, self.tables.values()),
            *(self._poll("Table polls", player) for player in self.players),
            *(self._poll("Board polls", board) for board in self.boards),
            self._watch_memory(),
        )

    async def _play(self, table: list[Player]) -> None:
        """Moves keep to a timetable, and are timed from it: a slow server earns no rest."""
        gap = SECONDS_BETWEEN_MOVES / len(table)
        due = self.start + self.chance.uniform(0, gap)
        while due < self.end and not (len(table) > 1 and table[0].is_done):
            await asyncio.sleep(due - time.perf_counter())
            with self.errors.counted():
                if len(table) == 1 and table[0].is_done:
                    await table[0].play_on_alone()
                await (await self._mover(table, due)).move()
            self.waits["Moves"].append(time.perf_counter() - due)
            due += gap

    async def _mover(self, table: list[Player], due: float) -> Player:
        """Whoever's page says that it is their move, once a poll has brought the news."""
        while time.perf_counter() < due + Browser.patience_seconds:
            newest = max(player.page.version for player in table)
            for player in table:
                if player.has_the_move and player.page.version == newest:
                    return player
            await asyncio.sleep(0.02)
        raise Failed("A move was too late to be made.")

    async def _poll(self, kind: str, page: Player | Board) -> None:
        """Like the pages, wait from one answer to the next question, as long as the page says."""
        await asyncio.sleep(self.chance.uniform(0, page.poll_seconds))
        # A move that is due near the end may still be waiting for the news of its turn.
        while page.poll_seconds and (asked := time.perf_counter()) < self.end + page.poll_seconds:
            with self.errors.counted():
                await page.poll()
            if asked < self.end:
                self.waits[kind].append(time.perf_counter() - asked)
            # A player's own move may shorten the wait that is under way.
            waited = 0
            while waited < page.poll_seconds:
                await asyncio.sleep(1)
                waited += 1

    async def _watch_memory(self) -> None:
        while time.perf_counter() < self.end:
            await asyncio.sleep(2)
            self.memory.append(await asyncio.to_thread(megabytes, self.server))


def measure(options: Options) -> Finding:
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(OPEN_FILES, most)), most))
    site = Site(options.folder)
    classes = call(site, "school.open_school", CLASSES)
    solve_every_hand()
    with site.serve(port=options.port) as server, asyncio.Runner() as runner:
        day = SchoolDay(server, options.seconds or SECONDS)
        for classroom in classes:
            runner.run(day.arrive(classroom))
        server_cpu, own_cpu = cpu_seconds(server), time.process_time()
        runner.run(day.run())
        taken = time.perf_counter() - day.start
        server_cpu, own_cpu = cpu_seconds(server) - server_cpu, time.process_time() - own_cpu
    day.errors.check_moves(site, day.players)
    p95 = percentile(day.waits["Moves"], 95) * 1000
    pss, rss = map(max, zip(*day.memory, strict=True))
    at_tables = sum(len(table) for table in day.tables.values() if len(table) > 1)
    return Finding(
        {"move_p95_ms": round(p95, 1), "server_pss_mb": round(pss), "errors": day.errors.total()},
        on_target=p95 < 200 and 0 < pss < 300 and not day.errors,
        lines=[
            f"{len(day.players)} students, {at_tables} at live tables, {len(day.boards)} boards",
            *(_summary(kind, waits, day.seconds) for kind, waits in sorted(day.waits.items())),
            f"The whole server's memory at its peak: {pss:.0f} MB PSS, {rss:.0f} MB RSS",
            f"Cores in use: server {server_cpu / taken:.2f}, load generator {own_cpu / taken:.2f}",
            f"The mix: {mix_of(day.players)}",
            *day.errors.lines(),
        ],
    )


def _summary(kind: str, waits: list[float], seconds: float) -> str:
    ranks = (f"p{rank} {percentile(waits, rank) * 1000:.0f} ms" for rank in (50, 95, 99))
    return f"{kind}: {len(waits) / seconds:.0f} asked for a second, {', '.join(ranks)}"
