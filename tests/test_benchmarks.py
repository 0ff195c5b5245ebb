import asyncio
import json
import subprocess
import sys

import pytest

from benchmarks.browser import Failed
from benchmarks.measuring import Errors, set_off
from benchmarks.school import open_school
from benchmarks.trail_history import add_classes
from tests.installations.players import seat
from tests.installations.servers import ROOT


def test_the_quick_benchmark_ends_with_one_line_of_figures():
    command = [sys.executable, "-m", "benchmarks", "--quick", "--json", "--seconds", "6"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    figures = json.loads(result.stdout.splitlines()[-1])
    rates = ["moves_per_second", "quick_facts_per_second", "baseline_per_second"]
    assert list(figures) == [*rates, "errors"]
    assert all(figures[rate] > 0 for rate in rates)
    assert figures["errors"] == 0


@pytest.mark.sqlite  # The benchmarks run on nothing else.
def test_only_a_move_that_was_made_counts_and_the_database_must_agree(site):
    [classroom] = site.call(open_school, [{"size": 1}])

    async def play(port):
        [player], [other_tab] = await seat(classroom, port), await seat(classroom, port)
        await player.move()
        with pytest.raises(Failed, match="stale"):
            await other_tab.move()
        other_tab.habits.choose = lambda page: ("no dice", {"move": "roll", "dice": ""})
        with pytest.raises(Failed, match="refused"):
            await other_tab.move()
        return player, other_tab

    with site.serve() as server:
        player, other_tab = asyncio.run(play(server.port))
    assert (len(player.moves), len(other_tab.moves)) == (1, 0)

    errors = Errors()
    errors.check_moves(site, [player, other_tab])
    assert not errors
    player.moves *= 2
    errors.check_moves(site, [player, other_tab])
    assert errors.total() == 2  # One by the versions, and one by the rows.


@pytest.mark.sqlite
def test_a_benchmarks_child_who_keeps_missing_is_led_to_the_end_of_a_match(site):
    [classroom] = site.call(add_classes, [1], 3, [0.5])

    async def play(port):
        [player] = await set_off(classroom, port, misses=1)
        while not player.is_done and len(player.moves) < 200:
            await player.move()
        return player

    with site.serve() as server:
        player = asyncio.run(play(server.port))
    assert player.is_done
    assert "led step" in [move.kind for move in player.moves]
