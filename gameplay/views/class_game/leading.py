"""The teacher's pages of a class game. The projector names no student; the tablet does."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import retarget

from classroom.access import SignedInRequest, class_teacher_required, until_archived
from classroom.languages import in_the_class_language
from classroom.models import Classroom
from classroom.news import class_news, class_sign_ins
from gameplay.actions import pausing
from gameplay.actions.assignments import assign_practice
from gameplay.actions.class_game import leading
from gameplay.engine.aims import Challenge
from gameplay.forms.class_game import ANYONE, NO_DEVICES, SIGNED_IN, ClassGameForm
from gameplay.lesson.class_game import Attendance, most_missed_facts, summary_of, team_scores
from gameplay.models import ClassGame
from gameplay.models.class_game import class_game_news, class_game_players
from gameplay.names import focus_name
from gameplay.reports.practice import practice_to_do
from plumbing.form_pages import form_page, posted
from plumbing.htmx import digest, go_to, is_htmx, unchanged
from plumbing.ids import read_id
from plumbing.refusals import Refusal
from plumbing.telling import refusals_shown, refusals_shown_on

from .board import board_of
from .childs_screen import stamp

Stage = ClassGame.Stage
KEPT_TO_PLAY_AGAIN = ("skill", "who", "hands", "teams", "rules")
TIMERS = {str(seconds): timedelta(seconds=seconds) for seconds in (30, 60, 120)}


@class_teacher_required
@form_page
@until_archived
def set_up(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    wanted = {name: request.GET[name] for name in KEPT_TO_PLAY_AGAIN if name in request.GET}
    form = ClassGameForm(posted(request), classroom, most_missed_facts(classroom), **wanted)
    if form.is_valid():
        with refusals_shown_on(form):
            asked_for = form.game()
            game = leading.start(asked_for, form.cleaned_data["hands"], form.cleaned_data["dice"])
            if game is not asked_for:
                messages.info(request, _("This game was already on, so no new one was started."))
            return _go_to_screen(request, game, request.GET.get("screen"))
    context = {
        "classroom": classroom,
        "form": form,
        "on_now": classroom.class_games.on_now().first(),
    }
    return render(request, "gameplay/class_game/set_up.html", context)


def _game_in(classroom: Classroom, class_game_id: int) -> ClassGame:
    game = get_object_or_404(classroom.class_games, pk=class_game_id)
    leading.catch_up(game)
    return game


@class_teacher_required
@require_safe
@in_the_class_language
def projector(request: SignedInRequest, classroom: Classroom, class_game_id: int) -> HttpResponse:
    return _screen(request, classroom, _game_in(classroom, class_game_id), "projector")


@class_teacher_required
@require_safe
def tablet(request: SignedInRequest, classroom: Classroom, class_game_id: int) -> HttpResponse:
    return _screen(request, classroom, _game_in(classroom, class_game_id), "tablet")


def _screen(
    request: SignedInRequest, classroom: Classroom, game: ClassGame, screen: str
) -> HttpResponse:
    """Draw the projector or the tablet, or answer its poll.

    A child's answer redraws only the list of players, so no button moves under a finger.
    """
    if game.is_over and is_htmx(request) and (next_game := classroom.class_games.on_now().first()):
        return _go_to_screen(request, next_game, screen)
    here = Attendance.of(game)
    missing = here.missing_from(classroom) if screen == "tablet" and game.has_devices else []
    seen = f"{stamp(game)}-{digest((here, missing))}"
    topics = [
        class_news(classroom.pk) if game.is_over else class_game_news(game.pk, game.version),
        class_game_players(game.pk),
        class_sign_ins(classroom.pk),
    ]
    if response := unchanged(request, seen, topics, game.changes_by_itself_at):
        return response
    context: dict[str, Any] = {
        "classroom": classroom,
        "game": game,
        "screen": screen,
        "seen": seen,
        "here": here,
        "guests": [player for player in here.everyone if player.is_guest],
        "missing": missing,
    }
    if is_htmx(request) and request.GET.get("seen", "").startswith(f"{stamp(game)}-"):
        return render(request, f"gameplay/class_game/_{screen}_people.html", context)
    context |= _stage_context(game, screen, bool(context["guests"]))
    if is_htmx(request):
        return retarget(render(request, f"gameplay/class_game/_{screen}.html", context), "#stage")
    return render(request, f"gameplay/class_game/{screen}.html", context)


def _stage_context(game: ClassGame, screen: str, has_guests: bool) -> dict[str, Any]:
    context: dict[str, Any] = {"teams": team_scores(game), "timers": list(TIMERS)}
    if game.stage in (Stage.REVEALED, Stage.BEST_SHOWN):
        context["board"] = board_of(game)
    if not game.is_over:
        taken_out = game.players.filter(student=None, removed=True).order_by("pk")
        return context | {"next_step": _next_step(game), "taken_out": taken_out}
    summary = summary_of(game)
    who = (
        (ANYONE if has_guests or game.door_open else SIGNED_IN) if game.has_devices else NO_DEVICES
    )
    next_focus = summary.focus or (Challenge.NOT_OBVIOUS if summary.answers else game.skill)
    missed = list(game.classroom.students().filter(pk__in=summary.students))
    practising = practice_to_do(game.classroom, str(summary.focus), missed) if missed else {}
    same_again = {"hands": game.hand_count, "teams": game.team_count, "rules": game.rules}
    return context | {
        "summary": summary,
        "to_assign": len(missed) - len(practising),
        "practising": bool(practising),
        "practice": summary.focus and focus_name(summary.focus),
        "again": urlencode({"skill": str(next_focus), "who": who, "screen": screen, **same_again}),
    }


def _next_step(game: ClassGame) -> str:
    steps: dict[str, str] = {
        Stage.GATHERING: _("Start the first hand"),
        Stage.ANSWERING: _("Reveal the answers") if game.has_devices else _("Show some ways"),
        Stage.REVEALED: _("Show the best"),
        Stage.BEST_SHOWN: _("See how we did") if game.is_last_hand else _("Next hand"),
    }
    return steps[game.stage]


@class_teacher_required
@require_POST
def lead(request: SignedInRequest, classroom: Classroom, class_game_id: int) -> HttpResponse:
    game, place = _game_in(classroom, class_game_id), request.POST.get("place", "")
    with refusals_shown(request):
        match request.POST.get("do", "").split():
            case ["next"]:
                leading.go_on(game, place)
            case ["timer", seconds] if seconds in TIMERS:
                leading.set_timer(game, place, TIMERS[seconds])
            case ["no-timer"]:
                leading.set_timer(game, place, None)
            case ["door", "open" | "closed" as wanted]:
                leading.set_door(game, wanted == "open")
            case ["remove", guest] if guest_id := read_id(guest):
                leading.remove_guest(game, guest_id)
            case ["let-back", guest] if guest_id := read_id(guest):
                leading.let_guest_back(game, guest_id)
            case ["unpause"]:
                pausing.unpause(classroom)
            case ["practise"]:
                _assign_practice(request, game)
            case ["end"]:
                leading.end(game)
            case _:
                raise Refusal(gettext_noop("That is not a move. Reload the page and try again."))
    return _go_to_screen(request, game, request.POST.get("screen"))


def _assign_practice(request: SignedInRequest, game: ClassGame) -> None:
    """Assign practice and stay on this page, as a report would put names on the projector."""
    summary = summary_of(game)
    students = game.classroom.students().filter(pk__in=summary.students)
    count = assign_practice(game.classroom, str(summary.focus), students).students().count()
    done = ngettext(
        "Assigned. It is on %(count)d student’s home page now.",
        "Assigned. It is on %(count)d students’ home pages now.",
        count,
    )
    messages.success(request, done % {"count": count})


def _go_to_screen(request: SignedInRequest, game: ClassGame, screen: str | None) -> HttpResponse:
    name = "gameplay:class_game_tablet" if screen == "tablet" else "gameplay:class_game_projector"
    return go_to(request, name, game.classroom_id, game.pk)
