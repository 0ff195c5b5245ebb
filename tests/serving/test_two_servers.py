import asyncio
import secrets
from itertools import pairwise

import pytest

from benchmarks.player import Player
from benchmarks.school import open_school
from gameplay.models import ScoreCheck, Seat
from tests.installations.players import (
    PatientBrowser,
    moves_as_played,
    moves_as_stored,
    play_to_the_end,
)
from tests.installations.servers import Site, new_postgresql_database

LIMIT = 30


class WatchedBrowser(PatientBrowser):
    def __init__(self, *ports):
        super().__init__(*ports)
        self.requests = []

    async def exchange(self, port, method, *request):
        self.requests.append((port, method))
        return await super().exchange(port, method, *request)


def outcome():
    seats = Seat.objects.order_by("points").values("player", "points", "won", "game__status")
    return list(seats), ScoreCheck.objects.filter(right=True).count()


@pytest.mark.postgresql
def test_a_versus_game_is_played_to_its_winner_through_two_servers(tmp_path):
    async def play(students, ports):
        players = {s["id"]: await Player.seated(s, WatchedBrowser(*ports)) for s in students}
        await play_to_the_end(players.values())
        return players

    with new_postgresql_database() as url:
        # They share the database and the key, and no folder.
        shared = {"DATABASE_URL": url, "NODICE_SECRET_KEY": secrets.token_hex(32)}
        one, other = (Site(tmp_path / name, **shared) for name in ("one", "other"))
        pair = {"size": 2, "mode": "versus", "rounds": None, "limit": LIMIT}
        [classroom] = one.call(open_school, [pair])
        with one.serve() as first, other.serve() as second:
            players = asyncio.run(play(classroom["students"], [first.port, second.port]))
        stored = other.call(moves_as_stored)
        (winner, loser), right_checks = other.call(outcome)

    assert stored == moves_as_played(players.values())
    assert winner["game__status"] == "finished"
    assert (winner["won"], loser["won"]) == (True, False)
    assert winner["points"] < LIMIT <= loser["points"]
    assert right_checks > 0
    assert "You win!" in players[winner["player"]].page.html
    assert " wins!" in players[loser["player"]].page.html
    for player in players.values():
        requests = player.browser.requests
        assert all(before[0] != after[0] for before, after in pairwise(requests))
        assert {(first.port, "POST"), (second.port, "POST")} <= set(requests)
