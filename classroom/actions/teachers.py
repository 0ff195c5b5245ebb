"""Teachers' own accounts, and who teaches a class."""

from datetime import timedelta

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.actions.holding import hold_students
from classroom.actions.second_classes import take_back_from
from classroom.codes import new_code
from classroom.models import Classroom, Invitation, TeacherRemoval, User
from plumbing.refusals import Refusal
from plumbing.throttles import Throttle

INVITATIONS_A_DAY = 30


def rename_teacher(teacher: User, name: str) -> None:
    teacher.display_name = name
    teacher.save(update_fields=["display_name"])


def give_new_password(teacher: User) -> str:
    password = "-".join(new_code(4) for _part in range(4)).lower()
    teacher.set_password(password)
    teacher.save(update_fields=["password"])
    _lift_lock(teacher)
    return password


def _lift_lock(teacher: User) -> None:
    """Forget the teacher's wrong passwords, as whoever needs a new one has often tried too many."""
    # allauth also forgets the failures from the request's IP address, so give it an unused one.
    from_nowhere = HttpRequest()
    from_nowhere.META["REMOTE_ADDR"] = "::"
    others = EmailAddress.objects.filter(user=teacher).values_list("email", flat=True)
    for email in {teacher.email, *others}:
        get_adapter()._delete_login_attempts_cached_email(from_nowhere, email=email)


def invite_to_site() -> Invitation:
    return Invitation.objects.create()


@transaction.atomic
def invite_to_class(classroom: Classroom, teacher: User, email: str) -> Invitation:
    """Invite a colleague to teach the class. It replaces any earlier invitation of that address."""
    throttle = Throttle(f"invitations by {teacher.pk}", INVITATIONS_A_DAY, timedelta(days=1))
    if not throttle.take():
        raise Refusal(
            gettext_noop("You can make %(limit)d invitations a day."), limit=throttle.limit
        )
    Invitation.objects.filter(expires_at__lte=timezone.now()).delete()
    classroom.invitations.filter(email__iexact=email).delete()
    return classroom.invitations.create(email=email, invited_by=teacher)


def withdraw_invitation(invitation: Invitation) -> None:
    invitation.delete()


@transaction.atomic
def accept_invitation(invitation: Invitation, teacher: User) -> bool:
    """Use the invitation up, and give the teacher its class. Return False if it was used first."""
    # Of two people who hold one link, only one can delete it.
    was_unused, _kinds = Invitation.objects.filter(pk=invitation.pk).delete()
    if not was_unused:
        return False
    if invitation.classroom:
        invitation.classroom.teachers.add(teacher)
    # Someone who signed themselves up could otherwise invite a second account of their own.
    sender = invitation.invited_by
    if sender is None or sender.is_administrator or sender.was_invited:
        teacher.was_invited = True
        teacher.save(update_fields=["was_invited"])
    return True


@transaction.atomic
def remove_teacher(classroom: Classroom, teacher: User, by_colleague: bool = False) -> None:
    # Hold the class, so that two teachers can't remove each other at once.
    hold_students(classroom.home_students.all(), classroom)
    if not classroom.teachers.filter(is_active=True).exclude(pk=teacher.pk).exists():
        raise Refusal(gettext_noop("A class needs a teacher. Invite someone else first."))
    classroom.teachers.remove(teacher)
    if not teacher.is_administrator:
        take_back_from(teacher, classroom)
    TeacherRemoval.objects.filter(classroom=classroom, teacher=teacher).delete()
    if by_colleague:
        TeacherRemoval.objects.create(classroom=classroom, teacher=teacher)
    # End the class's invitations. The teacher has seen them, and could get back in with one.
    classroom.invitations.all().delete()
