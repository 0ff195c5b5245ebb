"""30 students with no pause: moves at 65% of the baseline's rate, and quick facts at 50%."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from statistics import median

from benchmarks.baseline.asking import SETTINGS, ask_baseline
from benchmarks.habits import solve_every_hand
from benchmarks.measuring import CLASS_SIZE, Errors, Finding, Options, call, mix_of, seat, set_off
from benchmarks.player import Player
from benchmarks.processes import cpu_seconds
from benchmarks.runs import Runs, repeat, spread
from benchmarks.trail_player import VISITS_IN_A_TERM, asks_a_quick_fact
from tests.installations.servers import Server, Site

TARGET_SHARES = {"moves": 0.65, "quick_facts": 0.5}
SECONDS = 36
FEWEST_SECONDS = 6
ROUNDS = 6
WARM_UP_SECONDS = 1


@dataclass
class Load:
    """One kind of request, and its totals. `step` returns how many requests it completed."""

    step: Callable[[Player], Awaitable[int]]
    players: Sequence[Player]
    rates: list[float] = field(default_factory=list)
    count: int = 0
    seconds: float = 0
    server_cpu: float = 0
    own_cpu: float = 0

    async def run(self, server: Server, seconds: float, errors: Errors) -> None:
        count_before, seconds_before = self.count, self.seconds
        await self._play(server, seconds, errors)
        self.rates.append((self.count - count_before) / (self.seconds - seconds_before))

    async def _play(self, server: Server, seconds: float, errors: Errors) -> None:
        async def keep_going(player: Player) -> None:
            while time.perf_counter() < started + seconds and self._is_ready(player):
                with errors.counted():
                    made = await self.step(player)
                    self.count += made

        server_cpu, own_cpu, started = cpu_seconds(server), time.process_time(), time.perf_counter()
        await asyncio.gather(*map(keep_going, self.players))
        self.seconds += time.perf_counter() - started
        self.own_cpu += time.process_time() - own_cpu
        self.server_cpu += cpu_seconds(server) - server_cpu

    def _is_ready(self, player: Player) -> bool:
        return True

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


class WarmUps(Load):
    """Times quick facts, and the requests that choose them. The clock stops for the turns."""

    async def _play(self, server: Server, seconds: float, errors: Errors) -> None:
        async def get_ready(player: Player) -> None:
            with errors.counted():
                while not self._is_ready(player):
                    await player.play_on_alone()

        ends = time.perf_counter() + seconds
        while (left := ends - time.perf_counter()) > 0:
            await asyncio.gather(*map(get_ready, self.players))
            await super()._play(server, left, errors)

    def _is_ready(self, player: Player) -> bool:
        # A warm-up's facts are chosen when the child goes on from their turn's result.
        return asks_a_quick_fact(player.page) or player.page.phase == "ready"


async def _move(player: Player) -> int:
    before = len(player.moves)
    await player.play_on_alone()
    return len(player.moves) - before


async def _baseline(player: Player) -> int:
    await ask_baseline(player)
    return 1


def _shares(runs: Runs, kind: str) -> list[float]:
    rates = zip(runs.all(f"{kind}_per_second"), runs.all("baseline_per_second"), strict=True)
    return [rate / baseline if baseline else 0 for rate, baseline in rates]


def _described(runs: Runs, kind: str) -> str:
    rate, baseline = (spread(runs.all(f"{k}_per_second"), ".0f") for k in (kind, "baseline"))
    share = spread(_shares(runs, kind), ".0%")
    return f"{rate} {kind.replace('_', ' ')} a second against {baseline}, which is {share}"


def measure(options: Options) -> Finding:
    runs, lines = repeat(_measure_once, options)
    names = (f"{kind}_per_second" for kind in (*TARGET_SHARES, "baseline"))
    on_target = all(median(_shares(runs, kind)) >= share for kind, share in TARGET_SHARES.items())
    return Finding(
        {name: runs.median(name) for name in names} | {"errors": runs.errors},
        on_target and not runs.errors,
        [*lines, *(_described(runs, kind) for kind in TARGET_SHARES)],
    )


def _measure_once(options: Options) -> Finding:
    site = Site(options.folder, DJANGO_SETTINGS_MODULE=SETTINGS)
    [classroom] = call(site, "school.open_school", [{"size": CLASS_SIZE}])
    [on_the_trail] = call(site, "trail_history.add_classes", [CLASS_SIZE], VISITS_IN_A_TERM, [0.5])
    call(site, "baseline.models.create_tables")
    solve_every_hand()
    errors = Errors()
    with site.serve(port=options.port) as server, asyncio.Runner() as runner:
        players = runner.run(seat(classroom, server.port))
        walkers = runner.run(set_off(on_the_trail, server.port, misses=0))
        loads = {
            "moves": Load(_move, players),
            "quick_facts": WarmUps(_move, walkers),
            "baseline": Load(_baseline, players),
        }
        warm_ups = {kind: replace(load, rates=[]) for kind, load in loads.items()}
        for load in warm_ups.values():
            runner.run(load.run(server, WARM_UP_SECONDS, errors))
        time_left = max(options.deadline - time.monotonic(), FEWEST_SECONDS)
        spell = min(options.seconds or SECONDS, time_left) / ROUNDS / len(loads)
        for number in range(ROUNDS):
            # The order is turned round each time, so that a steady drift favours none.
            for load in reversed(loads.values()) if number % 2 else loads.values():
                runner.run(load.run(server, spell, errors))
    errors.check_moves(site, [*players, *walkers])
    asked = warm_ups["baseline"].count + loads["baseline"].count
    errors.check_count("baseline requests", asked, call(site, "baseline.models.count_entries"))
    figures = {f"{kind}_per_second": round(load.rate, 1) for kind, load in loads.items()}
    return Finding(
        figures | {"errors": errors.total()},
        on_target=not errors,
        lines=[
            *(f"{kind.replace('_', ' ').capitalize()}: {load}" for kind, load in loads.items()),
            f"The mix of moves: {mix_of(players)}",
            *errors.lines(),
        ],
    )
