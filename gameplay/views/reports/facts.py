"""The grid of facts: a class's, a child's, the pages for parents, and the child's own."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classroom.access import SignedInRequest, class_teacher_required, student_in, student_required
from classroom.models import Classroom, User
from gameplay.engine.faces import Sign
from gameplay.engine.facts import ALL_FACTS
from gameplay.engine.practice import SKILL_OF_SIGN
from gameplay.forms.reports import SinceForm
from gameplay.names import SKILL_NAMES
from gameplay.reports import history
from gameplay.reports.facts import (
    FACTS_OF_SIGN,
    ChildsFacts,
    fact_grid,
    facts_of_each,
    sign_in_hand,
)
from gameplay.reports.facts_to_teach import facts_to_teach
from gameplay.reports.figures import figures_of
from gameplay.reports.for_parents import parents_page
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
    facts: int
    # For one child.
    known: int


@class_teacher_required
@require_safe
def facts(
    request: SignedInRequest, classroom: Classroom, student_id: int | None = None
) -> HttpResponse:
    student, form, children = _children(request, classroom, student_id)
    sign, as_then = _sign(request, children), "then" in request.GET
    knowledge = {child.student: child.knowledge for child in children}
    today = timezone.localdate(timezone=classroom.zone)
    context = {
        **_about(classroom, student, form),
        "children": sorted(children, key=lambda child: child.stop.number if child.stop else -1),
        "grid": fact_grid(children, sign, as_then=as_then),
        "as_then": as_then,
        "slow": sorted(children[0].slow) if student else [],
        "with_a_picture": [child for child in children if child.has_had_pictures],
        "signs": _signs(children[0] if student else None),
        "all_facts": len(ALL_FACTS),
        "facts_next": facts_to_teach(classroom, knowledge, FACTS_OF_SIGN[sign])
        or facts_to_teach(classroom, knowledge),
        "has_answers": any(child.has_met(each) for child in children for each in Sign),
        "earlier_days": [
            (name, (today - timedelta(weeks=weeks)).isoformat())
            for name, weeks in [
                (_("A week ago"), 1),
                (_("4 weeks ago"), 4),
                (_("12 weeks ago"), 12),
            ]
        ],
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
        """The language at home is a support, which a second class is not told."""
        return child.reads_at_home if request.user.looks_after(child) else classroom.language

    context = {
        **_about(classroom, student, form),
        "pages": [parents_page(child, form.day, language_for(child.student)) for child in children],
    }
    return render(request, "gameplay/reports/for_parents.html", context)


@student_required
@require_safe
def my_progress(request: SignedInRequest) -> HttpResponse:
    scope = Scope(student=request.user)
    since: date = timezone.localdate(timezone=scope.zone) - NEW_FOR_A_CHILD
    [child] = facts_of_each([request.user], since)
    context = {
        "child": child,
        "has_answers": any(map(child.has_met, Sign)),
        "grid": fact_grid([child], _sign(request, [child])),
        "signs": _signs(child),
        "up_next": child.to_practise(FACTS_UP_NEXT),
        "figures": figures_of(scope),
        "bests": history.personal_bests(request.user),
    }
    return render(request, "gameplay/reports/my_progress.html", context)


def _children(
    request: SignedInRequest, classroom: Classroom, student_id: int | None
) -> tuple[User | None, SinceForm, list[ChildsFacts]]:
    student = None if student_id is None else student_in(classroom, student_id)
    form = SinceForm(request.GET, classroom=classroom)
    students = [student] if student else list(classroom.students().select_related("home_class"))
    return student, form, facts_of_each(students, form.day)


def _about(classroom: Classroom, student: User | None, form: SinceForm) -> dict[str, Any]:
    return {
        "classroom": classroom,
        "tab": "reports",
        "student": student,
        "since_form": form,
        "since": form.day,
    }


def _sign(request: SignedInRequest, children: list[ChildsFacts]) -> Sign:
    signs = {skill.value: sign for sign, skill in SKILL_OF_SIGN.items()}
    return signs.get(request.GET.get("sign", "")) or sign_in_hand(children)


def _signs(child: ChildsFacts | None) -> list[SignTab]:
    return [
        SignTab(
            sign,
            skill.value,
            str(SKILL_NAMES[skill]),
            len(FACTS_OF_SIGN[sign]),
            len(child.known.intersection(FACTS_OF_SIGN[sign])) if child else 0,
        )
        for sign, skill in SKILL_OF_SIGN.items()
    ]
