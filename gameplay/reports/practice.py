"""Who already has a practice to do, so that one button never assigns it twice."""

from classroom.models import Classroom, User
from gameplay.engine.focus import Focus
from gameplay.models import Assignment, Mode

from .standing import standings


def practice_to_do(
    classroom: Classroom, skill: str, students: list[User]
) -> dict[User, Assignment]:
    """Find which students have unfinished practice of this skill, each with their newest."""
    practice = list(classroom.assignments.open().filter(skill=skill).order_by("pk"))
    return _to_do(practice, students)


def similar_practice_to_do(
    classroom: Classroom, focus: Focus, students: list[User]
) -> dict[User, Assignment]:
    """Like `practice_to_do`, but practice of any of the same facts counts too.

    A group's facts change while it practises them, and that must not offer its practice again.
    """
    practice = [
        each
        for each in classroom.assignments.open().filter(mode=Mode.PRACTICE).order_by("pk")
        if each.focus == focus or set(each.focus.facts) & set(focus.facts)
    ]
    return _to_do(practice, students)


def _to_do(practice: list[Assignment], students: list[User]) -> dict[User, Assignment]:
    found = standings(practice, [student.pk for student in students])
    return {
        student: assignment
        for student in students
        for assignment in practice
        if (standing := found[assignment.pk].get(student.pk)) and not standing.finished
    }
