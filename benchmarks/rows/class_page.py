"""The class's page after three years of play: under 150 ms, and under twice that with a tenth."""

import asyncio
from statistics import median

from benchmarks.measuring import CLASS_SIZE, Finding, Options, call
from benchmarks.trail_player import VISITS_IN_A_YEAR
from tests.installations.servers import Site

from .report import SECONDS_TO_GROW, time_pages

STRENGTHS = [0.2, 0.5, 0.9]
VISITS = 3 * VISITS_IN_A_YEAR


def measure(options: Options) -> Finding:
    small, large = Site(options.folder / "small"), Site(options.folder / "large")
    classes, answers = [], []
    for site, visits in [(small, VISITS // 10), (large, VISITS)]:
        site.patience_seconds = SECONDS_TO_GROW
        call(site, "school.open_school", [])
        classes += call(site, "trail_history.add_classes", [CLASS_SIZE], visits, STRENGTHS)
        answers.append(call(site, "trail_history.count_answers"))
    with small.serve(port=options.port) as one, large.serve() as other:
        times = asyncio.run(time_pages(dict(zip((one.port, other.port), classes, strict=True))))
    tenth, whole = map(median, times)
    return Finding(
        {"class_page_ms": round(whole, 1), "class_page_with_a_tenth_ms": round(tenth, 1)},
        on_target=whole < 150 and whole < 2 * tenth,
        lines=[
            f"{count:,} answers: median {median(visits):.0f} ms, "
            f"first visit {visits[0]:.0f} ms, slowest {max(visits):.0f} ms"
            for count, visits in zip(answers, times, strict=True)
        ],
    )
