import asyncio
from contextlib import suppress
from random import Random

from benchmarks.browser import NoAnswer
from benchmarks.school import open_school
from gameplay.models import Game
from tests.installations.players import (
    moves_as_played,
    moves_as_stored,
    play_to_the_end,
    seat,
    take_part,
)
from tests.installations.servers import free_port

KILLS = 20


def statuses():
    return list(Game.objects.values_list("status", flat=True))


async def kill_under_load(server, players, loners, moves_first):
    """Kill it the moment that it has acknowledged so many moves, with others on their way."""

    def made():
        return sum(len(player.moves) for player in players)

    async def play(player):
        with suppress(NoAnswer):
            while player in loners or not player.is_done:
                await (player.play_on_alone() if player in loners else take_part(player))
                if made() >= enough:
                    server.kill()

    enough = made() + moves_first
    await asyncio.gather(*map(play, players))
    assert made() >= enough, server.output
    for player in players:
        player.browser.hang_up()


def test_twenty_kills_under_load_lose_no_acknowledged_move_and_no_game(site):
    alone, together = site.call(open_school, [{"size": 8}, {"size": 6, "mode": "versus"}])
    port, chance, cut_off = free_port(), Random(20), 0

    with asyncio.Runner() as runner:
        for kill in range(KILLS):
            with site.serve(port=port) as server:
                if not kill:
                    loners = runner.run(seat(alone, port))
                    players = loners + runner.run(seat(together, port))
                runner.run(kill_under_load(server, players, loners, chance.randint(10, 50)))
            cut_off += sum(player.unanswered is not None for player in players)
        with site.serve(port=port):
            # The last kill may have cut off the answer to a new game. Asking again must find it.
            for player in (player for player in loners if player.is_done):
                runner.run(player.play_on_alone())
            runner.run(play_to_the_end(players))

    assert cut_off >= KILLS
    assert site.call(moves_as_stored) == moves_as_played(players)
    assert set(site.call(statuses)) == {"finished"}
