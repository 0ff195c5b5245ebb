"""1,000 open pages and 30 live boards with no news: under a tenth of one core."""

import asyncio
import time
from math import ceil
from typing import Any

from benchmarks.browser import LONGEST_HOLD_SECONDS, Browser
from benchmarks.lessons import start_polling
from benchmarks.live import Polling, open_board, open_page
from benchmarks.measuring import Errors, Finding, Options, call, seat
from benchmarks.processes import cpu_seconds, megabytes
from nodice_site.serving.renewals import SECONDS_TRUSTED
from tests.installations.servers import Site

AT_TABLES = [{"size": 34, "mode": "versus"}] * 10 + [{"size": 33, "mode": "solo"}] * 10
AT_HOME = [{"size": 33, "mode": "solo"}] * 10
SECONDS_TO_OPEN_PAGES = 10
SECONDS_TO_SETTLE = 2
# Only one poll in so many runs its view, so a shorter time would miss the dearest part.
HOLDS_TO_A_VIEW = ceil(SECONDS_TRUSTED / LONGEST_HOLD_SECONDS)


async def _open_pages(
    classroom: dict[str, Any], port: int, at_home: bool, errors: Errors
) -> list[Polling]:
    players = await seat(classroom, port)
    parts = await open_board(classroom, Browser(port))
    for player in players if at_home else []:
        parts += await open_page(player.browser, "/")
    tables = [] if at_home else [Polling(player, errors) for player in players]
    return tables + [Polling(part, errors, part.rest_seconds) for part in parts]


def measure(options: Options) -> Finding:
    site, errors, pollings = Site(options.folder), Errors(), []
    classes = call(site, "school.open_school", AT_TABLES + AT_HOME)
    seconds = options.seconds or HOLDS_TO_A_VIEW * LONGEST_HOLD_SECONDS
    with site.serve(port=options.port) as server, asyncio.Runner() as runner:
        for number, classroom in enumerate(classes):
            at_home = number >= len(AT_TABLES)
            pollings += runner.run(_open_pages(classroom, server.port, at_home, errors))
        runner.run(start_polling(pollings, SECONDS_TO_OPEN_PAGES))
        runner.run(asyncio.sleep(SECONDS_TO_SETTLE))
        answered = sum(polling.answers for polling in pollings)
        cpu, started = cpu_seconds(server), time.perf_counter()
        runner.run(asyncio.sleep(seconds))
        cores = (cpu_seconds(server) - cpu) / (time.perf_counter() - started)
        answered = sum(polling.answers for polling in pollings) - answered
        pss, _ = megabytes(server)
    lines = [
        f"{len(pollings)} polls open, and {answered} answered in {seconds} s",
        f"The server used {cores:.3f} of a core, and {pss:.0f} MB PSS",
    ]
    if not (all_asked_again := answered >= HOLDS_TO_A_VIEW * len(pollings)):
        lines.append("Not every poll ran its view again in that time, so the figure is too low")
    return Finding(
        {"idle_cores": round(cores, 3), "errors": errors.total()},
        on_target=all_asked_again and 0 < cores < 0.1 and not errors,
        lines=[*lines, *errors.lines()],
    )
