"""The administrator's page, with 40 classes and three years of play: under 300 ms."""

import asyncio
import time
from statistics import median

from benchmarks.browser import Browser, Failed
from benchmarks.measuring import CLASS_SIZE, Finding, Options, call, play_to_the_end
from tests.installations.servers import Site

CLASSES = 40
# With `--attempts` at its default. A smaller figure shortens the history in proportion.
WEEKS, USUAL_ATTEMPTS = 156, 1_000_000
VISITS = 21
SECONDS_TO_GROW = 1800


async def _time_visits(browser: Browser) -> list[float]:
    times = []
    for _ in range(VISITS):
        started = time.perf_counter()
        _, html = await browser.visit("/school/")
        times.append((time.perf_counter() - started) * 1000)
        if html.count(f"{CLASS_SIZE} of {CLASS_SIZE}") != CLASSES:
            raise Failed("The page leaves a class or a child out.")
    return times


def measure(options: Options) -> Finding:
    site = Site(options.folder / "school")
    site.patience_seconds = SECONDS_TO_GROW
    [classroom] = call(site, "school.open_school", [{"size": CLASS_SIZE}])
    with site.serve(port=options.port) as server:
        asyncio.run(play_to_the_end(classroom, server.port))
    weeks = max(1, WEEKS * options.attempts // USUAL_ATTEMPTS)
    attempts, cookies = call(site, "whole_school.grow_for_years", CLASSES, weeks)
    with site.serve(port=options.port) as server:
        times = asyncio.run(_time_visits(Browser(server.port, cookies=cookies)))
    return Finding(
        {"school_page_ms": round(median(times), 1)},
        on_target=median(times) < 300,
        lines=[
            f"{CLASSES} classes, {weeks} weeks, {attempts:,} attempts: "
            f"median {median(times):.0f} ms, first visit {times[0]:.0f} ms, "
            f"slowest {max(times):.0f} ms"
        ],
    )
