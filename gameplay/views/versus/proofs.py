"""Which classmates have shown who they are on this device, during this sign-in."""

from collections.abc import Iterable

from django.http import HttpRequest

from gameplay.models import Seat

SESSION_KEY = "proved_seats"
MOST_REMEMBERED = 30


def remember_proof(request: HttpRequest, seat: Seat) -> None:
    proofs = [*request.session.get(SESSION_KEY, []), _proof(request, seat)]
    request.session[SESSION_KEY] = proofs[-MOST_REMEMBERED:]


def lacks_proof(request: HttpRequest, seat: Seat) -> bool:
    """Whether the seat is another student's, who has not sat down at this device."""
    if seat.kind != Seat.Kind.STUDENT or seat.player_id in (None, request.user.pk):
        return False
    return _proof(request, seat) not in request.session.get(SESSION_KEY, [])


def first_to_prove(request: HttpRequest, seats: Iterable[Seat]) -> Seat | None:
    return next((seat for seat in seats if seat.playing and lacks_proof(request, seat)), None)


def _proof(request: HttpRequest, seat: Seat) -> str:
    assert seat.player is not None
    # The proof includes the end of the host's sign-in, so it lapses when they sign in again. It
    # includes the classmate's hash, so it lapses when a teacher resets their card or signs them
    # out.
    sign_in_ends = request.session.get_expiry_date().isoformat()
    return f"{seat.pk} {sign_in_ends} {seat.player.get_session_auth_hash()}"
