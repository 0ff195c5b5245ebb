"""Joining a class by its code, and the teacher's answer."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom import history
from classroom.access import SignedInRequest, class_teacher_required, student_required
from classroom.actions import joining
from classroom.actions.sign_in import sign_in_student
from classroom.ended_sign_ins import ASKED_TO_JOIN
from classroom.forms.sign_in import JoinForm
from classroom.models import Classroom
from classroom.news import class_news
from classroom.views.cards import back_to_students
from classroom.views.sign_in import class_code_required
from plumbing.form_pages import posted
from plumbing.htmx import go_to, is_htmx
from plumbing.news import no_news
from plumbing.telling import refusals_shown

# The session key that lets only the browser that made an account see its new card.
JUST_JOINED = "just_joined"


@class_code_required
def join(request: Any, classroom: Classroom) -> HttpResponse:
    if not classroom.joining_open:
        return redirect("classroom:class_link", classroom.code)
    student = request.user if request.user.is_authenticated and request.user.is_student else None
    if student and classroom.places.not_left().filter(student=student).exists():
        student = None  # This must be the next child, on a device that was left signed in.
    as_student = student and "as_me" in request.POST
    form = JoinForm(None if as_student else posted(request))
    with refusals_shown(request):
        if student and as_student:
            joining.join_as(classroom, student)
            return redirect("classroom:waiting", classroom.pk)
        if form.is_valid():
            sign_in_student(request, joining.join_as_new(classroom, **form.cleaned_data))
            request.session[JUST_JOINED] = classroom.pk
            request.session[ASKED_TO_JOIN] = classroom.name
            return redirect("classroom:waiting", classroom.pk)
    context = {"classroom": classroom, "form": form, "student": student}
    return render(request, "classroom/join.html", context)


@student_required
def waiting(request: SignedInRequest, class_id: int) -> HttpResponse:
    asked = request.user.places.not_left().filter(classroom__pk=class_id)
    place = asked.select_related("classroom").first()
    context = {"place": place, "show_card": request.session.get(JUST_JOINED) == class_id}
    if place is None and history.why_gone(request.user, class_id):
        return go_to(request, "/")  # Home says why.
    if is_htmx(request):
        if place and not (place.started_at or place.ended_at):
            return no_news(request, [class_news(class_id)])
        return render(request, "classroom/_waiting.html", context)
    if place is None:
        raise Http404
    return render(request, "classroom/waiting.html", context)


@student_required
@require_POST
def card_noted(request: HttpRequest) -> HttpResponse:
    request.session.pop(JUST_JOINED, None)
    return redirect("/")


@class_teacher_required
@require_POST
def set_joining(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    joining.set_joining(classroom, request.POST.get("joining") == "open")
    return back_to_students(request, classroom)


@class_teacher_required
@require_POST
def answer_joining(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    """Approve or decline the requests to join that the form names.

    It names each child, so that "all" never includes one whom the teacher has not seen.
    """
    named = set(request.POST.getlist("student"))
    queue = classroom.places.waiting()
    chosen = queue.filter(pk__in=[each.pk for each in queue if str(each.student_id) in named])
    with refusals_shown(request):
        match request.POST.get("answer"):
            case "approve":
                joined, waiting = joining.approve(classroom, chosen, request.user)
                if joined or not waiting:
                    news = ngettext(
                        "%(count)d student joined.", "%(count)d students joined.", joined
                    )
                    messages.success(request, news % {"count": joined})
                if waiting:
                    news = ngettext(
                        "%(count)d child will join when their own teacher agrees.",
                        "%(count)d children will join when their own teachers agree.",
                        waiting,
                    )
                    messages.info(request, news % {"count": waiting})
            case "decline":
                count = joining.decline(classroom, chosen)
                news = ngettext(
                    "%(count)d request declined.", "%(count)d requests declined.", count
                )
                messages.success(request, news % {"count": count})
            case _:
                raise Http404
    return back_to_students(request, classroom)
