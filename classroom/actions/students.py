"""Adding students to a class."""

import secrets

from classroom.models import Classroom, Enrolment, User


def add_student(classroom: Classroom, given: str, family: str = "", roster_id: str = "") -> User:
    student = User.objects.create_user(
        username=secrets.token_hex(8),
        first_name=given,
        last_name=family,
        display_name=given,
        role=User.Role.STUDENT,
        home_class=classroom,
    )
    Enrolment.objects.create(classroom=classroom, student=student, roster_id=roster_id)
    return student
