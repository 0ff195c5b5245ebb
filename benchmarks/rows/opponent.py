"""From sending a move until the opponent's page has it, in a class at live tables: p95 250 ms."""

import asyncio

from benchmarks.habits import solve_every_hand
from benchmarks.lessons import Lessons, p95_ms, start_polling, summary
from benchmarks.measuring import CLASS_SIZE, Finding, Options, call
from tests.installations.servers import Site

SECONDS = 30
# Not a multiple of the time between the server's looks for news, which would bias the figure.
SECONDS_BETWEEN_MOVES = 2.63


def measure(options: Options) -> Finding:
    site = Site(options.folder)
    [classroom] = call(site, "school.open_school", [{"size": CLASS_SIZE, "mode": "versus"}])
    solve_every_hand()
    with site.serve(port=options.port) as server, asyncio.Runner() as runner:
        lesson = Lessons(server.port, SECONDS_BETWEEN_MOVES)
        runner.run(lesson.arrive(classroom))
        runner.run(start_polling(lesson.pollings, over_seconds=1))
        runner.run(lesson.play(options.seconds or SECONDS))
    lesson.errors.check_moves(site, lesson.players)
    p95 = p95_ms(lesson.news_waits)
    return Finding(
        {"opponent_p95_ms": p95, "errors": lesson.errors.total()},
        on_target=p95 <= 250 and not lesson.errors,
        lines=[
            summary("Until the opponent's page has it", lesson.news_waits),
            summary("Until the mover's page has it", lesson.move_waits),
            *lesson.errors.lines(),
        ],
    )
