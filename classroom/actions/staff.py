"""What an administrator does to teachers' accounts. Each is logged."""

from collections.abc import Iterable
from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.addresses import owner_of
from classroom.models import Classroom, Invitation, LogEntry, School, User
from classroom.school_log import log
from classroom.sessions import end_sign_ins
from plumbing.refusals import Refusal
from plumbing.throttles import Throttle

from .administrators import remove_administrator
from .teachers import remove_teacher

INVITATIONS_A_DAY = 200
MADE_A_RESET_LINK = gettext_noop("Made a link to reset the password of %(teacher)s.")


def all_teachers() -> QuerySet[User]:
    return User.objects.filter(role=User.Role.TEACHER).order_by("email", "pk")


@transaction.atomic
def invite(email: str, classroom: Classroom | None, by: User) -> Invitation:
    """Make an invitation for a new teacher, which may also give them a class.

    It replaces any earlier invitation of the same address to the same class.
    """
    if owner_of(email):
        raise Refusal(
            gettext_noop("That address has an account. Open it in the list to give it a class.")
        )
    throttle = Throttle(f"school invitations by {by.pk}", INVITATIONS_A_DAY, timedelta(days=1))
    if not throttle.take():
        raise Refusal(
            gettext_noop("You can make %(limit)d invitations a day."), limit=throttle.limit
        )
    Invitation.objects.filter(expires_at__lte=timezone.now()).delete()
    Invitation.objects.filter(email__iexact=email, classroom=classroom).delete()
    if classroom:
        log(by, gettext_noop("Invited a teacher to %(name)s."), name=classroom.name)
    else:
        log(by, gettext_noop("Invited a teacher."))
    return Invitation.objects.create(email=email, classroom=classroom, invited_by=by)


@transaction.atomic
def withdraw_invitation(invitation: Invitation, by: User) -> None:
    invitation.delete()
    log(by, gettext_noop("Withdrew an invitation."))


def make_reset_link(teacher: User, by: User) -> str:
    """Return the path of a link that resets the teacher's password.

    It is the link that "Forgot your password?" would mail. The old password works until the link is
    used.
    """
    _require_switched_on(teacher)
    log(by, MADE_A_RESET_LINK, teacher)
    key = default_token_generator.make_token(teacher)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(teacher), key])


@transaction.atomic
def switch_off(teacher: User, by: User) -> None:
    """Switch off a teacher's account, so that they are signed out and can't sign in.

    Their classes and the children's work carry on.
    """
    if teacher == by:
        raise Refusal(gettext_noop("You can’t switch off your own account."))
    remove_administrator(teacher, by)
    if User.objects.filter(pk=teacher.pk, is_active=True).update(is_active=False):
        # End the invitations and reset links that they have seen, as they could get back in with
        # one.
        seen = Q(invited_by=teacher) | Q(classroom__in=Classroom.objects.taught_by(teacher))
        Invitation.objects.filter(seen).delete()
        made_for = LogEntry.objects.filter(by=teacher, sentence=MADE_A_RESET_LINK).values("teacher")
        held_links = User.objects.filter(Q(pk=teacher.pk) | Q(pk__in=made_for))
        held_links.update(reset_links_ended_at=timezone.now())
        log(by, gettext_noop("Switched off the account of %(teacher)s."), teacher)


@transaction.atomic
def switch_on(teacher: User, by: User) -> None:
    """Let the teacher sign in again. No sign-in or reset link from before works."""
    if User.objects.filter(pk=teacher.pk, is_active=False).update(is_active=True):
        # Django ignores a switched-off account's sign-ins but keeps them, so they would work again.
        end_sign_ins(teacher)
        log(by, gettext_noop("Switched on the account of %(teacher)s."), teacher)


@transaction.atomic
def give_class(classroom: Classroom, teacher: User, by: User) -> None:
    """Add the teacher to the class, beside any teachers that it has."""
    School.held()
    _require_switched_on(teacher)
    if not classroom.teachers.contains(teacher):
        classroom.teachers.add(teacher)
        log(by, gettext_noop("Gave %(name)s to %(teacher)s."), teacher, name=classroom.name)


@transaction.atomic
def hand_over(classes: Iterable[Classroom], teacher: User, heir: User, by: User) -> None:
    for classroom in classes:
        give_class(classroom, heir, by)
        remove_teacher(classroom, teacher, by_colleague=teacher != by)
        log(by, gettext_noop("Took %(name)s from %(teacher)s."), teacher, name=classroom.name)


def _require_switched_on(teacher: User) -> None:
    if not User.objects.filter(pk=teacher.pk, is_active=True).exists():
        raise Refusal(gettext_noop("That account is switched off. Switch it on first."))
