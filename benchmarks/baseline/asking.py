from benchmarks.browser import Failed
from benchmarks.player import Player

SETTINGS = "benchmarks.baseline.settings"


async def ask_baseline(player: Player) -> None:
    """Post to the baseline's view, with the same cookies, token and headers as a move."""
    reply = await player.browser.request("/baseline/", player.csrf, player.headers)
    if reply.status != 200:
        raise Failed(f"The baseline answered {reply.status}.")
