"""Merging two accounts of one child, where a platform knows one of them or both."""

import pytest

from gameplay.actions.merging import merge_students
from lms.models import Person
from plumbing.refusals import Refusal


def test_the_other_accounts_link_opens_the_kept_account(platform, classroom, ada, omar):
    person = Person.objects.create(platform=platform, sub="7", user=omar)
    merge_students(classroom, ada, omar)
    person.refresh_from_db()
    assert person.user == ada


def test_two_people_of_one_platform_are_not_merged(platform, classroom, ada, omar):
    for student in ada, omar:
        Person.objects.create(platform=platform, sub=student.username, user=student)
    with pytest.raises(Refusal, match="two different people"):
        merge_students(classroom, ada, omar)
    assert classroom.students().count() == 2
