"""Noting when a child leaves a game's table for another page, and when they come back."""

from django.utils import timezone

from classroom.models import User


def note_page(student: User, is_a_table: bool) -> None:
    """Record whether the child is at a game's table.

    It writes only when that changes, so that most polls write nothing.
    """
    if bool(student.at_a_table) != is_a_table:
        changes = {"at_a_table": is_a_table, "changed_page_at": timezone.now()}
        User.objects.filter(pk=student.pk).update(**changes)
