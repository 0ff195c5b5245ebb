"""A teacher's account, co-teachers and invitations, and archiving a class."""

from django.conf import settings
from django.contrib import messages
from django.core.mail import EmailMessage
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST

from classroom import sign_up
from classroom.access import SignedInRequest, class_teacher_required, teacher_required
from classroom.actions import classes, teachers
from classroom.forms.teachers import InvitationForm, TeacherNameForm
from classroom.languages import writing_in
from classroom.models import Classroom, Invitation, User
from classroom.second_classes import moved_to_classes_of
from plumbing import mail
from plumbing.form_pages import posted
from plumbing.links import absolute_url
from plumbing.refusals import Refusal
from plumbing.telling import refusals_shown


@teacher_required
def account(request: SignedInRequest) -> HttpResponse:
    form = TeacherNameForm(
        posted(request),
        initial={"display_name": request.user.display_name},
    )
    if form.is_valid():
        teachers.rename_teacher(request.user, form.cleaned_data["display_name"])
        messages.success(request, _("Your name is saved."))
        return redirect("classroom:account")
    return render(request, "account/overview.html", {"form": form})


@class_teacher_required
@require_POST
def invite(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    form = InvitationForm(request.POST)
    with refusals_shown(request):
        if not form.is_valid():
            raise Refusal(gettext_noop("That is not an email address, so nobody was invited."))
        made = teachers.invite_to_class(classroom, request.user, form.cleaned_data["email"])
        send_invitation(request, made)
    return _to_settings(classroom)


def send_invitation(request: HttpRequest, made: Invitation) -> None:
    if settings.NODICE_SENDS_MAIL and mail.send(_invitation_email(request, made)):
        messages.success(request, _("The invitation is on its way."))
    else:
        messages.success(request, _("No email was sent. Copy the link below and pass it on."))


def _invitation_email(request: HttpRequest, made: Invitation) -> EmailMessage:
    context = {"invitation": made, "link": absolute_url(request, made.get_absolute_url())}
    invited = User.objects.filter(email__iexact=made.email).first()
    with writing_in(invited.language if invited else ""):
        body = render_to_string("account/email/invitation_message.txt", context)
        return EmailMessage(_("An invitation to teach with No Dice!"), body, to=[made.email])


@class_teacher_required
@require_POST
def withdraw_invitation(
    request: HttpRequest, classroom: Classroom, invitation_id: int
) -> HttpResponse:
    teachers.withdraw_invitation(get_object_or_404(classroom.invitations, pk=invitation_id))
    messages.success(request, _("That link no longer works."))
    return _to_settings(classroom)


def invitation(request: HttpRequest, key: str) -> HttpResponse:
    user = request.user
    if user.is_authenticated and user.is_student:
        raise Http404
    held = Invitation.objects.open().filter(key=key, makes_administrator=False).first()
    if held is None:
        return render(request, "account/invitation.html", status=404)
    if not user.is_authenticated:
        request.session[sign_up.INVITATION_KEY] = key
    elif held.classroom is None:
        return redirect("/")
    elif held.classroom.teachers.contains(user):
        # Trying the link does not use it up.
        messages.info(request, _("You teach this class already. The link is for your colleague."))
        return _to_settings(held.classroom)
    elif request.method == "POST":
        if not teachers.accept_invitation(held, user):
            return redirect(held)  # Someone else has just used it, and its page now says so.
        return redirect("gameplay:class_home", held.classroom.pk)
    return render(request, "account/invitation.html", {"invitation": held})


@class_teacher_required
@require_POST
def remove_teacher(request: HttpRequest, classroom: Classroom, teacher_id: int) -> HttpResponse:
    teacher = get_object_or_404(classroom.teachers, pk=teacher_id)
    with refusals_shown(request):
        teachers.remove_teacher(classroom, teacher, by_colleague=teacher != request.user)
        if teacher == request.user:
            messages.success(request, _("You no longer teach %(name)s.") % {"name": classroom})
            return redirect("/")
        messages.success(request, _("%(name)s no longer teaches this class.") % {"name": teacher})
        if moved := moved_to_classes_of(teacher, classroom):
            stay = _(
                "Children who moved to a class of %(name)s stay there: %(children)s. "
                "An administrator can move them back."
            )
            children = ", ".join(map(str, moved))
            messages.info(request, stay % {"name": teacher, "children": children})
    return _to_settings(classroom)


@class_teacher_required
@require_POST
def archive(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    classes.archive(classroom)
    messages.success(request, _("The class is archived. Its reports are kept."))
    return _to_settings(classroom)


@class_teacher_required
@require_POST
def unarchive(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    classes.unarchive(classroom)
    messages.success(request, _("The class is open again."))
    return _to_settings(classroom)


def _to_settings(classroom: Classroom) -> HttpResponse:
    return redirect("gameplay:class_settings", classroom.pk)
