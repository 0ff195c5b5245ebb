"""The lesson as it happens: the board, one child's dice, pausing and ending."""

from datetime import datetime
from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.access import SignedInRequest, class_teacher_required, student_in, until_archived
from classroom.models import Classroom
from gameplay.actions import assignments as actions
from gameplay.actions import pausing
from gameplay.engine.dice import Hand
from gameplay.engine.solver import best_play
from gameplay.lesson.activity import activity_in, played_since_opening
from gameplay.lesson.class_game_tiles import class_game_tiles
from gameplay.lesson.live import State, Tile, count_states, live_tiles
from gameplay.models import Assignment, ClassGame, ClassSettings, Sitting, Turn
from gameplay.models.class_game import class_game_news, class_game_players
from gameplay.models.news import whole_class
from gameplay.reports.history import quick_facts_in
from gameplay.views.access import assignment_in
from plumbing.form_pages import form_page
from plumbing.htmx import digest, is_htmx, unchanged
from plumbing.ids import read_id
from plumbing.prepared import Blank, Prepared

_SETTINGS = Prepared(ClassSettings.objects.filter(pk=Blank("classroom")))
_GAME_ON_DEVICES = Prepared(ClassGame.objects.on_devices(Blank("classroom"), Blank("now")))


def _watched(request: SignedInRequest, classroom: Classroom) -> Assignment | None:
    """The one assignment that `?assignment=` narrows the board to."""
    picked = request.GET.get("assignment", "")
    if not picked:
        return None
    if assignment_id := read_id(picked):
        return assignment_in(classroom, assignment_id)
    raise Http404


def _query(watched: Assignment | None) -> str:
    return f"?assignment={watched.pk}" if watched else ""


def _to_board(classroom: Classroom, watched: Assignment | None) -> HttpResponse:
    return redirect(reverse("gameplay:live_board", args=[classroom.pk]) + _query(watched))


def _open_assignments(classroom: Classroom) -> list[Assignment]:
    return list(classroom.assignments.open().order_by("-opens_at", "-pk"))


def _tiles(classroom: Classroom, watched: Assignment | None) -> tuple[list[Tile], ClassGame | None]:
    """Return the board's tiles, and the class game if one is on."""
    game = _GAME_ON_DEVICES.first(classroom=classroom.pk, now=timezone.now())
    return class_game_tiles(game) if game else live_tiles(classroom, watched), game


def _live_page(
    request: SignedInRequest,
    name: str,
    shown: object,
    context: dict[str, Any],
    until: list[datetime | None],
) -> HttpResponse:
    """Render a live page, or only its changing part for a poll.

    A poll gets 204 if `shown` has not changed since the page saw it.
    """
    seen, is_poll = digest(shown), is_htmx(request)
    template = f"gameplay/lesson/{'_' if is_poll else ''}{name}.html"
    context |= {"tab": "live", "digest": seen}
    topics = whole_class(context["classroom"].pk)
    if game := context["class_game"]:
        topics += [class_game_news(game.pk, game.version), class_game_players(game.pk)]
        until.append(game.forgotten_at)
    return unchanged(request, seen, topics, until) or render(request, template, context)


@class_teacher_required
@require_safe
@until_archived
def live_board(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    watched = _watched(request, classroom)
    settings = _SETTINGS.first(classroom=classroom.pk) or ClassSettings()
    tiles, class_game = _tiles(classroom, watched)
    paused_until = settings.paused_until if settings.is_paused else None
    titles = {str(watched)} if watched and not class_game else {tile.title for tile in tiles}
    context = {
        "classroom": classroom,
        "watched": watched,
        "shared_title": titles.pop() if len(titles) == 1 else "",
        "query": _query(watched),
        "assignments": None if is_htmx(request) else _open_assignments(classroom),
        "tiles": tiles,
        "class_game": class_game,
        "counts": count_states(tiles),
        "stuck": [tile.name for tile in tiles if tile.state is State.STUCK],
        "nothing_to_do": not any(tile.title or tile.game_id for tile in tiles),
        "paused_until": paused_until,
    }
    shown = tiles, class_game and class_game.pk, paused_until, watched and watched.is_open
    until = [paused_until, watched.opens_at if watched else None]
    return _live_page(request, "live_board", shown, context, until + [t.changes_at for t in tiles])


@class_teacher_required
@require_safe
def live_student(request: SignedInRequest, classroom: Classroom, student_id: int) -> HttpResponse:
    student, watched = student_in(classroom, student_id), _watched(request, classroom)
    tiles, class_game = _tiles(classroom, watched)
    tile = next((t for t in tiles if t.student_id == student.pk), None)
    turns = Turn.objects.filter(game=tile.game_id, student=student) if tile else Turn.objects.none()
    turn = turns.select_related("game").order_by("-pk").first()
    quick_facts = quick_facts_in(tile.game_id) if tile and tile.trail and tile.game_id else []
    context = {
        "classroom": classroom,
        "student": student,
        "query": _query(watched),
        "tile": tile,
        "class_game": class_game,
        "turn": turn,
        "sitting": Sitting.objects.filter(seat__game=tile.game_id).first() if tile else None,
        "quick_facts": quick_facts[::-1],
        "attempts": turn and turn.attempts.order_by("-pk")[:10],
        "best": turn and best_play(Hand.parse(turn.faces), turn.game.rule_set),
    }
    shown = tile, turn and turn.game.version
    return _live_page(request, "live_student", shown, context, [tile.changes_at] if tile else [])


@class_teacher_required
@require_POST
def pause(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    watched = _watched(request, classroom)
    pausing.pause(classroom)
    return _to_board(classroom, watched)


@class_teacher_required
@require_POST
def unpause(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    watched = _watched(request, classroom)
    pausing.unpause(classroom)
    return _to_board(classroom, watched)


@class_teacher_required
@form_page
def end_lesson(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    watched = _watched(request, classroom)
    assignments = _open_assignments(classroom)
    if request.method == "POST":
        ticked = [each for each in assignments if str(each.pk) in request.POST.getlist("sessions")]
        actions.end_lesson(classroom, ticked, free_play="free_play" in request.POST)
        messages.success(request, _("The lesson is over. All work so far is kept."))
        has_work = Q(turns_played__gt=0) | Q(sitting__answered__gt=0)
        if len(ticked) == 1 and ticked[0].seats.filter(has_work).exists():
            return redirect("gameplay:assignment_report", classroom.pk, ticked[0].pk)
        return redirect("gameplay:class_home", classroom.pk)
    # Homework that nobody has touched in this lesson starts unticked.
    played = played_since_opening(assignments, activity_in(classroom, timezone.now()))
    context = {
        "classroom": classroom,
        "tab": "live",
        "query": _query(watched),
        "watched": watched,
        "assignments": assignments,
        "ticked": {watched.pk} if watched else played,
    }
    return render(request, "gameplay/lesson/end_lesson.html", context)
