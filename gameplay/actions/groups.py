"""Saving a class's groups."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext_noop

from classroom.actions.holding import held_class
from classroom.models import User
from gameplay.models import Group
from plumbing.refusals import Refusal

from .assignments import choose_students, refuse_if_archived

MOST_GROUPS = 30


@transaction.atomic
def save_group(group: Group, students: Collection[User]) -> Group:
    """Save a group, and give its open and coming sessions to its new members.

    A child who is taken out of the group keeps any game that they have started.
    """
    classroom = held_class(group.classroom_id)
    refuse_if_archived(classroom)
    others = classroom.groups.exclude(pk=group.pk)
    if group.name.casefold() in {other.name.casefold() for other in others}:
        raise Refusal(gettext_noop("There is a group called “%(name)s” already."), name=group.name)
    if len(others) >= MOST_GROUPS:
        raise Refusal(
            gettext_noop("A class can have %(most)s groups. Delete one first."), most=MOST_GROUPS
        )
    group.save()
    group.members.set(students)
    choose_students([each for each in group.assignments.all() if not each.is_closed], students)
    return group
