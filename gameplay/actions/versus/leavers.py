"""Taking children who have left a class away from its tables."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F

from classroom.models import Classroom, User
from gameplay.models import Game, Seat
from plumbing.locks import hold

from .lobbies import get_up
from .seating import take_from_table


def clear_seats(classroom: Classroom, students: Sequence[User], **signal: Any) -> None:
    """Take these children from their tables, where their opponents play on.

    A game played alone stays as it is, in case the child is restored.
    """
    seats = Seat.objects.filter(
        game__classroom=classroom, game__status__in=Game.UNDER_WAY, player__in=students
    )
    hold(Game.objects.filter(pk__in=seats.values("game")))
    alone = []
    for seat in seats.filter(playing=True).select_related("game", "player").order_by("game"):
        assert seat.player is not None
        if seat.game.status == Game.Status.WAITING:
            get_up(seat.game, seat.player)
        elif not seat.game.format.has_opponents:
            alone.append(seat.game_id)
        else:
            take_from_table(seat)
    # So that a move which is already on its way does not land.
    Game.objects.filter(pk__in=alone).update(version=F("version") + 1)
