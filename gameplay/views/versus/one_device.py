"""Setting up a game on one screen, and the classmates who sit down at it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from classroom.forms.proof import ProofForm
from gameplay.actions.games import free_game
from gameplay.actions.versus import one_device as actions
from gameplay.engine.rules import MOST_PLAYERS
from gameplay.forms.tables import OneDeviceForm, TableForm
from gameplay.models import ClassSettings, Game
from gameplay.models.games import guest_picture
from gameplay.models.robots import ROBOTS
from gameplay.models.state import GameState
from gameplay.views.access import open_to_visitors, player_required, playing_class, signed_in_user
from gameplay.views.play.childs_home import in_class
from plumbing.form_pages import form_page, posted
from plumbing.telling import refusals_shown, refusals_shown_on

from .proofs import first_to_prove, lacks_proof, remember_proof


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    context = {**in_class(playing_class(request)), "robots": ROBOTS, "form": TableForm()}
    return render(request, "gameplay/versus/robots.html", context)


@form_page
@open_to_visitors
def one_device(request: HttpRequest, visitor: str) -> HttpResponse:
    host, classroom = signed_in_user(request), playing_class(request)
    classmates = []
    if host and classroom and ClassSettings.of(classroom).student_tables:
        classmates = list(classroom.students().exclude(pk=host.pk))
    form = OneDeviceForm(host, classmates, posted(request))
    if form.is_valid():
        game = form.set_up(free_game(classroom, host, visitor))
        with refusals_shown_on(form):
            return redirect(actions.set_table(game, form.cleaned_data["sitters"]))
    pictures = [guest_picture(position) for position in range(MOST_PLAYERS)]
    if host and host.is_student:
        pictures[0] = host.character.picture
    context = {
        **in_class(classroom),
        "form": form,
        "classmates": classmates,
        "guest_picture": pictures[1],
        "parties": [pictures[:size] for size in range(2, MOST_PLAYERS + 1)],
        "shows_more": form.is_bound or "more" in request.GET,
    }
    return render(request, "gameplay/versus/one_device.html", context)


@form_page
@player_required
def who_is_here(request: HttpRequest, game: Game) -> HttpResponse:
    """Ask each classmate in turn for what is on their card."""
    _refuse_unless_host(request, game)
    waiting = game.status == Game.Status.WAITING
    if waiting and not game.takes_players:
        return render(request, "gameplay/versus/lobby.html", {"game": game})
    seats = GameState.of(game).seats
    seat = first_to_prove(request, seats)
    if seat is None and not waiting:
        return redirect(game)
    proof = None
    if seat and seat.player:
        # An old page must not spend one child's tries on another child's pictures.
        for_this_seat = request.POST.get("seat") == str(seat.pk)
        proof = ProofForm(seat.player, request.POST if for_this_seat else None)
        if proof.is_valid():
            remember_proof(request, seat)
            return _carry_on(request, game)
    elif request.method == "POST":
        return _carry_on(request, game)
    context = {"game": game, "seat": seat, "proof": proof, "pair": len(seats) <= 2}
    return render(request, "gameplay/versus/who_is_here.html", context)


@require_POST
@player_required
def play_without(request: HttpRequest, game: Game, seat_id: int) -> HttpResponse:
    _refuse_unless_host(request, game)
    seat = game.seats.select_related("player").filter(pk=seat_id).first()
    if seat and lacks_proof(request, seat):
        with refusals_shown(request):
            actions.play_without(game, seat)
    return _carry_on(request, game)


def _refuse_unless_host(request: HttpRequest, game: Game) -> None:
    if not game.one_device or game.host_id != request.user.pk:
        raise Http404


def _carry_on(request: HttpRequest, game: Game) -> HttpResponse:
    if first_to_prove(request, GameState.of(game).seats):
        return redirect("gameplay:who_is_here", game.pk)
    if game.status == Game.Status.WAITING:
        with refusals_shown(request):
            actions.begin(game)
    return redirect(game)
