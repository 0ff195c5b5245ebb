"""A class's move p95 while 30 uploads stall, 8 exports run and 30 dice sets warm: under 500 ms."""

import asyncio
import time
from collections.abc import Awaitable
from typing import Any

from benchmarks.browser import HOST, Browser, Failed
from benchmarks.habits import solve_every_hand
from benchmarks.lessons import Lessons, p95_ms, start_polling, summary
from benchmarks.measuring import CLASS_SIZE, Errors, Finding, Options, call, play_to_the_end, seat
from tests.installations.servers import Site

UPLOADS, EXPORTS, DICE_SETS = 30, 8, 30
ATTEMPTS_EXPORTED = 12_000
SECONDS_BETWEEN_MOVES = 3
FEWEST_SECONDS = 20
MOST_SECONDS = 600
# How the server says that a job must wait its turn.
NOT_YET = (202, 429, 503)


class Downloader(Browser):
    patience_seconds = MOST_SECONDS


def _dice_set(number: int) -> str:
    """A dice set of its own for each class, with few hands alike, so its coach is slow to make."""
    shared = "1 2 3 4 + − | 7 8 9 10 × ÷ | 13 14 15 16 + × | 30 31 32 − ÷ ×"
    return f"{shared} | × ÷ + − 20 {40 + number}"


async def _stall(port: int) -> None:
    """Send half of a form, and do so again whenever the server gives up."""
    while True:
        reader, writer = await asyncio.open_connection(HOST, port)
        try:
            head = f"POST /sign-in/ HTTP/1.1\r\nHost: {HOST}\r\nCookie: csrftoken={'x' * 32}\r\n"
            form = "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 100\r\n"
            writer.write(f"{head}{form}\r\ncode=".encode())
            await reader.read()
        finally:
            writer.close()


async def _export(classroom: dict[str, Any], port: int) -> None:
    browser = Downloader(port, cookies=classroom["teacher_cookies"])
    while (reply := await browser.request(classroom["export"])).status in NOT_YET:
        await asyncio.sleep(3)
    if reply.status != 200 or not reply.content.startswith(b"PK"):
        raise Failed(f"An export answered {reply.status}, and was no workbook.")


async def _play_a_turn(classroom: dict[str, Any], port: int) -> None:
    """Play the first turn with a new set of dice, which makes the server work out its coach."""
    [player] = await seat(classroom, port)
    while not player.moves or player.page.phase != "ready":
        await player.move()


async def _timed(errors: Errors, job: Awaitable[None]) -> float:
    started = time.perf_counter()
    with errors.counted():
        try:
            await asyncio.wait_for(job, MOST_SECONDS)
        except TimeoutError:
            raise Failed("Heavy work was never finished.") from None
    return time.perf_counter() - started


async def _hold_up(
    lesson: Lessons, exporter: dict[str, Any], others: list[dict[str, Any]], seconds: float
) -> tuple[float, float]:
    """The class plays until all is done. Gives how long the exports and the dice sets took."""
    port, errors = lesson.port, lesson.errors
    stalls = [asyncio.create_task(_stall(port)) for _ in range(UPLOADS)]
    playing = asyncio.create_task(lesson.play(MOST_SECONDS))
    exports, turns, _ = await asyncio.gather(
        asyncio.gather(*(_timed(errors, _export(exporter, port)) for _ in range(EXPORTS))),
        asyncio.gather(*(_timed(errors, _play_a_turn(other, port)) for other in others)),
        asyncio.sleep(seconds),
    )
    lesson.end = time.perf_counter()
    await playing
    for stall in stalls:
        if not stall.cancel():
            errors[f"An upload could not stall: {type(stall.exception()).__name__}."] += 1
    return max(exports), max(turns)


def measure(options: Options) -> Finding:
    site = Site(options.folder)
    [exporter] = call(site, "school.open_school", [{"size": CLASS_SIZE}])
    solve_every_hand()
    with site.serve(port=options.port) as server:
        asyncio.run(play_to_the_end(exporter, server.port))
    _, attempts = call(site, "copying.grow", 1, ATTEMPTS_EXPORTED)
    cold = [{"size": 1, "dice": _dice_set(number)} for number in range(DICE_SETS)]
    classroom, *others = call(site, "school.open_school", [{"size": CLASS_SIZE}, *cold])
    with site.serve(port=options.port) as server, asyncio.Runner() as runner:
        lesson = Lessons(server.port, SECONDS_BETWEEN_MOVES)
        runner.run(lesson.arrive(classroom))
        runner.run(start_polling(lesson.pollings, over_seconds=1))
        seconds = options.seconds or FEWEST_SECONDS
        exports, turns = runner.run(_hold_up(lesson, exporter, others, seconds))
    p95 = p95_ms(lesson.move_waits)
    return Finding(
        {"held_up_move_p95_ms": p95, "errors": lesson.errors.total()},
        on_target=p95 < 500 and not lesson.errors,
        lines=[
            summary("The class's moves", lesson.move_waits),
            f"The last export of {attempts:,} attempts took {exports:.0f} s",
            f"The last first turn with new dice took {turns:.0f} s",
            *lesson.errors.lines(),
        ],
    )
