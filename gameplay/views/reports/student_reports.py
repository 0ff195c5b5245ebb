"""One student's report and games for a teacher."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.access import SignedInRequest, class_teacher_required, student_ever_in, student_in
from classroom.models import Classroom, User
from gameplay.actions import crediting
from gameplay.actions.learning import catch_up
from gameplay.engine.practice import SKILL_OF_SIGN
from gameplay.forms.reports import MoveGameForm, NarrowingForm
from gameplay.models import Game, Sitting, Visit
from gameplay.names import SKILL_NAMES
from gameplay.reports import history, mistakes
from gameplay.reports.accuracy import answers_by_sign, answers_by_student
from gameplay.reports.children import children_of
from gameplay.reports.figures import figures_of
from gameplay.reports.marks import marks_of
from gameplay.reports.replay import replays
from gameplay.reports.school_days import today_in
from gameplay.reports.scope import Scope
from gameplay.reports.trend import accuracy_by_week
from gameplay.trail_names import visit_name
from plumbing.telling import refusals_shown

from .session_reports import narrowing_context

GAMES_A_PAGE = 15
TURNS_A_PAGE = 20


@class_teacher_required
@require_safe
def student_report(request: SignedInRequest, classroom: Classroom, student_id: int) -> HttpResponse:
    student = student_ever_in(classroom, student_id)
    # A class may not see what a child knows today once the child has left it, or it has ended.
    child = None
    if not (student.has_left or classroom.archived_at):
        catch_up(request, [student.pk])
        [child] = children_of([student], today_in(classroom))
    form = NarrowingForm(request.GET)
    scope = form.scope(classroom, student).with_history()
    figures, by_sign = figures_of(scope), answers_by_sign(scope, student)
    page = Paginator(history.games_played(scope), GAMES_A_PAGE).get_page(request.GET.get("page"))
    games = Game.objects.in_bulk([row["game"] for row in page])
    visits = Visit.objects.filter(seat__game__in=games).select_related("seat")
    visit_names = {visit.seat.game_id: visit_name(visit) for visit in visits}
    context = {
        **narrowing_context(form, scope),
        "student": student,
        "has_left": student.has_left,
        "earlier": [one or _("a class that was erased") for one in scope.earlier],
        "figures": figures,
        "tab": "home",
        "child": child,
        "marks": [(mark, mark.day_in(classroom.zone)) for mark in marks_of(scope)],
        "accuracy": answers_by_student(scope, [student])[student.pk],
        "signs": [(sign, SKILL_NAMES[it], by_sign[sign]) for sign, it in SKILL_OF_SIGN.items()],
        "weeks": accuracy_by_week(scope, form.cleaned_data["practice"]),
        "mistakes": mistakes.recurring_mistakes(scope),
        "facts": mistakes.missed_facts(scope),
        "rule_slips": mistakes.rule_slips(scope),
        "page": page,
        "games": [(games[row["game"]], visit_names.get(row["game"]), row) for row in page],
    }
    return render(request, "gameplay/reports/student_report.html", context)


@class_teacher_required
@require_safe
def student_game(
    request: SignedInRequest, classroom: Classroom, student_id: int, game_id: int
) -> HttpResponse:
    student = student_ever_in(classroom, student_id)
    scope = Scope(classroom, student).with_history()
    theirs = Game.objects.filter(scope.in_its_classes(), seats__player=student).distinct()
    game = get_object_or_404(theirs, pk=game_id)
    played_here = game.classroom_id == classroom.pk
    turns = game.turns.filter(student=student).order_by("pk")
    number = request.GET.get("page")
    if not number and (wanted := request.GET.get("turn")):
        ids = [str(pk) for pk in turns.values_list("pk", flat=True)]
        number = str(ids.index(wanted) // TURNS_A_PAGE + 1) if wanted in ids else number
    page = Paginator(turns, TURNS_A_PAGE).get_page(number)
    seats = list(game.seats.select_related("player").order_by("position"))
    context = {
        "classroom": classroom,
        "tab": "home",
        "student": student,
        "game": game,
        "counted": any(seat.counted for seat in seats if seat.player == student),
        # The children of an earlier class are not this teacher's to know.
        "opponents": [seat for seat in seats if seat.player != student and played_here],
        "can_be_corrected": played_here and not student.has_left,
        "page": page,
        "replays": replays(page),
        "sitting": Sitting.objects.filter(seat__game=game).first(),
        "visit": Visit.objects.filter(seat__game=game).first(),
        "quick_facts": history.quick_facts_in(game.pk),
        "puzzles": history.puzzles_in(game.pk),
        "hands_with_dots": history.hands_with_dots_in(game.pk),
        "move_form": MoveGameForm(classroom=classroom, student=student),
    }
    return render(request, "gameplay/reports/student_game.html", context)


@class_teacher_required
@require_POST
def move_game(
    request: SignedInRequest, classroom: Classroom, student_id: int, game_id: int
) -> HttpResponse:
    student = student_in(classroom, student_id)
    form = MoveGameForm(request.POST, classroom=classroom, student=student)
    to = form.cleaned_data["to"] if form.is_valid() else None
    # After the first click of a double click, the game is already the other child's.
    game = _game_among(classroom, [student, to], game_id)
    if to is None:
        messages.error(request, _("Choose the classmate who really played this game."))
        return redirect("gameplay:student_game", classroom.pk, student.pk, game.pk)
    with refusals_shown(request):
        crediting.move_game(game, student, to)
        moved = _("This game has moved from %(student)s to %(to)s.")
        messages.success(request, moved % {"student": student, "to": to})
        return redirect("gameplay:student_game", classroom.pk, to.pk, game.pk)
    return redirect("gameplay:student_game", classroom.pk, student.pk, game.pk)


@class_teacher_required
@require_POST
def leave_game_out(
    request: SignedInRequest, classroom: Classroom, student_id: int, game_id: int
) -> HttpResponse:
    student, game = _game_of(classroom, student_id, game_id)
    crediting.leave_out(game, student)
    return redirect("gameplay:student_game", classroom.pk, student.pk, game.pk)


@class_teacher_required
@require_POST
def put_game_back(
    request: SignedInRequest, classroom: Classroom, student_id: int, game_id: int
) -> HttpResponse:
    student, game = _game_of(classroom, student_id, game_id)
    crediting.put_back(game, student)
    messages.success(request, _("This game counts in the figures again."))
    return redirect("gameplay:student_game", classroom.pk, student.pk, game.pk)


def _game_of(classroom: Classroom, student_id: int, game_id: int) -> tuple[User, Game]:
    student = student_in(classroom, student_id)
    return student, _game_among(classroom, [student], game_id)


def _game_among(classroom: Classroom, players: list[User | None], game_id: int) -> Game:
    theirs = classroom.games.filter(seats__player__in=players).distinct()
    return get_object_or_404(theirs, pk=game_id)
