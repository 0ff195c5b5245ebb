"""Which seats of a game a request may play, and whether the asker is wanted elsewhere first."""

from django.http import HttpRequest, HttpResponse

from gameplay.models import Game, Seat
from gameplay.models.state import GameState
from gameplay.player.whereabouts import Whereabouts
from gameplay.views.following import called_away
from gameplay.views.versus.proofs import first_to_prove, lacks_proof
from plumbing.htmx import go_to


def _hosts_the_device(request: HttpRequest, game: Game) -> bool:
    return bool(game.visitor) or (game.one_device and game.host_id == request.user.pk)


def seats_played_by(request: HttpRequest, state: GameState) -> list[Seat]:
    """Return the seats that the asker may play: their own, or all if they host the device."""
    if _hosts_the_device(request, state.game):
        people = (seat for seat in state.seats if not seat.is_computer)
        return [seat for seat in people if not lacks_proof(request, seat)]
    # A student who was moved away and back has a seat that they left, too.
    return [seat for seat in state.seats if seat.player_id == request.user.pk][-1:]


def detour(request: HttpRequest, state: GameState) -> HttpResponse | None:
    """Lead to a check's own page, or to asking a classmate at this device who they are."""
    game = state.game
    if game.format.gives_a_mark:
        return go_to(request, game)
    if _hosts_the_device(request, game) and first_to_prove(request, state.seats):
        return go_to(request, "gameplay:who_is_here", game.pk)
    return None


def follow_teacher(request: HttpRequest, game: Game, where: Whereabouts) -> HttpResponse | None:
    """Return a redirect to where the asker is wanted, or None if they may stay.

    It also gives a finished `game` the class's pause.
    """
    if game.is_over:
        # A pause is copied only to games under way.
        game.paused_until = where.paused_until
    return called_away(request, where, here=game.get_absolute_url())
