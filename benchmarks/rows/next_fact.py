"""From Check to the next fact, in Chromium with its CPU slowed four times: p95 under 150 ms."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from benchmarks.browser import Browser
from benchmarks.lessons import p95_ms, summary
from benchmarks.measuring import Finding, Options, call
from benchmarks.trail_player import VISITS_IN_A_YEAR, TrailPlayer, asks_a_quick_fact
from gameplay.engine.equation import Equation
from gameplay.engine.rules import SCHOOL
from tests.installations.servers import Site

FACTS = 60
SLOWED = 4
# A child reads a fact before they answer it, and the page has settled by then.
READING_MS = 700
# Presses Check, and gives the ms until the frame that shows the next question has been drawn.
TIME_A_CHECK = """() => new Promise((done) => {
  const started = performance.now();
  const afterTheFrame = () => setTimeout(() => done(performance.now() - started));
  const whenDrawn = () => requestAnimationFrame(afterTheFrame);
  document.addEventListener("table-drawn", whenDrawn, { once: true });
  document.getElementById("check").click();
})"""


def _time_facts(url: str, player: TrailPlayer, runner: asyncio.Runner) -> list[float]:
    """Answer warm-ups in Chromium, and play the rest of each match without it."""
    # The other rows run without the test tools.
    from playwright.sync_api import sync_playwright

    from tests.chromium import find_chromium

    async def to_the_next_warm_up() -> None:
        await player.open(player.path)
        while not asks_a_quick_fact(player.page):
            await player.play_on_alone()

    waits: list[float] = []
    # Playwright has this thread's event loop, so the player's runs in another.
    with sync_playwright() as playwright, ThreadPoolExecutor(1) as thread:
        chromium = playwright.chromium.launch(executable_path=find_chromium(playwright))
        page = chromium.new_page(viewport={"width": 1366, "height": 650})
        cookies = player.browser.cookies.items()
        page.context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies])
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        while len(waits) < FACTS:
            thread.submit(runner.run, to_the_next_warm_up()).result()
            page.goto(url + player.path)
            fact = page.locator("label.asked.fact > span")
            while fact.count():
                page.wait_for_timeout(READING_MS)
                equation = Equation.parse(fact.text_content() or "", SCHOOL)
                page.fill("#quick-answer", str(equation.value))
                wait = page.evaluate(TIME_A_CHECK) / 1000
                if fact.count():
                    waits.append(wait)
    return waits


def measure(options: Options) -> Finding:
    site = Site(options.folder)
    call(site, "school.open_school", [])
    [classroom] = call(site, "trail_history.add_classes", [1], VISITS_IN_A_YEAR, [0.5])
    student: dict[str, Any] = classroom["students"][0] | {"stops": ["times_7"]}
    with site.serve(port=options.port) as server, asyncio.Runner() as runner:
        player = runner.run(TrailPlayer.set_off(student, Browser(server.port), misses=0))
        waits = _time_facts(server.url, player, runner)
    return Finding(
        {"next_fact_p95_ms": p95_ms(waits)},
        on_target=p95_ms(waits) < 150,
        lines=[summary("From Check to the next fact", waits)],
    )
