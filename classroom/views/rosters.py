"""Adding students to a class from a list."""

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache

from classroom.access import SignedInRequest, class_teacher_required
from classroom.actions.imports import Choices, Imported, class_version, import_students
from classroom.comparison import Comparison, Replies
from classroom.matching import compare
from classroom.models import Classroom, User
from classroom.rosters import Entry, Sheet
from plumbing.form_pages import form_page
from plumbing.slow_work import slow_work

from .previewing import ImportTarget, first_preview, take_list


class OneClass(ImportTarget):
    form_template = "classroom/add_students.html"

    def __init__(self, classroom: Classroom, teacher: User) -> None:
        self.teacher = teacher
        self.classroom = classroom
        self.purpose = f"class {classroom.pk}"
        self.address = reverse("classroom:add_students", args=[classroom.pk])
        self.way_out = reverse("classroom:students", args=[classroom.pk])
        base = "classroom/students_base.html"
        self.context = {"classroom": classroom, "tab": "students", "base": base}

    def compare(self, entries: list[Entry], replies: Replies) -> list[Comparison]:
        return [compare(self.classroom, entries, replies, self.teacher)]

    def version(self) -> str:
        return class_version(self.classroom)

    def save(self, entries: list[Entry], choices: Choices, version: str) -> Imported:
        return import_students(self.classroom, entries, choices, version, self.teacher)


@never_cache
@class_teacher_required
@form_page
@slow_work("rosters", "POST")
def add_students(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    return take_list(request, OneClass(classroom, request.user))


def preview_sheet(
    request: SignedInRequest, classroom: Classroom, sheet: Sheet, file: bytes = b""
) -> HttpResponse:
    """Show the preview of a list from a learning platform. Its form posts to `add_students`."""
    return first_preview(request, OneClass(classroom, request.user), sheet, file)
