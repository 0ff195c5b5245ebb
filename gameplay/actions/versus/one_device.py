"""A game for several players on one screen."""

from collections.abc import Sequence

from django.db.models import Prefetch
from django.utils.translation import gettext_noop

from classroom.models import User
from gameplay.actions import moves
from gameplay.actions.games import Sitter, games_like, start_game
from gameplay.engine.bot import Level
from gameplay.models import Game, Seat
from plumbing.refusals import Refusal

from . import lobbies


def sitter_of(seat: Seat) -> Sitter:
    return Level(seat.level) if seat.is_computer else seat.player


def set_table(game: Game, sitters: Sequence[Sitter]) -> Game:
    """Start a game on one device.

    With classmates in it, it waits until each has shown who they are.
    """
    host, game.one_device = game.host, True
    if host and any(isinstance(sitter, User) and sitter != host for sitter in sitters):
        lobbies.refuse_unless_tables_allowed(game.classroom, host)
        # Nothing has been played at a table that is still waiting, so a host needs only one.
        host.games_hosted.filter(one_device=True, status=Game.Status.WAITING).delete()
        game.status = Game.Status.WAITING
        return start_game(game, sitters)
    if twin := _untouched(game, sitters):
        return twin
    return start_game(game, sitters)


def _untouched(wanted: Game, sitters: Sequence[Sitter]) -> Game | None:
    """Return the same game if it has just been made and has no moves, as after a double click."""
    in_order = Seat.objects.select_related("player").order_by("position")
    alike = games_like(wanted).filter(version=0, rematch_of=None)
    for game in alike.prefetch_related(Prefetch("seats", in_order)):
        if [sitter_of(seat) for seat in game.seats.all()] == list(sitters):
            return game
    return None


def begin(game: Game) -> None:
    """Start the game, once every classmate at the table has shown who they are."""
    with lobbies.waiting(game) as state:
        lobbies.begin(state)


def play_without(game: Game, classmate: Seat) -> None:
    """Take an absent classmate from the table. Turns that they played stay theirs."""
    if game.status != Game.Status.WAITING:
        moves.leave(game, classmate)
        return
    with lobbies.waiting(game) as state:
        if len(state.seats) <= 2:
            raise Refusal(gettext_noop("A game needs two players. Pick who is playing."))
        if classmate in state.seats:
            lobbies.remove_seat(state, state.seats[state.seats.index(classmate)])
