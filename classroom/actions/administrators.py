"""Giving and taking the administrator's right. A school that has one always keeps one."""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from classroom.models import Invitation, School, User
from classroom.models.invitations import new_expiry
from classroom.school_log import log
from plumbing.refusals import Refusal


def administrators() -> QuerySet[User]:
    return User.objects.filter(is_administrator=True).order_by("pk")


@transaction.atomic
def set_up_link() -> Invitation | None:
    """Return the link that makes the first administrator, or None if there is one already.

    Every server and every restart gets the same link, with its time renewed. A link that has run
    out is replaced.
    """
    School.held()
    if administrators().exists():
        return None
    links = Invitation.objects.filter(makes_administrator=True)
    if not links.open().update(expires_at=new_expiry()):
        links.delete()
        Invitation.objects.create(makes_administrator=True)
    return links.get()


@transaction.atomic
def accept_set_up_link(link: Invitation, teacher: User) -> bool:
    """Make the teacher the administrator. Return False if someone else used the link first."""
    School.held()
    if not Invitation.objects.filter(pk=link.pk).exists():
        return False
    make_administrator(teacher, by=None)
    teacher.was_invited = True
    teacher.save(update_fields=["was_invited"])
    return True


@transaction.atomic
def make_administrator(teacher: User, by: User | None) -> None:
    School.held()
    teacher.refresh_from_db()
    if not teacher.is_active:
        raise Refusal(gettext_noop("That account is switched off. Switch it on first."))
    if teacher.is_demo_teacher:
        raise Refusal(gettext_noop("A student or the demo teacher can’t be the administrator."))
    # An account that a learning platform made has no address. It would be shut out, because a
    # launch never signs an administrator in.
    if not (teacher.email or EmailAddress.objects.filter(user=teacher).exists()):
        raise Refusal(gettext_noop("That account needs an email address and a password first."))
    if not teacher.is_administrator:
        teacher.is_administrator = True
        teacher.save(update_fields=["is_administrator"])
        log(by, gettext_noop("Made %(teacher)s an administrator."), teacher)
    Invitation.objects.filter(makes_administrator=True).delete()


@transaction.atomic
def remove_administrator(teacher: User, by: User | None) -> None:
    School.held()  # Hold the school, so that two administrators can't remove each other at once.
    teacher.refresh_from_db()
    if not teacher.is_administrator:
        return
    if not administrators().exclude(pk=teacher.pk).exists():
        raise Refusal(
            gettext_noop("The school needs an administrator. Make someone else one first.")
        )
    teacher.is_administrator = False
    teacher.save(update_fields=["is_administrator"])
    log(by, gettext_noop("Took the administrator’s right from %(teacher)s."), teacher)
