"""While 1,000 children move up a year, no move of a class that is playing waits a second."""

import asyncio
import re
import time
from typing import Any

from benchmarks.browser import Browser, Failed
from benchmarks.habits import solve_every_hand
from benchmarks.lessons import Lessons, start_polling, summary
from benchmarks.measuring import CLASS_SIZE, Finding, Options, call
from tests.installations.servers import Site

CLASSES, CHILDREN_EACH = 40, 25
SECONDS_BETWEEN_MOVES = 2
SECONDS_BEFORE_AND_AFTER = 2
MOST_SECONDS = 120


class Administrator(Browser):
    patience_seconds = MOST_SECONDS


def _value_of(name: str, page: str) -> str:
    found = re.search(rf'name="{name}"\s+value="([^"]+)"', page)
    if not found:
        raise Failed(f"The new year's page has no {name}.")
    return found[1]


async def _move_up(lesson: Lessons, school: dict[str, Any]) -> float:
    """Preview, then confirm. Gives how long the confirming took."""
    browser, path = Administrator(lesson.port, cookies=school["cookies"]), school["path"]
    _, page = await browser.visit(path)
    playing = asyncio.create_task(lesson.play(MOST_SECONDS))
    await asyncio.sleep(SECONDS_BEFORE_AND_AFTER)
    form = school["form"] | {"csrfmiddlewaretoken": _value_of("csrfmiddlewaretoken", page)}
    _, page = await browser.visit(path, form)
    started = time.perf_counter()
    reply = await browser.request(path, form | {"start": _value_of("start", page)})
    took = time.perf_counter() - started
    if reply.status != 302:
        raise Failed(f"The new year answered {reply.status}.")
    await asyncio.sleep(SECONDS_BEFORE_AND_AFTER)
    lesson.end = time.perf_counter()
    await playing
    return took


def measure(options: Options) -> Finding:
    site = Site(options.folder)
    site.patience_seconds = 600
    sizes = [{"size": CLASS_SIZE}] + [{"size": CHILDREN_EACH}] * CLASSES
    classroom, *moving = call(site, "school.open_school", sizes)
    school = call(site, "school.plan_new_year", [each["id"] for each in moving])
    solve_every_hand()
    with site.serve(port=options.port) as server, asyncio.Runner() as runner:
        lesson = Lessons(server.port, SECONDS_BETWEEN_MOVES)
        runner.run(lesson.arrive(classroom))
        runner.run(start_polling(lesson.pollings, over_seconds=1))
        took = runner.run(_move_up(lesson, school))
    moved = call(site, "school.count_moved_children")
    lesson.errors.check_count("children moving up", CLASSES * CHILDREN_EACH, moved)
    longest = round(max(lesson.move_waits) * 1000, 1)
    return Finding(
        {"new_year_longest_move_ms": longest, "errors": lesson.errors.total()},
        on_target=longest < 1000 and not lesson.errors,
        lines=[
            f"{moved:,} children moved up in {took * 1000:.0f} ms",
            summary("The class's moves", lesson.move_waits) + f", longest {longest:.0f} ms",
            *lesson.errors.lines(),
        ],
    )
