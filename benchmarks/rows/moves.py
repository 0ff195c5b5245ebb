"""Moves a second, 30 students with no pause: 65% of the baseline as the median of three runs."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from statistics import median

from benchmarks.baseline.asking import SETTINGS, ask_baseline
from benchmarks.habits import solve_every_hand
from benchmarks.measuring import CLASS_SIZE, Errors, Finding, Options, call, mix_of, seat
from benchmarks.player import Player
from benchmarks.processes import cpu_seconds
from benchmarks.runs import Runs, repeat, spread
from tests.installations.servers import Server, Site

TARGET_SHARE = 0.65
SECONDS = 30
FEWEST_SECONDS = 6
ROUNDS = 6
WARM_UP_SECONDS = 2


@dataclass
class Load:
    """One kind of request, and its totals. `step` returns how many requests it completed."""

    step: Callable[[Player], Awaitable[int]]
    rates: list[float] = field(default_factory=list)
    count: int = 0
    seconds: float = 0
    server_cpu: float = 0
    own_cpu: float = 0

    async def run(
        self, server: Server, players: list[Player], seconds: float, errors: Errors
    ) -> None:
        async def keep_going(player: Player) -> int:
            count = 0
            while time.perf_counter() < started + seconds:
                with errors.counted():
                    count += await self.step(player)
            return count

        server_cpu, own_cpu, started = cpu_seconds(server), time.process_time(), time.perf_counter()
        count = sum(await asyncio.gather(*map(keep_going, players)))
        taken = time.perf_counter() - started
        self.own_cpu += time.process_time() - own_cpu
        self.server_cpu += cpu_seconds(server) - server_cpu
        self.rates.append(count / taken)
        self.count += count
        self.seconds += taken

    @property
    def rate(self) -> float:
        return self.count / self.seconds

    def __str__(self) -> str:
        each = 1000 / max(self.count, 1)
        return (
            f"{self.rate:.1f} a second (rounds: {' '.join(f'{r:.0f}' for r in self.rates)}); "
            f"CPU for each: server {self.server_cpu * each:.2f} ms, "
            f"load generator {self.own_cpu * each:.2f} ms"
        )


async def _move(player: Player) -> int:
    before = len(player.moves)
    await player.play_on_alone()
    return len(player.moves) - before


async def _baseline(player: Player) -> int:
    await ask_baseline(player)
    return 1


def _shares(runs: Runs) -> list[float]:
    rates = zip(runs.all("moves_per_second"), runs.all("baseline_per_second"), strict=True)
    return [moves / baseline if baseline else 0 for moves, baseline in rates]


def _described(runs: Runs) -> str:
    moves, baseline = (spread(runs.all(f"{k}_per_second"), ".0f") for k in ("moves", "baseline"))
    return f"{moves} moves a second against {baseline}, which is {spread(_shares(runs), '.0%')}"


def measure(options: Options) -> Finding:
    runs, lines = repeat(_measure_once, options)
    figures = {name: runs.median(name) for name in ("moves_per_second", "baseline_per_second")}
    on_target = median(_shares(runs)) >= TARGET_SHARE and not runs.errors
    return Finding(figures | {"errors": runs.errors}, on_target, [*lines, _described(runs)])


def _measure_once(options: Options) -> Finding:
    site = Site(options.folder, DJANGO_SETTINGS_MODULE=SETTINGS)
    [classroom] = call(site, "school.open_school", [{"size": CLASS_SIZE}])
    call(site, "baseline.models.create_tables")
    solve_every_hand()
    errors, moves, baseline, warm_up = Errors(), Load(_move), Load(_baseline), Load(_baseline)
    with site.serve(port=options.port) as server, asyncio.Runner() as runner:
        players = runner.run(seat(classroom, server.port))
        runner.run(Load(_move).run(server, players, WARM_UP_SECONDS, errors))
        runner.run(warm_up.run(server, players, WARM_UP_SECONDS / 4, errors))
        time_left = max(options.deadline - time.monotonic(), FEWEST_SECONDS)
        spell = min(options.seconds or SECONDS, time_left) / ROUNDS / 2
        for number in range(ROUNDS):
            # Each goes first in turn, so that a steady drift favours neither.
            for load in (moves, baseline) if number % 2 else (baseline, moves):
                runner.run(load.run(server, players, spell, errors))
    errors.check_moves(site, players)
    stored = call(site, "baseline.models.count_entries")
    errors.check_count("baseline requests", warm_up.count + baseline.count, stored)
    share = moves.rate / baseline.rate if baseline.count else 0
    return Finding(
        {
            "moves_per_second": round(moves.rate, 1),
            "baseline_per_second": round(baseline.rate, 1),
            "errors": errors.total(),
        },
        on_target=not errors,
        lines=[
            f"Moves: {moves}",
            f"Baseline: {baseline}",
            f"Moves run at {share:.0%} of the baseline",
            f"The mix: {mix_of(players)}",
            *errors.lines(),
        ],
    )
