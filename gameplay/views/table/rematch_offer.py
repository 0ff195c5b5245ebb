"""What a result page says of a rematch that someone else has asked for."""

from dataclasses import dataclass

from gameplay.models import Game, Seat
from gameplay.names import listed_with_and


@dataclass(frozen=True)
class RematchOffer:
    players: list[str]
    has_started: bool

    @property
    def names(self) -> str:
        return listed_with_and(self.players)


def rematch_offer(game: Game, mine: list[Seat]) -> RematchOffer | None:
    rematch = game.open_rematch
    if rematch is None:
        return None
    viewers = {seat.player_id for seat in mine}
    people = rematch.seats.exclude(player=None).select_related("player").order_by("position")
    if any(seat.left for seat in people if seat.player_id in viewers):
        return None
    others = [str(seat) for seat in people if seat.player_id not in viewers]
    return RematchOffer(others, rematch.status == Game.Status.PLAYING) if others else None


def rematch_stamp(game: Game) -> str:
    """Return a stamp that changes when the offer would, but not with each move of the rematch."""
    rematch = game.open_rematch
    if rematch is None:
        return ""
    return f".{rematch.pk}.{rematch.version if rematch.takes_players else 'on'}"
