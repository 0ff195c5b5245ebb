"""The server's dice. Every face follows from the game's secret seed."""

import hmac
from random import Random

from gameplay.engine.dice import SIDES, Hand
from gameplay.models import Game, Seat
from gameplay.models.running import Deal, running


def _secret_number(game: Game, *where: object) -> int:
    """Return a number for this place in the game. Earlier numbers give no clue to it."""
    message = " ".join(map(str, where)).encode()
    return int.from_bytes(hmac.digest(game.seed.encode(), message, "sha256"))


def secret_chance(game: Game, *where: object) -> Random:
    """Return a random generator that always gives the same draws for this place in this game."""
    return Random(_secret_number(game, *where))


def throw(game: Game, seat: Seat, roll_number: int) -> Hand:
    """What each die would land on, in this roll of the seat's turn."""
    where = seat.position, seat.turns_played, roll_number
    return Hand(
        tuple(
            faces[_secret_number(game, *where, die) % SIDES]
            for die, faces in enumerate(game.dice_set.dice)
        )
    )


def deal(game: Game, seat: Seat, roll_number: int) -> Deal:
    """Return the dice for this roll. Every roll comes through here, so tests patch it."""
    return running(game).deal(game, seat, roll_number)
