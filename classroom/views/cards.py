"""What a teacher does about sign-in: cards, locks, the class code and signing everyone out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom import devices
from classroom.access import SignedInRequest, card_holders, class_teacher_required
from classroom.actions import cards, classes
from classroom.models import Classroom
from classroom.news import class_news, class_sign_ins
from classroom.sign_in_requests import sign_in_requests
from plumbing.heavy import LIGHT_UP_TO_CHILDREN, step_aside
from plumbing.htmx import unchanged


def back_to_students(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    """Redirect to the page that sent this request, or else to the Students tab."""
    if page := devices.asking_page(request):
        return redirect(page)
    return redirect("classroom:students", classroom.pk)


@class_teacher_required
def print_cards(
    request: SignedInRequest, classroom: Classroom, student_id: int | None = None
) -> HttpResponse:
    holders = card_holders(classroom, request.user).select_related("card__made_for", "home_class")
    students = list(holders) if student_id is None else [get_object_or_404(holders, pk=student_id)]
    if len(students) > LIGHT_UP_TO_CHILDREN:
        step_aside(request)
    elsewhere = classroom.students().exclude(pk__in=holders.values("pk"))
    context = {
        "classroom": classroom,
        "tab": "students",
        "students": [student for student in students if student.card.secrets],
        "unreadable": [student for student in students if not student.card.secrets],
        "only": students[0] if student_id else None,
        "elsewhere": elsewhere if student_id is None else [],
    }
    return render(request, "classroom/cards.html", context)


@class_teacher_required
@require_POST
def reset_card(request: SignedInRequest, classroom: Classroom, student_id: int) -> HttpResponse:
    student = get_object_or_404(card_holders(classroom, request.user), pk=student_id)
    cards.reset_card(student)
    messages.success(request, _("Here is the new card. The old one no longer works."))
    return redirect("classroom:student_card", classroom.pk, student.pk)


@class_teacher_required
@require_POST
def replace_unreadable_cards(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    cards.replace_unreadable(card_holders(classroom, request.user))
    return redirect("classroom:cards", classroom.pk)


@class_teacher_required
@require_POST
def unlock(
    request: SignedInRequest, classroom: Classroom, student_id: int | None = None
) -> HttpResponse:
    # Only the teachers who look after a card may unlock it, as unlocking allows endless guesses.
    students = card_holders(classroom, request.user)
    if student_id is not None:
        students = students.filter(pk=get_object_or_404(students, pk=student_id).pk)
    cards.unlock(students)
    if student_id is None and sign_in_requests(classroom, request.user).locked:
        news = _("Yours are unlocked. The rest can be unlocked by the class that made their cards.")
    else:
        news = _("Unlocked. They can try again now.")
    messages.success(request, news)
    return back_to_students(request, classroom)


@class_teacher_required
@require_POST
def sign_class_out(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    # A child of another class may be in the middle of its lesson.
    students = card_holders(classroom, request.user)
    cards.sign_out_everywhere(students)
    if classroom.students().exclude(pk__in=students).exists():
        news = _("Your own children are signed out. Those from other classes sign themselves out.")
    else:
        news = _("Everyone is signed out. Their games are saved.")
    messages.success(request, news)
    return back_to_students(request, classroom)


@class_teacher_required
@require_POST
def change_code(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    had_older_cards = classes.change_code(classroom)
    if classroom.archived_at:
        news = _(
            "The old code has stopped. Children who moved on need their cards printed again, "
            "in their new classes."
        )
    elif had_older_cards:
        news = _(
            "The class has a new code, and earlier classes’ codes no longer show its children. "
            "Print the cards again. Their QR codes still work."
        )
    elif classroom.sign_in == Classroom.SignIn.PICTURES:
        news = _(
            "The class has a new code. Print the cards again, as they show the old one. "
            "Their pictures and QR codes still work."
        )
    else:
        news = _("The class has a new code. Cards with words don’t show it, and still work.")
    messages.success(request, news)
    return back_to_students(request, classroom)


@class_teacher_required
def poll_requests(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    asking = sign_in_requests(classroom, request.user)
    topics = class_news(classroom.pk, classroom.news_stamp), class_sign_ins(classroom.pk)
    unlocking = [child.card.locked_until for child in asking.locked]
    if response := unchanged(request, asking.digest, topics, unlocking):
        return response
    return render(request, "classroom/_sign_in_requests.html", {"classroom": classroom})
