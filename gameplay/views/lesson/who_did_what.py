from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from classroom.access import SignedInRequest, class_teacher_required
from classroom.history import register_of
from classroom.models import Classroom
from gameplay.lesson.who_did_what import who_did_what

COLUMNS = 10


@class_teacher_required
@require_safe
def grid(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    groups = list(classroom.groups.all())
    group = next((each for each in groups if str(each.pk) == request.GET.get("group")), None)
    students = register_of(classroom)
    opened = classroom.assignments.not_called_off().filter(
        archived_at=None, opens_at__lte=timezone.now()
    )
    if group:
        members = set(group.members.values_list("pk", flat=True))
        students = [student for student in students if student.pk in members]
        opened = opened.filter(Q(whole_class=True) | Q(chosen_students__in=members)).distinct()
    assignments = list(opened.order_by("-opens_at", "-pk"))
    page = Paginator(assignments, COLUMNS).get_page(request.GET.get("page"))
    context = {
        "classroom": classroom,
        "tab": "assignments",
        "groups": groups,
        "group": group,
        "page": page,
        "grid": who_did_what(assignments, list(page)[::-1], students),
    }
    return render(request, "gameplay/lesson/who_did_what.html", context)
