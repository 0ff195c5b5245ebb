"""The play page's first load: under 110 KB compressed."""

import asyncio
from typing import Any
from urllib.parse import urlsplit

from benchmarks.browser import Failed
from benchmarks.measuring import Finding, Options, call, seat
from benchmarks.player import Player
from tests.installations.servers import Site

# Browsers offer Brotli only over HTTPS or to their own machine, so a class on --lan gets gzip.
ENCODINGS = {"gzip": "gzip, deflate", "brotli": "gzip, deflate, br"}


async def _roll(classroom: dict[str, Any], port: int) -> Player:
    [player] = await seat(classroom, port)
    await player.move()
    return player


def _fetched(url: str, player: Player, accepted: str) -> dict[str, int]:
    """The bytes of each answer, headers included, that Chromium needs with an empty cache."""
    # The other rows run without the test tools.
    from playwright.sync_api import Response, sync_playwright

    from tests.chromium import find_chromium

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(playwright))
        page = chromium.new_page(extra_http_headers={"Accept-Encoding": accepted})
        cookies = player.browser.cookies.items()
        page.context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies])
        responses: list[Response] = []
        page.on("response", lambda response: responses.append(response))
        # The table's poll is held open, so the network never falls idle.
        page.goto(url + player.path)
        page.evaluate("document.fonts.ready.then(() => null)")
        if not page.is_visible("#die-0") or not all(response.ok for response in responses):
            raise Failed("The play page did not load whole.")
        sizes = {urlsplit(response.url).path: response.request.sizes() for response in responses}
    return {path: s["responseHeadersSize"] + s["responseBodySize"] for path, s in sizes.items()}


def measure(options: Options) -> Finding:
    site = Site(options.folder)
    [classroom] = call(site, "school.open_school", [{"size": 1}])
    with site.serve(port=options.port) as server:
        player = asyncio.run(_roll(classroom, server.port))
        loads = {name: _fetched(server.url, player, each) for name, each in ENCODINGS.items()}
    totals = {name: sum(files.values()) / 1000 for name, files in loads.items()}
    return Finding(
        {f"first_load_{name}_kb": round(total, 1) for name, total in totals.items()},
        on_target=max(totals.values()) < 110,
        lines=[
            *(f"{size / 1000:5.1f} KB  {path}" for path, size in loads["gzip"].items()),
            *(f"{total:5.1f} KB  in all with {name}" for name, total in totals.items()),
        ],
    )
