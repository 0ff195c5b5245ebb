"""The school's teachers: inviting them, and one page for each account."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.db.models import Prefetch
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.access import SignedInRequest, administrator_required
from classroom.actions import administrators, staff
from classroom.forms.staff import GiveClassForm, HandOverForm, SchoolInvitationForm
from classroom.models import Classroom, Invitation, School, User
from classroom.views.teachers import send_invitation
from plumbing.form_pages import form_page, posted
from plumbing.telling import refusals_shown, refusals_shown_on

# In the administrator's session, from making the link until the page has shown it once.
RESET_LINK = "reset link for %d"


@administrator_required
@form_page
def teachers(request: SignedInRequest, school: School) -> HttpResponse:
    form = SchoolInvitationForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            send_invitation(request, staff.invite(**form.cleaned_data, by=request.user))
            return redirect("classroom:school_teachers")
    current = Classroom.objects.filter(archived_at=None).order_by("name", "pk")
    everyone = staff.all_teachers().prefetch_related(Prefetch("classes_taught", current))
    context = {
        "school": school,
        "tab": "teachers",
        "form": form,
        "teachers": sorted(everyone, key=lambda one: (not one.is_active, str(one).casefold())),
        "invitations": Invitation.objects.open().select_related("classroom").order_by("-pk"),
    }
    return render(request, "school/teachers.html", context)


@administrator_required
@require_POST
def withdraw_invitation(
    request: SignedInRequest, school: School, invitation_id: int
) -> HttpResponse:
    if invitation := Invitation.objects.filter(pk=invitation_id).first():
        staff.withdraw_invitation(invitation, request.user)
        messages.success(request, _("That link no longer works."))
    else:
        messages.info(request, _("That invitation had been used or withdrawn already."))
    return redirect("classroom:school_teachers")


@administrator_required
@form_page
def teacher(request: SignedInRequest, school: School, teacher_id: int) -> HttpResponse:
    """Show one teacher's page, and take its forms that give or hand over classes."""
    teacher = get_object_or_404(staff.all_teachers(), pk=teacher_id)
    is_giving = "give" in request.POST
    giving = GiveClassForm(posted(request) if is_giving else None, teacher=teacher)
    handing = HandOverForm(None if is_giving else posted(request), teacher=teacher)
    if giving.is_valid():
        with refusals_shown_on(giving):
            classroom = giving.cleaned_data["classroom"]
            staff.give_class(classroom, teacher, request.user)
            messages.success(request, _("They now teach %(name)s.") % {"name": classroom})
            return _to_page_of(teacher)
    if handing.is_valid():
        with refusals_shown_on(handing):
            classes, heir = handing.cleaned_data["classes"], handing.cleaned_data["heir"]
            staff.hand_over(classes, teacher, heir, request.user)
            messages.success(request, _("Handed over to %(name)s.") % {"name": heir})
            return _to_page_of(teacher)
    context = {
        "school": school,
        "tab": "teachers",
        "teacher": teacher,
        "has_classes": Classroom.objects.taught_by(teacher).exists(),
        "giving": giving,
        "handing": handing,
        "reset_link": request.session.pop(RESET_LINK % teacher.pk, ""),
        "reset_days": timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days,
    }
    return render(request, "school/teacher.html", context)


@administrator_required
@require_POST
def reset_link(request: SignedInRequest, school: School, teacher_id: int) -> HttpResponse:
    teacher = get_object_or_404(staff.all_teachers(), pk=teacher_id)
    with refusals_shown(request):
        request.session[RESET_LINK % teacher.pk] = staff.make_reset_link(teacher, request.user)
    return _to_page_of(teacher)


@administrator_required
@require_POST
def change_account(request: SignedInRequest, school: School, teacher_id: int) -> HttpResponse:
    teacher = get_object_or_404(staff.all_teachers(), pk=teacher_id)
    changes: dict[str, tuple[Callable[[User, User], None], str]] = {
        "switch_off": (staff.switch_off, _("%(name)s is signed out, and can’t sign in.")),
        "switch_on": (staff.switch_on, _("%(name)s can sign in again.")),
        "make_admin": (administrators.make_administrator, _("%(name)s is an administrator.")),
        "remove_admin": (
            administrators.remove_administrator,
            _("%(name)s is no longer an administrator."),
        ),
    }
    if (chosen := request.POST.get("change")) not in changes:
        raise Http404
    change, news = changes[str(chosen)]
    with refusals_shown(request):
        change(teacher, request.user)
        messages.success(request, news % {"name": teacher})
    gave_up_the_right = teacher == request.user and not teacher.is_administrator
    return redirect("/") if gave_up_the_right else _to_page_of(teacher)


def _to_page_of(teacher: User) -> HttpResponse:
    return redirect("classroom:school_teacher", teacher.pk)
