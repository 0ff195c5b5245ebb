"""A player shows that they are at the table, without making a move."""

from django.utils import timezone

from gameplay.actions.versions import changing, holding
from gameplay.models import Game, Seat


def is_here(game: Game, seat: Seat) -> None:
    """Note that a player is at the table, because they laid a die or typed.

    This restarts the wait before they can be skipped. A player who was skipped is waited for again.
    """
    if game.status != Game.Status.PLAYING:
        return
    has_the_move = seat.position == game.current
    if seat.away or (has_the_move and game.is_idle):
        # A new version takes the others' Skip button away, and refuses a skip that is on its way.
        with holding(game) as state:
            with changing(state.seats[seat.position]) as back:
                back.away = False
            if seat.position == game.current:
                with changing(game) as changed:
                    changed.touched_at, changed.skip_after = timezone.now(), back.wait_before_skip
    elif has_the_move:
        # Nobody's page changes, and a new version would make the player's own next move stale.
        Game.objects.filter(pk=game.pk, current=seat.position).update(touched_at=timezone.now())
