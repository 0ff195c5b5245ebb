"""A child's page in a class game, its poll and its answers."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom import languages
from classroom.access import classes_of
from classroom.models import User
from classroom.news import class_news
from gameplay.actions.class_game import playing
from gameplay.actions.class_game.leading import catch_up
from gameplay.forms.class_game import read_whole_answer
from gameplay.models import ClassGame, ClassGamePlayer
from gameplay.models.class_game import class_game_news
from gameplay.player.whereabouts import Whereabouts
from gameplay.views.access import signed_in_user, visitor_token
from gameplay.views.following import way_back
from gameplay.views.table.messages import Message, refused
from plumbing.form_pages import View
from plumbing.htmx import go_to, is_htmx
from plumbing.news import no_news
from plumbing.prepared import Blank, Prepared
from plumbing.refusals import Refusal

from .childs_screen import childs_context, stamp

# After this long, a student goes back to what they were doing.
TIME_TO_READ_THE_END = timedelta(seconds=20)

_PLAYERS = ClassGamePlayer.objects.filter(class_game=Blank("game")).select_related("class_game")
_STUDENT = Prepared(_PLAYERS.filter(student=Blank("student"), removed=False))
_GUEST = Prepared(_PLAYERS.filter(visitor=Blank("visitor")).select_related("class_game__classroom"))


def member_of(request: HttpRequest, class_id: int) -> User | None:
    user = signed_in_user(request)
    return user if user and user.is_student and classes_of(user).filter(pk=class_id) else None


def _player_asking(request: HttpRequest, game_id: int) -> ClassGamePlayer | None:
    """Find the asker's player. A student of the class joins the game just by arriving.

    Students come first, so that none is taken for the guest who had this device before.
    """
    user = signed_in_user(request)
    if user and (player := _STUDENT.first(game=game_id, student=user.pk)):
        return player
    game = ClassGame.objects.filter(pk=game_id).first() if user else None
    if game and member_of(request, game.classroom_id):
        return playing.join(game, student=user)
    token = visitor_token(request)
    return _GUEST.first(game=game_id, visitor=token) if token else None


def player_required(view: Callable[[HttpRequest, ClassGamePlayer], HttpResponse]) -> View:
    @wraps(view)
    def with_player(request: HttpRequest, class_game_id: int) -> HttpResponse:
        try:
            player = _player_asking(request, class_game_id)
        except Refusal:  # It ended while they were on their way.
            return go_to(request, way_back(request))
        if player is None and (user := signed_in_user(request)):
            if user.class_game_places.filter(class_game=class_game_id).exists():
                return go_to(request, "/")  # They have left the class, and their home page says so.
            raise Http404
        if player is None:
            return redirect_to_login(request.get_full_path())
        if player.is_guest and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
            languages.use(request, player.class_game.classroom.language)
        languages.use_signs_of(request, player.class_game.classroom_id)
        catch_up(player.class_game)
        return view(request, player)

    return with_player


def _onward(request: HttpRequest, player: ClassGamePlayer) -> HttpResponse | None:
    """Once the game is over, lead to the class's next one, or back to what a student was doing."""
    game = player.class_game
    if game.ended_at is None:
        return None
    if player.is_guest:
        has_another = game.classroom.class_games.on_now().filter(door_open=True).exists()
        if has_another:
            return go_to(request, "gameplay:class_game_join", game.classroom.code)
        return None
    call = Whereabouts.of(signed_in_user(request)).call
    if call and call.insists:
        return go_to(request, call.url)
    has_read_it = timezone.now() >= game.ended_at + TIME_TO_READ_THE_END
    return go_to(request, way_back(request)) if has_read_it else None


@require_safe
@player_required
def page(request: HttpRequest, player: ClassGamePlayer) -> HttpResponse:
    return _onward(request, player) or render(
        request, "gameplay/class_game/table.html", childs_context(request, player)
    )


@require_safe
@player_required
def poll(request: HttpRequest, player: ClassGamePlayer) -> HttpResponse:
    game = player.class_game
    if elsewhere := _onward(request, player):
        return elsewhere
    if request.GET.get("seen") != stamp(game):
        return _update(request, player, _about_a_lost_answer(request, player))
    if game.ended_at:
        until = [game.ended_at + TIME_TO_READ_THE_END]
        return no_news(request, [class_news(game.classroom_id)], until)
    return no_news(request, [class_game_news(game.pk, game.version)], game.changes_by_itself_at)


@require_POST
@player_required
def answer(request: HttpRequest, player: ClassGamePlayer) -> HttpResponse:
    try:
        message = _send(request, player)
    except Refusal as refusal:
        message = refused(refusal)
    if is_htmx(request):
        return _update(request, player, message)
    if message:
        messages.warning(request, f"{message.lead} {message.text}")
    return redirect(player.class_game)


def _send(request: HttpRequest, player: ClassGamePlayer) -> Message | None:
    game, data = player.class_game, request.POST
    shown = range(1, game.hand_number + 1) if game.stage != game.Stage.GATHERING else ()
    number = next((number for number in shown if data.get("hand") == str(number)), None)
    if number is None or data.get("seat") != str(player.pk):
        return Message("", _("That answer was for another page, so it was not counted."))
    sent = read_whole_answer(data, game.hand_numbered(number), game.rule_set)
    try:
        playing.send_answer(player, number, sent)
    except playing.Late:
        player.refresh_from_db()
        earlier = player.answers.filter(hand_number=number).first()
        if earlier and earlier.read(game.rule_set) == sent:
            return None  # It was sent twice, and counted the first time.
        return _too_late(number, is_a_change=earlier is not None)
    return None


def _about_a_lost_answer(request: HttpRequest, player: ClassGamePlayer) -> Message | None:
    """Tell the child if an answer never arrived before its reveal.

    A poll names the hand whose answer the page sent, but never heard back about.
    """
    for number in range(1, player.class_game.hands_revealed + 1):
        if request.GET.get("unheard") == str(number):
            arrived = player.answers.filter(hand_number=number).exists()
            return None if arrived else _too_late(number)
    return None


def _too_late(number: int, is_a_change: bool = False) -> Message:
    if is_a_change:
        late = _("Your change to hand %(number)s came after the reveal. The one before counts.")
    else:
        late = _("Your answer to hand %(number)s missed the reveal, so it was not counted.")
    return Message(_("Just too late."), late % {"number": number})


def _update(
    request: HttpRequest, player: ClassGamePlayer, message: Message | None = None
) -> HttpResponse:
    context = childs_context(request, player, message)
    return HttpResponse(render_to_string("gameplay/class_game/_update.html", context))
