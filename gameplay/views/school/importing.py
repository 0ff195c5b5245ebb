"""One list for the whole school, through the same preview as a class's."""

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache

from classroom.access import SignedInRequest, administrator_required
from classroom.actions.imports import Choices, Imported
from classroom.comparison import Comparison, Replies
from classroom.models import School, User
from classroom.rosters import Entry
from classroom.school_lists import compare_with_school
from classroom.views.previewing import ImportTarget, take_list
from gameplay.actions.school_import import import_school, school_version
from plumbing.form_pages import form_page
from plumbing.slow_work import slow_work


class WholeSchool(ImportTarget):
    has_classes = True
    purpose = "school"
    form_template = "school/import.html"

    def __init__(self, school: School, administrator: User) -> None:
        self.administrator = administrator
        self.address = reverse("gameplay:school_import")
        self.way_out = reverse("gameplay:school")
        self.context = {"school": school, "tab": "classes", "base": "school/import_base.html"}

    def compare(self, entries: list[Entry], replies: Replies) -> list[Comparison]:
        return compare_with_school(entries, replies)

    def version(self) -> str:
        return school_version()

    def save(self, entries: list[Entry], choices: Choices, version: str) -> Imported:
        return import_school(entries, choices, version, self.administrator)


@never_cache
@administrator_required
@form_page
@slow_work("rosters", "POST")
def school_import(request: SignedInRequest, school: School) -> HttpResponse:
    return take_list(request, WholeSchool(school, request.user))
