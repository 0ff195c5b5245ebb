"""How long leavers are kept, and the notice that comes before they are erased."""

from datetime import timedelta
from math import ceil

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext, gettext_noop

from classroom.leavers import notices_for
from classroom.models import Classroom, Ending, Place, School, User
from classroom.school_log import log
from plumbing import mail

NOTICE = timedelta(days=30)


def period_of(months: int) -> timedelta:
    return timedelta(days=ceil(months * 365.25 / 12))


@transaction.atomic
def keep_leavers_for(months: int | None, by: User) -> None:
    """Set how many months leavers are kept.

    None keeps them for good. Every notice of erasing is withdrawn, and is given again when it is
    due under the new rule.
    """
    school = School.held()
    if school.months_to_keep_leavers == months:
        return
    school.months_to_keep_leavers = months
    school.save(update_fields=["months_to_keep_leavers"])
    Place.objects.exclude(erase_at=None).update(erase_at=None)
    if months:
        log(
            by,
            gettext_noop("Set the months for which leavers are kept to %(count)s."),
            count=months,
        )
    else:
        log(by, gettext_noop("Chose never to erase leavers."))


@transaction.atomic
def set_kept(classroom: Classroom, is_kept: bool, by: User) -> None:
    """Keep a class's leavers from being erased, or stop keeping them.

    Leavers who are no longer kept get a full period of notice again.
    """
    leavers = classroom.places.filter(ending=Ending.LEFT_SCHOOL).exclude(is_kept=is_kept)
    if not leavers.update(is_kept=is_kept, erase_at=None):
        return
    if is_kept:
        log(by, gettext_noop("Chose to keep the leavers of %(name)s."), name=classroom.name)
    else:
        log(by, gettext_noop("Stopped keeping the leavers of %(name)s."), name=classroom.name)


def give_notice() -> None:
    """Set the date for erasing leavers whose time is nearly up, and give notice of it.

    Their teachers and the administrators are mailed, if mail is set up. The school's row is held,
    so only one of several servers gives the notice.
    """
    if not Place.objects.filter(ending=Ending.LEFT_SCHOOL).exists():
        return
    with transaction.atomic():
        months = School.held().months_to_keep_leavers
        _withdraw_notice_of_those_in_a_class()
        if not months:
            return
        erase_at = timezone.now() + NOTICE
        unwarned = Place.objects.leavers().filter(erase_at=None, is_kept=False)
        due = unwarned.filter(ended_at__lte=erase_at - period_of(months))
        classes = list(Classroom.objects.filter(pk__in=due.values("classroom")))
        if count := due.update(erase_at=erase_at):
            log(
                None,
                gettext_noop("Gave notice that leavers will be erased: %(count)s."),
                count=count,
            )
    if classes and settings.NODICE_SENDS_MAIL:
        concerned = Q(is_administrator=True) | Q(classes_taught__in=classes)
        for teacher in User.objects.filter(concerned, is_active=True).exclude(email="").distinct():
            _mail_notice(teacher)


def _withdraw_notice_of_those_in_a_class() -> None:
    """Withdraw the notice of erasing from leavers who are still in some class, such as a club.

    When that class ends they are leavers again, and get a new notice.
    """
    warned = Place.objects.exclude(erase_at=None)
    warned.exclude(pk__in=Place.objects.leavers()).update(erase_at=None)


def _mail_notice(teacher: User) -> None:
    with translation.override(teacher.language or None):
        notices = notices_for(teacher)
        body = render_to_string("account/email/leavers_message.txt", {"notices": notices})
        subject = gettext("No Dice! will soon erase children who have left")
        mail.send(EmailMessage(subject, body, to=[teacher.email]))
