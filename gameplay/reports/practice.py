"""Who already has a practice to do, so that one button never assigns it twice."""

from classroom.models import Classroom, User
from gameplay.models import Assignment

from .standing import standings


def practice_to_do(
    classroom: Classroom, skill: str, students: list[User]
) -> dict[User, Assignment]:
    """For each of these students who has practice of this skill to finish, the newest such."""
    practice = list(classroom.assignments.open().filter(skill=skill).order_by("pk"))
    found = standings(practice, [student.pk for student in students])
    return {
        student: assignment
        for student in students
        for assignment in practice
        if (standing := found[assignment.pk].get(student.pk)) and not standing.finished
    }
