"""A child's page for a check, and the requests that its script makes."""

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom.access import SignedInRequest
from gameplay.actions.sitting import Question, go_on, seconds_for
from gameplay.engine.checks import PRACTICE_QUESTIONS, QUESTIONS, paper_named
from gameplay.forms.checks import ReplyForm
from gameplay.models import Game, Sitting
from gameplay.player.stars import earned_at
from gameplay.views.access import player_required
from plumbing.refusals import Refusal


@require_safe
@player_required
def sit_check(request: SignedInRequest, game: Game) -> HttpResponse:
    """Show the page on which the check is sat, or the result once the sitting has its mark.

    The first holds no question: its script fetches them one at a time.
    """
    _must_be_a_check(game)
    sitting = Sitting.objects.filter(seat__game=game).first()
    context = {"game": game, "questions": QUESTIONS}
    if sitting and sitting.mark is not None:
        context |= {
            "mark": sitting.mark,
            "on_paper": sitting.on_paper,
            "missed": sitting.missed,
            "notes": sitting.conditions,
            "felt": {"earned": [earned_at(sitting.seat)]},
        }
        return render(request, "gameplay/checks/result.html", context)
    context |= {
        "has_begun": bool(sitting and sitting.handed_out),
        "seconds": seconds_for(request.user, game),
        "rest_ms": round(paper_named(game.skill).seconds_between * 1000),
    }
    return render(request, "gameplay/checks/sit.html", context)


@require_POST
@player_required
def check_step(request: SignedInRequest, game: Game) -> HttpResponse:
    _must_be_a_check(game)
    form = ReplyForm(request.POST)
    if "place" in request.POST and not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=400)
    reply = form.reply if form.is_valid() else None
    try:
        question = go_on(game, request.user, reply, wants_next="next" in request.POST)
    except Refusal:
        raise Http404 from None
    return JsonResponse({"status": game.status, "question": question and _for_the_page(question)})


def _must_be_a_check(game: Game) -> None:
    if not game.format.gives_a_mark:
        raise Http404


def _for_the_page(question: Question) -> dict[str, object]:
    number = question.place + 1 - PRACTICE_QUESTIONS
    if number > 0:
        heading = _("Question %(number)s of %(count)s") % {"number": number, "count": QUESTIONS}
    else:
        practice = {"number": question.place + 1, "count": PRACTICE_QUESTIONS}
        heading = _("Practice %(number)s of %(count)s") % practice
    return {
        "place": question.place,
        "text": question.text,
        "seconds": question.seconds,
        "heading": heading,
        "endsPractice": number == 1,
    }
