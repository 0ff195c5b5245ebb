"""The server's dice. Every face follows from the game's secret seed."""

import hmac
from itertools import cycle, islice
from random import Random

from gameplay.engine.dice import SIDES, Hand
from gameplay.engine.practice import Skill, practice_hands, shuffled_hands, weakest_skill
from gameplay.models import Game, Mode, Seat, Turn
from gameplay.models.turns import RIGHT_BY_SKILL
from gameplay.names import WEAK_SPOTS

TURNS_REMEMBERED = 100


def _secret_number(game: Game, *where: object) -> int:
    """Past results give no clue to the next one."""
    message = " ".join(map(str, where)).encode()
    return int.from_bytes(hmac.digest(game.seed.encode(), message, "sha256"))


def throw(game: Game, seat: Seat, roll_number: int) -> Hand:
    """What each die would land on, in this roll of the seat's turn."""
    where = seat.position, seat.turns_played, roll_number
    return Hand(
        tuple(
            faces[_secret_number(game, *where, die) % SIDES]
            for die, faces in enumerate(game.dice_set.dice)
        )
    )


def deal(game: Game, seat: Seat, roll_number: int) -> tuple[Hand, str]:
    """The next throw and, in practice, the skill that it was chosen for."""
    if game.mode != Mode.PRACTICE:
        return throw(game, seat, roll_number), ""
    dice, rules = game.dice_set, game.rule_set
    if game.skill == WEAK_SPOTS:
        chance = Random(_secret_number(game, "skill", seat.turns_played))
        skill = weakest_skill(list(practice_hands(dice, rules)), _recent_answers(seat), chance)
    else:
        skill = Skill(game.skill)
    # One shuffle for the whole game, so that no hand comes twice while there are others.
    hands = shuffled_hands(dice, rules, skill, Random(_secret_number(game, skill)))
    return next(islice(cycle(hands), seat.turns_played, None)), skill


def _recent_answers(seat: Seat) -> dict[Skill, list[bool]]:
    turns = Turn.objects.filter(student=seat.player, counted=True) if seat.counted else seat.turns
    rows = list(turns.order_by("-created_at").values(*RIGHT_BY_SKILL.values())[:TURNS_REMEMBERED])
    return {
        skill: [row[field] for row in rows if row[field] is not None]
        for skill, field in RIGHT_BY_SKILL.items()
    }
