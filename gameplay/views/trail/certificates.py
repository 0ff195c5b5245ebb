"""Certificates to print, for the lands of the Trail that children have finished."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classroom.access import SignedInRequest, class_teacher_required, student_required
from classroom.models import Classroom, User
from gameplay.actions.learning import catch_up
from gameplay.engine.learning import Knowledge
from gameplay.reports.learning import knowledge_of, knowledge_of_each
from gameplay.trail_names import Land, lands_finished, stop_face, stop_name, stops_in


@dataclass(frozen=True)
class Certificate:
    student: User
    land: Land

    @property
    def stops(self) -> list[tuple[str, str]]:
        return [(stop_face(stop), stop_name(stop)) for stop in stops_in(self.land)]


@require_safe
@student_required
def my_certificates(request: SignedInRequest) -> HttpResponse:
    """All of a child's own, or only that of the land that the address names."""
    earned = _certificates_of(request.user, knowledge_of(request.user))
    land_key = request.GET.get("land")
    certificates = [each for each in earned if land_key in (None, each.land.key)]
    return render(request, "gameplay/trail/certificates.html", {"certificates": certificates})


@class_teacher_required
@require_safe
def class_certificates(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    """Each child's certificate for the furthest land that they have finished."""
    students = list(classroom.students())
    student_ids = [student.pk for student in students]
    catch_up(request, student_ids)
    knowledge = knowledge_of_each(student_ids)
    certificates = [
        furthest
        for student in students
        for furthest in _certificates_of(student, knowledge[student.pk])[-1:]
    ]
    context = {"certificates": certificates, "classroom": classroom}
    return render(request, "gameplay/trail/certificates.html", context)


def _certificates_of(student: User, knowledge: Knowledge) -> list[Certificate]:
    return [Certificate(student, land) for land in lands_finished(knowledge)]
