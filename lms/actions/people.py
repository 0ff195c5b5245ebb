"""Linking someone on a platform to an account here. A matching name alone never links them."""

import secrets

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from classroom.actions.cards import sign_out_everywhere
from classroom.actions.holding import hold_class, hold_students
from classroom.actions.second_classes import ask_home
from classroom.actions.students import add_student, check_room, enrol
from classroom.models import Classroom, User
from classroom.rosters.text import words
from lms.models import Person, Platform
from plumbing.refusals import Refusal


def link(person: Person, user: User) -> None:
    try:
        with transaction.atomic():
            was_free = Person.objects.filter(pk=person.pk, user=None).update(user=user)
    except IntegrityError:
        raise Refusal(
            gettext_noop("%(name)s is linked to someone else in %(platform)s already."),
            name=user,
            platform=person.platform,
        ) from None
    if not was_free:
        raise Refusal(gettext_noop("%(name)s has been linked already."), name=person)
    person.user = user


@transaction.atomic
def unlink(person: Person) -> None:
    """Undo a link, and sign the account out, as the wrong child may be using it now."""
    sign_out_everywhere(User.objects.filter(pk=person.user_id or 0))
    person.user, person.seen_at = None, timezone.now()  # Kept while its marks are taken back.
    person.save(update_fields=["user", "seen_at"])


def unlinked(students: QuerySet[User], platform: Platform) -> QuerySet[User]:
    return students.exclude(platform_people__platform=platform)


def may_have_a_card(person: Person, classroom: Classroom) -> bool:
    namesakes = User.objects.filter(
        role=User.Role.STUDENT, first_name__iexact=person.given, last_name__iexact=person.family
    )
    return any(
        unlinked(some, person.platform).exists() for some in (classroom.students(), namesakes)
    )


def needs_the_teacher(person: Person, classroom: Classroom) -> bool:
    """Say whether a child who claims to have no card may be in the class already."""
    free = unlinked(classroom.students(), person.platform)
    given = set(words(person.given))
    return not given or any(given & set(words(student.first_name)) for student in free)


@transaction.atomic
def make_student_for(person: Person, classroom: Classroom) -> None:
    hold_class(classroom.pk)
    check_room(classroom, 1)
    link(person, add_student(classroom, person.given or gettext("Student"), person.family))


@transaction.atomic
def make_teacher_for(person: Person) -> None:
    """Make and link a teacher's account, which only a launch can sign in to.

    It needs no invitation, because an administrator registered the platform.
    """
    teacher = User.objects.create_user(
        secrets.token_hex(16),
        role=User.Role.TEACHER,
        display_name=person.name or gettext("Teacher"),
    )
    link(person, teacher)


@transaction.atomic
def admit_student(classroom: Classroom, student: User) -> None:
    """Put the child in the class, unless they have been in it and were moved or removed.

    Unless one of the child's own teachers teaches it, the child waits for their home to agree.
    """
    if classroom.students().filter(pk=student.pk).exists():
        return
    hold_students([student], classroom)
    if classroom.places.filter(student=student, ended_at__isnull=False).exists():
        raise Refusal(
            gettext_noop("You are not in %(name)s now. Ask your teacher."), name=classroom
        )
    own_teachers = classroom.teachers.filter(classes_taught=student.home_class_id or 0)
    if student.home_class == classroom or own_teachers.exists():
        enrol(classroom, student)
    else:
        ask_home(classroom, student)
