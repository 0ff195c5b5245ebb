"""The pages on which a child's home class answers for the child's other classes."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from classroom import devices
from classroom.access import SignedInRequest, teacher_required
from classroom.actions import second_classes
from classroom.models import Classroom, User
from classroom.school_log import log
from plumbing.ids import read_id
from plumbing.telling import refusals_shown


@teacher_required
@require_POST
def answer_other_class(request: SignedInRequest, student_id: int) -> HttpResponse:
    teacher = request.user
    student = get_object_or_404(User, role=User.Role.STUDENT, pk=student_id)
    answer = request.POST.get("answer")
    if not teacher.looks_after(student) or answer not in ("agree", "move", "end"):
        raise Http404
    back = redirect(devices.asking_page(request) or "/")
    theirs = Classroom.objects.filter(pk__in=student.places.not_left().values("classroom"))
    other = theirs.filter(pk=read_id(request.POST.get("other_class", "")) or 0).first()
    if other is None or other == student.home_class:
        messages.warning(request, _("That has been answered already, so nothing was changed."))
        return back
    home = student.home_class
    with refusals_shown(request):
        if answer == "end":
            second_classes.take_out(other, student)
            news = _("%(name)s is not in %(other)s now.")
        elif answer == "move":
            second_classes.agree(other, student, as_home=True)
            news = _("%(name)s has moved to %(other)s.")
            back = redirect("classroom:students", (home or other).pk)
        else:
            second_classes.agree(other, student)
            news = _("%(name)s is now in %(other)s too.")
        messages.success(request, news % {"name": student, "other": other})
        if teacher.is_administrator and not (home and home.teachers.contains(teacher)):
            log(teacher, gettext_noop("Decided on a child’s place in %(name)s."), name=other.name)
    return back
