"""The grid of facts: a class's, a child's, the pages for parents, and the child's own."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classroom.access import SignedInRequest, class_teacher_required, student_in, student_required
from classroom.models import Classroom, User
from gameplay.actions.learning import catch_up
from gameplay.engine.faces import Sign
from gameplay.engine.practice import SKILL_OF_SIGN
from gameplay.forms.reports import SinceForm
from gameplay.names import SKILL_NAMES
from gameplay.reports import history
from gameplay.reports.children import Child, children_of
from gameplay.reports.facts import FACTS_OF_SIGN, childs_grid, class_grid, sign_in_hand
from gameplay.reports.for_parents import parents_page
from gameplay.reports.school_days import today_in, today_in_class
from gameplay.reports.scope import Scope
from plumbing.heavy import step_aside
from plumbing.slow_work import slow_work

from .exports import fact_export_links

NEW_FOR_A_CHILD = timedelta(weeks=1)
FACTS_UP_NEXT = 3


@dataclass(frozen=True)
class SignTab:
    sign: Sign
    key: str
    name: str
    # For one child.
    known: int


@class_teacher_required
@require_safe
def facts(
    request: SignedInRequest, classroom: Classroom, student_id: int | None = None
) -> HttpResponse:
    student, form, children = _children(request, classroom, student_id)
    sign, child = _sign(request, children), children[0] if student else None
    context = {
        **_about(classroom, student, form),
        "child": child,
        "learnt": child.learnt_after(form.day) if child else [],
        "grid": childs_grid(child, sign, form.day) if child else class_grid(children, sign),
        "signs": _signs(child),
        "has_answers": any(each.last_played for each in children),
        "exports": fact_export_links(Scope(classroom, student)),
    }
    return render(request, "gameplay/reports/facts.html", context)


@class_teacher_required
@require_safe
@slow_work("downloads")
def for_parents(
    request: SignedInRequest, classroom: Classroom, student_id: int | None = None
) -> HttpResponse:
    if student_id is None:
        step_aside(request)
    student, form, children = _children(request, classroom, student_id)

    def language_for(child: User) -> str:
        """Return the language of a child's page for parents.

        The language at home is a support, so a second class is not told it.
        """
        return child.reads_at_home if request.user.looks_after(child) else classroom.language

    context = {
        **_about(classroom, student, form),
        "pages": [parents_page(child, form.day, language_for(child.student)) for child in children],
    }
    return render(request, "gameplay/reports/for_parents.html", context)


@student_required
@require_safe
def my_progress(request: SignedInRequest) -> HttpResponse:
    today = today_in_class(request.user.home_class_id)
    since = today - NEW_FOR_A_CHILD
    [child] = children_of([request.user], today)
    context = {
        "child": child,
        "learnt": len(child.learnt_after(since)),
        "grid": childs_grid(child, _sign(request, [child]), since, gentle=True),
        "signs": _signs(child),
        "up_next": child.to_practise(FACTS_UP_NEXT),
        "bests": history.personal_bests(request.user),
    }
    return render(request, "gameplay/reports/my_progress.html", context)


def _children(
    request: SignedInRequest, classroom: Classroom, student_id: int | None
) -> tuple[User | None, SinceForm, list[Child]]:
    student = None if student_id is None else student_in(classroom, student_id)
    students = [student] if student else list(classroom.students().select_related("home_class"))
    catch_up(request, [each.pk for each in students])
    form = SinceForm(request.GET, classroom=classroom)
    return student, form, children_of(students, today_in(classroom))


def _about(classroom: Classroom, student: User | None, form: SinceForm) -> dict[str, Any]:
    weeks_ago = {_("A week ago"): 1, _("4 weeks ago"): 4, _("12 weeks ago"): 12}
    return {
        "classroom": classroom,
        "tab": "facts",
        "student": student,
        "since_form": form,
        "since": form.day,
        "earlier_days": [
            (name, (form.today - timedelta(weeks=weeks)).isoformat())
            for name, weeks in weeks_ago.items()
        ],
    }


def _sign(request: SignedInRequest, children: list[Child]) -> Sign:
    signs = {skill.value: sign for sign, skill in SKILL_OF_SIGN.items()}
    return signs.get(request.GET.get("sign", "")) or sign_in_hand(children)


def _signs(child: Child | None) -> list[SignTab]:
    def known(sign: Sign) -> int:
        return sum(child.estimates[fact].is_known for fact in FACTS_OF_SIGN[sign]) if child else 0

    return [
        SignTab(sign, skill.value, str(SKILL_NAMES[skill]), known(sign))
        for sign, skill in SKILL_OF_SIGN.items()
    ]
