"""What the rows share: seating a class, counting errors, and saying what was found."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Any

from tests.installations.servers import Site

from .browser import Browser, Failed
from .player import Player
from .trail_player import MISSES_A_FACT, TrailPlayer, count_quick_facts

CLASS_SIZE = 30


@dataclass(frozen=True)
class Options:
    # An empty folder of the row's own.
    folder: Path
    port: int | None
    seconds: float | None
    attempts: int
    # By `time.monotonic`. Where setting up was slow, the timing is cut short to end by then.
    deadline: float
    runs: int


@dataclass(frozen=True)
class Finding:
    figures: dict[str, float]
    on_target: bool
    lines: list[str]


class Errors(Counter[str]):
    @contextmanager
    def counted(self) -> Iterator[None]:
        try:
            yield
        except Failed as failure:
            self[str(failure)] += 1

    def check_count(self, what: str, acknowledged: int, stored: int, unanswered: int = 0) -> None:
        """Count lost or doubled rows as errors. Unanswered requests may be stored or not."""
        if (difference := max(acknowledged - stored, stored - acknowledged - unanswered)) > 0:
            self[f"{acknowledged} {what} were acknowledged, and {stored} stored."] += difference

    def check_moves(self, site: Site, players: Sequence[Player]) -> None:
        on_the_trail = [player for player in players if isinstance(player, TrailPlayer)]
        if on_the_trail:
            stored = call(site, "trail_history.count_new_quick_facts")
            unanswered = sum(player.unanswered is not None for player in on_the_trail)
            self.check_count("quick facts", count_quick_facts(on_the_trail), stored, unanswered)
        players = [player for player in players if not isinstance(player, TrailPlayer)]
        acknowledged = sum(len(player.moves) for player in players)
        unanswered = sum(player.unanswered is not None for player in players)
        for name, stored in call(site, "school.count_moves").items():
            self.check_count(f"moves ({name})", acknowledged, stored, unanswered)

    def lines(self) -> list[str]:
        kinds = [f"  {count} × {kind}" for kind, count in self.most_common()]
        return [f"{self.total()} errors", *kinds]


def call(site: Site, function: str, *arguments: Any) -> Any:
    """Run one of this package's functions inside an installation, so no Django is loaded here."""
    return site.call(f"{__package__}.{function}", *arguments)


async def seat(classroom: dict[str, Any], port: int) -> list[Player]:
    seating = (Player.seated(student, Browser(port)) for student in classroom["students"])
    return await asyncio.gather(*seating)


async def set_off(
    classroom: dict[str, Any], port: int, misses: float = MISSES_A_FACT
) -> list[TrailPlayer]:
    starts = (TrailPlayer.set_off(each, Browser(port), misses) for each in classroom["students"])
    return await asyncio.gather(*starts)


async def play_to_the_end(classroom: dict[str, Any], port: int) -> None:
    async def play(player: Player) -> None:
        while not player.is_done:
            await player.move()

    await asyncio.gather(*map(play, await seat(classroom, port)))


def percentile(values: Sequence[float], percent: int) -> float:
    """The percentile by the nearest-rank method."""
    return sorted(values)[ceil(len(values) * percent / 100) - 1]


def mix_of(players: Iterable[Player]) -> str:
    kinds = Counter(move.kind for player in players for move in player.moves)
    return ", ".join(f"{kind} {count / kinds.total():.0%}" for kind, count in kinds.most_common())
