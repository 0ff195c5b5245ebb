"""A class's report among a million attempts: under 150 ms, and under twice that among a tenth."""

import asyncio
import shutil
import time
from statistics import median
from typing import Any

from benchmarks.browser import Browser, Failed
from benchmarks.measuring import CLASS_SIZE, Finding, Options, call, play_to_the_end
from tests.installations.servers import Site

ATTEMPTS_A_CLASS = 10_000
VISITS = 21
SECONDS_TO_GROW = 1800


async def time_pages(classes: dict[int, dict[str, Any]]) -> list[list[float]]:
    """Time each visit to the class on each port, in ms.

    The servers take turns, so that drift affects them alike.
    """
    browsers = {port: Browser(port, cookies=it["teacher_cookies"]) for port, it in classes.items()}
    times: dict[int, list[float]] = {port: [] for port in classes}
    for _ in range(VISITS):
        for port, classroom in classes.items():
            started = time.perf_counter()
            _, html = await browsers[port].visit(f"/classes/{classroom['id']}/")
            times[port].append((time.perf_counter() - started) * 1000)
            if not all(student["name"] in html for student in classroom["students"]):
                raise Failed("The report leaves a student out.")
    return list(times.values())


def measure(options: Options) -> Finding:
    small, large = Site(options.folder / "small"), Site(options.folder / "large")
    [classroom] = call(small, "school.open_school", [{"size": CLASS_SIZE}])
    with small.serve(port=options.port) as server:
        asyncio.run(play_to_the_end(classroom, server.port))
    shutil.copytree(small.folder, large.folder)
    classes = options.attempts // ATTEMPTS_A_CLASS
    counts = []
    for site, size in [(small, classes // 10), (large, classes)]:
        site.patience_seconds = SECONDS_TO_GROW
        counts.append(call(site, "copying.grow", size, ATTEMPTS_A_CLASS))
        call(site, "school.keep_class", classroom["id"])
    with small.serve(port=options.port) as one, large.serve() as other:
        times = asyncio.run(time_pages({one.port: classroom, other.port: classroom}))
    tenth, whole = map(median, times)
    return Finding(
        {"report_ms": round(whole, 1), "report_with_a_tenth_ms": round(tenth, 1)},
        on_target=whole < 150 and whole < 2 * tenth,
        lines=[
            f"{in_all:,} attempts, {own:,} of them the class's: median {median(visits):.0f} ms, "
            f"first visit {visits[0]:.0f} ms, slowest {max(visits):.0f} ms"
            for (in_all, own), visits in zip(counts, times, strict=True)
        ],
    )
