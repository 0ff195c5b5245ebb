"""Where a move's CPU time goes: the same players, calling the WSGI application in one thread."""

import cProfile
import io
import pstats
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterator
from functools import partial
from itertools import cycle, islice
from statistics import fmean
from typing import Any
from wsgiref.util import setup_testing_defaults

from django.db import connection, reset_queries
from django.test.utils import CaptureQueriesContext

from nodice_site.serving.preparing import prepare

from .baseline.asking import ask_baseline
from .baseline.models import create_tables
from .browser import Browser, Fields
from .live import LivePart, open_board, open_page
from .measuring import CLASS_SIZE
from .player import Player
from .school import open_school
from .trail_history import add_classes
from .trail_player import VISITS_IN_A_YEAR, TrailPlayer, asks_a_quick_fact

MOVES = 900
MOVES_BETWEEN_POLLS = 10
FUNCTIONS_SHOWN = 30
# Makes one request, and gives its kind and its CPU time.
Step = Callable[[], tuple[str, float]]


class InProcessBrowser(Browser):
    """A browser that calls the application directly, and times only the application's own work."""

    cpu_ms = 0.0
    profiler: cProfile.Profile | None = None

    async def exchange(
        self, port: int, method: str, path: str, headers: Fields, body: str
    ) -> tuple[int, list[tuple[str, str]], bytes]:
        from nodice_site.wsgi import application  # The static files must be collected first.

        environ: dict[str, Any] = {"REQUEST_METHOD": method, "REMOTE_ADDR": "127.0.0.1"}
        environ["PATH_INFO"], _, environ["QUERY_STRING"] = path.partition("?")
        environ["wsgi.input"] = io.BytesIO(body.encode())
        for name, value in headers.items():
            prefix = "" if name.startswith("Content-") else "HTTP_"
            environ[prefix + name.upper().replace("-", "_")] = value
        setup_testing_defaults(environ)
        heads: list[Any] = []

        def start_response(*head: Any) -> Any:
            heads.extend(head)

        def serve() -> bytes:
            response: Any = application(environ, start_response)
            content = b"".join(response)
            response.close()
            return content

        started = time.thread_time()
        content = self.profiler.runcall(serve) if self.profiler else serve()
        self.cpu_ms = (time.thread_time() - started) * 1000
        status, received = heads
        return int(status[:3]), [(name.lower(), value) for name, value in received], content


def _now(step: Coroutine[Any, Any, Any]) -> Any:
    """Run a coroutine that never waits. Django would refuse to query inside an event loop."""
    try:
        step.send(None)
    except StopIteration as end:
        return end.value
    raise AssertionError("An in-process request waited.")


def _move(player: Player, profiler: cProfile.Profile | None = None) -> tuple[str, float]:
    browser = player.browser
    assert isinstance(browser, InProcessBrowser)
    if player.is_done:
        _now(player.play_on_alone())
    browser.profiler = profiler
    _now(player.move())
    browser.profiler = None
    place = "Trail: " if isinstance(player, TrailPlayer) else ""
    return place + player.moves[-1].kind, browser.cpu_ms


def _other(kind: str, page: Player | LivePart, step: Coroutine[Any, Any, Any]) -> tuple[str, float]:
    assert isinstance(page.browser, InProcessBrowser)
    _now(step)
    return kind, page.browser.cpu_ms


def _requests(
    pairs: list[tuple[Player, Player]], parts: dict[str, LivePart], moves: int
) -> Iterator[Step]:
    for number, (player, walker) in enumerate(islice(cycle(pairs), moves)):
        for mover in (player, walker):
            if mover.is_done:
                _now(mover.start_another())
            yield partial(_move, mover)
        yield partial(_other, "baseline", player, ask_baseline(player))
        if number % MOVES_BETWEEN_POLLS == 0:
            yield partial(_other, "poll, no news", player, player.poll())
            for kind, part in parts.items():
                yield partial(_other, kind, part, part.poll())


def profile_moves(save_to: str, of_quick_facts: bool) -> list[str]:
    """Count queries, time and profile in three passes, as each would disturb the others."""
    prepare(lambda _: None, new_key=False)
    [classroom] = open_school([{"size": CLASS_SIZE}])
    [on_the_trail] = add_classes([CLASS_SIZE], VISITS_IN_A_YEAR, [0.5])
    create_tables()
    walkers: list[Player] = [
        _now(TrailPlayer.set_off(each, InProcessBrowser(8000))) for each in on_the_trail["students"]
    ]
    players = [_now(Player.seated(each, InProcessBrowser(8000))) for each in classroom["students"]]
    queries: dict[str, list[float]] = defaultdict(list)
    times: dict[str, list[float]] = defaultdict(list)
    board = _now(open_board(classroom, InProcessBrowser(8000)))
    parts = {
        "live board poll": next(part for part in board if "/live/" in part.path),
        "home page poll": _now(open_page(players[0].browser, "/"))[0],
    }
    pairs = list(zip(players, walkers, strict=True))
    for step in _requests(pairs, parts, MOVES // 3):
        reset_queries()  # Django keeps only so many.
        with CaptureQueriesContext(connection) as made:
            kind, _ = step()
        queries[kind].append(len(made))
    for step in _requests(pairs, parts, MOVES):
        kind, cpu_ms = step()
        times[kind].append(cpu_ms)
    profiler = cProfile.Profile()
    for player in islice(cycle(walkers if of_quick_facts else players), MOVES // 3):
        is_wanted = not of_quick_facts or asks_a_quick_fact(player.page)
        _move(player, profiler if is_wanted else None)
    if save_to:
        profiler.dump_stats(save_to)

    kinds_of_move = {move.kind for player in players for move in player.moves}
    for figures in (times, queries):
        figures["any move"] = [n for kind in kinds_of_move & set(figures) for n in figures[kind]]
    report = io.StringIO()
    print(f"{'':30}{'count':>6}{'CPU ms':>8}{'queries':>9}", file=report)
    for kind, each in sorted(times.items()):
        made_by_kind = f"{fmean(queries[kind]):.1f}" if queries[kind] else "-"
        print(f"{kind:30}{len(each):6}{fmean(each):8.2f}{made_by_kind:>9}", file=report)
    stats = pstats.Stats(profiler, stream=report)
    stats.sort_stats("cumulative").print_stats(r"/(gameplay|classroom)/", FUNCTIONS_SHOWN)
    stats.strip_dirs().sort_stats("tottime").print_stats(FUNCTIONS_SHOWN // 2)
    return report.getvalue().splitlines()
