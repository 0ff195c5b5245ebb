"""Where a teacher chooses what a new link opens (Deep Linking).

The page stays in the platform's frame, which may have no cookies. So the launch's ticket stands in
for a sign-in.
"""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from classroom.ended_sign_ins import for_a_newcomer
from classroom.models import Classroom, User
from classroom.news import announce
from gameplay.actions.assignments import assign
from lms.actions.links import TRAIL, admit_teacher, work_named
from lms.forms.work import NEW, ChoiceForm, name_of
from lms.models import Launch, Marking
from lms.protocol import deep_links
from plumbing.links import absolute_url
from plumbing.refusals import Refusal
from plumbing.telling import refusals_shown_on

from .framing import framed, refused
from .launching import with_ticket


@for_a_newcomer
@csrf_exempt
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    if "ticket" not in request.POST:
        return refused(request)
    launch = with_ticket(request).filter(as_teacher=True).first()
    try:
        if not (launch and launch.deep_linking and launch.person and launch.course):
            raise Refusal(gettext_noop("It has been used already, or is too old."))
        teacher, classroom = launch.person.user, launch.course.classroom
        if not (teacher and classroom):
            return framed(request, [launch.platform], "lms/set_up_first.html", {"launch": launch})
        if not (teacher.is_teacher and teacher.is_active):
            raise Refusal(gettext_noop("Only a teacher of the course can add a link."))
        admit_teacher(classroom, teacher)
        if classroom.archived_at:
            raise Refusal(
                gettext_noop(
                    "This course’s class is archived. To use another, open that class in No Dice! "
                    "and disconnect the course."
                )
            )
    except Refusal as refusal:
        return refused(request, refusal)
    with timezone.override(classroom.zone):
        return _choose(request, launch, teacher, classroom)


def _choose(
    request: HttpRequest, launch: Launch, teacher: User, classroom: Classroom
) -> HttpResponse:
    form = ChoiceForm(request.POST if "work" in request.POST else None, classroom, teacher)
    if form.is_valid():
        with refusals_shown_on(form):
            context = {"launch": launch, "answer": _answer(request, launch, form)}
            return framed(request, [launch.platform], "lms/chosen.html", context)
    context = {"launch": launch, "classroom": classroom, "form": form}
    return framed(request, [launch.platform], "lms/choose.html", context)


def _answer(request: HttpRequest, launch: Launch, form: ChoiceForm) -> str:
    choice, marking = form.cleaned_data["work"], form.cleaned_data["marking"]
    if choice == NEW:
        choice = str(assign(form.new_assignment).pk)
        announce(form.classroom.pk)
    title = (
        _("The Trail") if choice == TRAIL else name_of(form.classroom.assignments.get(pk=choice))
    )
    return deep_links.answer(
        launch,
        absolute_url(request, reverse("lms:launch")),
        title,
        work_named(choice, marking),
        is_marked=choice != TRAIL and marking != Marking.NONE,
    )
