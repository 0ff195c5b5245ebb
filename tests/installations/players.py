"""The benchmark's HTTP players in tests, and their moves set beside the database's."""

import asyncio

from benchmarks.browser import Browser
from benchmarks.player import Player
from gameplay.models import Attempt, Hint, Roll, ScoreCheck
from tests.installations.servers import PATIENCE_SECONDS

MOST_STEPS = 20_000


class PatientBrowser(Browser):
    patience_seconds = PATIENCE_SECONDS


async def seat(classroom, *ports):
    return [await Player.seated(child, PatientBrowser(*ports)) for child in classroom["students"]]


async def take_part(player):
    if player.has_the_move:
        await player.move()
    else:
        await asyncio.sleep(0.02)
        await player.poll()


async def play_to_the_end(players):
    async def play(player):
        for _ in range(MOST_STEPS):
            if player.is_done:
                return player.browser.hang_up()
            await take_part(player)
        raise AssertionError(f"{player.path} never ends.")

    await asyncio.gather(*map(play, players))


def moves_as_played(players):
    """Every acknowledged move, game by game and in order."""

    def described(move):
        form = move.form
        match form["move"]:
            case "roll":
                return ["roll", form.get("dice", "01234"), move.faces]
            case "check" | "add_faces" | "no_equation":
                return ["attempt", *(form.get(name, "") for name in ("equation", "value", "total"))]
            case "check_score":
                return ["score check", form["total"]]
        return [form["move"]]

    moves = [move for player in players for move in player.moves]
    moves.sort(key=lambda move: (move.game, move.version))
    return [[move.game, *described(move)] for move in moves]


def moves_as_stored():
    """The same list, from the rows. Run it with `Site.call`."""
    describe = {
        Roll: lambda row: ["roll", row.thrown, row.faces],
        Attempt: lambda row: ["attempt", row.equation, row.typed_value, row.typed_total],
        ScoreCheck: lambda row: ["score check", row.typed_points],
        Hint: lambda row: ["hint" if row.level else "coach"],
    }
    rows = [row for kind in describe for row in kind.objects.select_related("turn")]
    rows.sort(key=lambda row: (row.turn.game_id, row.created_at))
    return [[row.turn.game_id, *describe[type(row)](row)] for row in rows]
