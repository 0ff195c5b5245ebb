"""Looking back over a game, and trying a missed best again."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from gameplay.engine.dice import Hand
from gameplay.models import Game, Seat
from gameplay.player.review import review_of
from gameplay.views.access import player_required
from gameplay.views.table.sandbox import Purpose, sandbox
from plumbing.form_pages import form_page


def _seats_to_review(request: HttpRequest, game: Game) -> QuerySet[Seat]:
    """The asker's own seats, and the guests' on their device, once they have stopped playing."""
    seats = game.seats.filter(playing=False).select_related("player").order_by("position")
    if game.one_device and game.check_tries is not None and not game.is_over:
        return seats.none()  # The player who is keeping the score is at this same screen.
    guests = seats.filter(kind=Seat.Kind.GUEST)
    if game.visitor:
        return guests
    own = seats.filter(player=request.user.pk)
    return own | guests if game.host_id == request.user.pk else own


@require_safe
@player_required
def review(request: HttpRequest, game: Game) -> HttpResponse:
    reviews = review_of(game, list(_seats_to_review(request, game)))
    if game.format.gives_a_mark or not (reviews or game.is_over):
        return redirect(game)
    return render(request, "gameplay/play/review.html", {"game": game, "reviews": reviews})


@form_page
@player_required
def try_again(request: HttpRequest, game: Game, turn_id: int) -> HttpResponse:
    turns = game.turns.filter(seat__in=_seats_to_review(request, game)).exclude(best_points=None)
    turn = get_object_or_404(turns, pk=turn_id)
    purpose = Purpose(
        title=_("Turn %(number)s again") % {"number": turn.number},
        about=_("You scored %(points)s. Can you score %(best)s? Your record stays as it is.")
        % {"points": turn.points, "best": turn.best_points},
        back_url=reverse("gameplay:review", args=[game.pk]),
        back_label=_("Back to my turns"),
    )
    return sandbox(request, Hand.parse(turn.faces), game.rule_set, purpose)
