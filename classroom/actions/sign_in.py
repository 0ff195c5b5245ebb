from django.contrib.auth import login, logout
from django.db import transaction
from django.http import HttpRequest

from classroom.models import User


# One transaction waits for the disk once, which matters when a whole class signs in.
@transaction.atomic
def sign_in_student(request: HttpRequest, student: User) -> None:
    if request.user.is_authenticated and request.user.pk != student.pk:
        logout(request)
    login(request, student)
