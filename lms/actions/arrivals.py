"""Recording a launch, and what it tells us of its course, its link and its person."""

from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from classroom.access import classes_of
from classroom.actions.students import remove_student
from classroom.rosters.text import key
from lms.actions.links import follow_platform
from lms.actions.people import unlink
from lms.models import LAUNCH_LASTS, Course, Launch, Link, OwnKey, Person, Platform
from lms.protocol.launches import Message
from lms.protocol.own_keys import PUBLISHED_AFTER_RETIRING
from lms.protocol.reading import Member
from plumbing.locks import held
from plumbing.refusals import Refusal

UNLINKED_KEPT_FOR = timedelta(days=30)


@transaction.atomic
def record(message: Message) -> Launch:
    """Store a verified launch with its course, link and person, or raise a `Refusal`.

    A child's name is not stored until their teacher has given the course a class.
    """
    member, platform = message.member, message.platform
    try:
        with transaction.atomic():
            launch = Launch.objects.create(
                nonce=message.nonce,
                platform=platform,
                as_teacher=member.is_teacher,
                deep_linking=message.deep_linking,
            )
    except IntegrityError:
        raise Refusal(gettext_noop("It has been used already.")) from None
    if message.deep_linking and not member.is_teacher:
        raise Refusal(gettext_noop("Only a teacher of the course can add a link."))
    if member.is_test_user:
        raise Refusal(
            gettext_noop(
                "A test student, such as Student View, gets no account here. Leave that view, and "
                "open the link as yourself."
            )
        )
    if not (member.is_teacher or member.is_learner):
        raise Refusal(gettext_noop("You are neither a student nor a teacher of this course."))
    if platform.refused:
        Platform.objects.filter(pk=platform.pk).update(refused={})
    launch.course = _course(message)
    if launch.course:
        launch.person = know(platform, member)
        if member.is_learner:
            launch.person.learns_in.add(launch.course)
        elif platform.is_moodle:
            _stop_taking_for_a_child(launch.person, launch.course)
        if message.resource_id:
            launch.link = _link(launch.course, message)
        launch.save()
    return launch


def _stop_taking_for_a_child(person: Person, course: Course) -> None:
    """Undo what Moodle's class list made of an instructor.

    That list calls non-editing teachers learners, and only their launch says otherwise. A child's
    account in their name, which nobody has signed in to, is unlinked and leaves its classes. A
    teacher can still restore it.
    """
    child = person.user
    if child and child.is_student:
        if child.last_login or key(child.get_full_name()) != key(person.name):
            return
        for classroom in classes_of(child):
            remove_student(classroom, child)
        unlink(person)
    person.learns_in.remove(course)


def know(platform: Platform, member: Member) -> Person:
    """Find or make the record of someone on a platform, with their latest name."""
    name = {"given": member.given, "family": member.family} if member.given else {}
    latest = {"seen_at": timezone.now(), **name}
    return Person.objects.update_or_create(platform=platform, sub=member.sub, defaults=latest)[0]


def _course(message: Message) -> Course | None:
    which: dict[str, Any] = {"platform": message.platform, "context_id": message.context_id}
    set_up = Course.objects.filter(classroom__isnull=False, **which)
    if not message.member.is_teacher and not set_up.exists():
        return None
    said = {"title": message.context_title, "members_url": message.members_url}
    latest = {name: value for name, value in said.items() if value}
    return Course.objects.update_or_create(defaults=latest, **which)[0]


def _link(course: Course, message: Message) -> Link:
    said = {"title": message.resource_title, "line_item": message.line_item}
    link, _is_new = held(Link.objects.all()).get_or_create(
        course=course, resource_id=message.resource_id
    )
    if message.line_item not in ("", link.line_item):
        link.marks.all().delete()  # They went to another column, so all are worked out afresh.
        link.marked_from = ""
    for name, value in said.items():
        setattr(link, name, value or getattr(link, name))
    if message.work != link.asked_for:
        link.asked_for = message.work
        follow_platform(link)
    link.save()
    return link


def clear_old_launches() -> None:
    """Delete old launches and keys, and the names of people who never got an account here."""
    now = timezone.now()
    Launch.objects.filter(created_at__lt=now - LAUNCH_LASTS).delete()
    in_no_course = Q(learns_in=None, seen_at__lt=now - LAUNCH_LASTS)
    Person.objects.filter(in_no_course | Q(seen_at__lt=now - UNLINKED_KEPT_FOR), user=None).delete()
    OwnKey.objects.filter(retired_at__lt=now - PUBLISHED_AFTER_RETIRING).delete()
