"""The dice sets that a teacher can pick, with a preview, and making one."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from classroom.access import SignedInRequest, class_teacher_required
from classroom.models import Classroom
from gameplay.actions import dice_sets as actions
from gameplay.engine.dice import DiceSet
from gameplay.engine.rules import RULE_SETS
from gameplay.engine.trail.stop_dice import STOP_DICE
from gameplay.forms.dice_sets import OwnDiceForm, dice_names
from gameplay.lesson.dice_preview import preview
from gameplay.models import ClassSettings, TeacherDice
from gameplay.views.coaches import fetch_coach
from plumbing.form_pages import form_page, posted
from plumbing.heavy import is_run_again
from plumbing.refusals import Refusal
from plumbing.slow_work import slow_work
from plumbing.telling import refusals_shown_on
from plumbing.throttles import Throttle

# Each new set has to be worked out over all of its rolls.
PREVIEWS_A_MINUTE = 20


@class_teacher_required
@form_page
@slow_work("dice")
def dice_sets(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    teacher, settings = request.user, ClassSettings.of(classroom)
    names = dice_names(teacher, settings.dice)
    faces = request.GET["dice"] if request.GET.get("dice") in names else settings.dice
    dice: DiceSet | None = DiceSet.parse(faces)
    status = 200
    if request.method == "POST" and not _may_preview(request):
        messages.error(request, _("That is a lot of dice to work out. Try again in a minute."))
        form = OwnDiceForm(rules=settings.rules, start_from=DiceSet.parse(faces))
        form.initial, dice, status = request.POST.dict(), None, 429
    else:
        form = OwnDiceForm(posted(request), rules=settings.rules, start_from=DiceSet.parse(faces))
    opened = teacher.dice_sets.filter(dice=faces).first()
    if opened:
        form.initial.setdefault("name", opened.name)
    if form.is_valid() and form.is_to_be_kept and (kept := _keep(request, classroom, form)):
        return kept
    if form.is_bound:
        dice = None if form.errors else form.dice
    own = {own.dice: own.pk for own in teacher.dice_sets.all()}
    folded_away = [it for it in STOP_DICE if it not in (faces, settings.dice, *own)]
    context = {
        "classroom": classroom,
        "tab": "settings",
        "settings": settings,
        "sets": [(it, name, own.get(it)) for it, name in names.items() if it not in folded_away],
        "trail_sets": [(it, names[it]) for it in folded_away],
        "form": form,
        "opened": opened,
        "dice": dice,
        "name": names.get(str(dice)),
        "preview": dice and preview(fetch_coach(request, dice, RULE_SETS[settings.rules])),
    }
    return render(request, "gameplay/lesson/dice_sets.html", context, status=status)


def _may_preview(request: SignedInRequest) -> bool:
    throttle = Throttle(f"dice by {request.user.pk}", PREVIEWS_A_MINUTE, timedelta(minutes=1))
    return is_run_again(request) or throttle.take()


def _keep(request: SignedInRequest, classroom: Classroom, form: OwnDiceForm) -> HttpResponse | None:
    with refusals_shown_on(form):
        old = _set_to_change(request)
        old_faces = old.dice if old else ""
        own = actions.keep_dice(request.user, form.cleaned_data["name"], form.dice, old)
        if old is None:
            news = _("“%(name)s” is kept. Pick it when you assign, or in Settings.")
        elif own.dice == old_faces:
            news = _("“%(name)s” is saved.")
        else:
            news = _(
                "“%(name)s” has its new faces. Sessions and free play that had the old ones keep "
                "them until you pick the set again."
            )
        messages.success(request, news % {"name": own})
        page = reverse("gameplay:dice_sets", args=[classroom.pk])
        return redirect(f"{page}?{urlencode({'dice': own.dice})}")
    return None


def _set_to_change(request: SignedInRequest) -> TeacherDice | None:
    if "change" not in request.POST:
        return None
    for own in request.user.dice_sets.all():
        if str(own.pk) == request.POST["change"]:
            return own
    raise Refusal(gettext_noop("That set has been deleted. You can keep these dice as a new one."))


@class_teacher_required
@require_POST
def delete_dice(request: SignedInRequest, classroom: Classroom, dice_id: int) -> HttpResponse:
    own = get_object_or_404(request.user.dice_sets, pk=dice_id)
    actions.delete_dice(own)
    messages.success(request, _("“%(name)s” is deleted.") % {"name": own})
    return redirect("gameplay:dice_sets", classroom.pk)
