"""1,000 children, 700 of them on the Trail: p95 under 100 ms, and the server under 350 MB."""

import asyncio
import shutil
import time
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.habits import solve_every_hand
from benchmarks.lessons import Lessons, p95_ms, start_polling, summary
from benchmarks.measuring import Finding, Options, call, mix_of
from benchmarks.processes import cpu_seconds, megabytes
from benchmarks.runs import repeat, spread
from benchmarks.trail_player import VISITS_IN_A_YEAR
from tests.installations.servers import Server, Site

CLASSES = [{"size": 34, "mode": "versus"}] * 3 + [{"size": 33, "mode": "solo"}] * 6
TRAIL_CLASSES = [34] * 7 + [33] * 14
STRENGTHS = [0.2, 0.5, 0.9]
SECONDS_TO_GROW = 1800
SECONDS = 60
SECONDS_BETWEEN_MOVES = 10
SECONDS_TO_OPEN_PAGES = 10


def measure(options: Options) -> Finding:
    began, site = time.monotonic(), Site(options.folder / "school")
    site.patience_seconds = SECONDS_TO_GROW
    classes = call(site, "school.open_school", CLASSES)
    classes += call(site, "trail_history.add_classes", TRAIL_CLASSES, VISITS_IN_A_YEAR, STRENGTHS)
    made = f"The school took {time.monotonic() - began:.0f} s to make"
    runs, lines = repeat(partial(_measure_once, site.folder, classes), options)
    p95, pss = runs.median("move_p95_ms"), max(runs.all("server_pss_mb"))
    figures = {"move_p95_ms": p95, "server_pss_mb": pss, "errors": runs.errors}
    lines.append(f"Move p95: {spread(runs.all('move_p95_ms'), '.0f')} ms")
    return Finding(figures, p95 < 100 and 0 < pss < 350 and not runs.errors, [made, *lines])


async def _peak_memory(server: Server, seconds: float) -> tuple[float, float]:
    samples = []
    for _ in range(int(seconds / 2)):
        await asyncio.sleep(2)
        samples.append(await asyncio.to_thread(megabytes, server))
    pss, rss = map(max, zip(*samples, strict=True))
    return pss, rss


def _measure_once(school: Path, classes: list[dict[str, Any]], options: Options) -> Finding:
    site, seconds = Site(shutil.copytree(school, options.folder)), options.seconds or SECONDS
    solve_every_hand()
    with site.serve(port=options.port) as server, asyncio.Runner() as runner:
        day = Lessons(server.port, SECONDS_BETWEEN_MOVES)
        for classroom in classes:
            runner.run(day.arrive(classroom))
        runner.run(start_polling(day.pollings, SECONDS_TO_OPEN_PAGES))
        server_cpu, own_cpu, started = cpu_seconds(server), time.process_time(), time.perf_counter()
        memory = runner.get_loop().create_task(_peak_memory(server, seconds))
        runner.run(day.play(seconds))
        pss, rss = runner.get_loop().run_until_complete(memory)
        taken = time.perf_counter() - started
        server_cpu, own_cpu = cpu_seconds(server) - server_cpu, time.process_time() - own_cpu
    day.errors.check_moves(site, day.players)
    shutil.rmtree(site.folder)
    at_tables = sum(len(table) for table in day.tables if len(table) > 1)
    polls = sum(polling.answers for polling in day.pollings)
    return Finding(
        {
            "move_p95_ms": p95_ms(day.move_waits),
            "server_pss_mb": round(pss),
            "errors": day.errors.total(),
        },
        on_target=not day.errors,
        lines=[
            f"{len(day.players)} students, {at_tables} at live tables, {len(classes)} boards",
            summary("Moves", day.move_waits),
            summary("From a move to the opponent's page", day.news_waits),
            f"Polls answered: {polls / taken:.0f} a second",
            f"The whole server's memory at its peak: {pss:.0f} MB PSS, {rss:.0f} MB RSS",
            f"Cores in use: server {server_cpu / taken:.2f}, load generator {own_cpu / taken:.2f}",
            f"The mix: {mix_of(day.players)}",
            *day.errors.lines(),
        ],
    )
