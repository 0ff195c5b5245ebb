"""30 children signing in at once: all in within 2 s."""

import asyncio
import time
from typing import Any

from benchmarks.browser import Browser, Failed
from benchmarks.measuring import CLASS_SIZE, Errors, Finding, Options, call
from benchmarks.pages import csrf_field
from tests.installations.servers import Site

CLASSES = 3


async def _sign_in(student: dict[str, Any], code: str, port: int, errors: Errors) -> None:
    browser = Browser(port)
    with errors.counted():
        await browser.visit(f"/go/{code}/")
        path, html = await browser.visit(f"/go/{code}/{student['id']}/")
        _, home = await browser.visit(path, {**csrf_field(html), "secret": student["pictures"]})
        if f'data-drawn-for="{student["id"]}"' not in home:
            raise Failed("A child was not let in.")
    browser.hang_up()


async def _seconds_for(classroom: dict[str, Any], port: int, errors: Errors) -> float:
    started = time.perf_counter()
    await asyncio.gather(
        *(_sign_in(student, classroom["code"], port, errors) for student in classroom["students"])
    )
    return time.perf_counter() - started


def measure(options: Options) -> Finding:
    site, errors = Site(options.folder), Errors()
    classes = call(site, "school.open_school", [{"size": CLASS_SIZE}] * CLASSES)
    with site.serve(port=options.port) as server:
        times = [asyncio.run(_seconds_for(each, server.port, errors)) for each in classes]
    return Finding(
        {"all_in_seconds": round(max(times), 2), "errors": errors.total()},
        on_target=max(times) < 2 and not errors,
        lines=[
            f"The last child was in after {', '.join(f'{each:.2f} s' for each in times)}",
            *errors.lines(),
        ],
    )
