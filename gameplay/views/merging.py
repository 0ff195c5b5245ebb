"""The page on which a teacher merges two accounts of one child."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Max
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from classroom.access import SignedInRequest, card_holders, class_teacher_required
from classroom.models import Classroom, User
from classroom.roster_preview import where_is
from gameplay.actions.merging import merge_students
from gameplay.forms.merging import MergeForm, OtherAccountForm
from plumbing.form_pages import form_page, posted
from plumbing.telling import refusals_shown_on


@class_teacher_required
@form_page
def student_merge(request: SignedInRequest, classroom: Classroom, student_id: int) -> HttpResponse:
    """Ask for the other account, show the two side by side, and merge them once confirmed."""
    student = get_object_or_404(card_holders(classroom, request.user), pk=student_id)
    choosing = OtherAccountForm(request.user, student, posted(request) or request.GET or None)
    context = {"classroom": classroom, "tab": "students", "student": student, "choosing": choosing}
    if not choosing.is_valid():
        return render(request, "gameplay/merge_students.html", context)

    other = choosing.children[choosing.cleaned_data["other"]].student
    form = MergeForm([student, other], posted(request))
    if form.is_valid():
        kept, gone = (
            (student, other) if form.cleaned_data["keep"] == student.pk else (other, student)
        )
        with refusals_shown_on(form):
            merge_students(classroom, kept, gone)
            done = _("The two accounts are one now. The card of %(username)s still works.")
            messages.success(request, done % {"username": kept.username})
            return redirect("classroom:students", classroom.pk)

    accounts = _with_their_play([student, other])
    # The child most likely holds the card that they played with last.
    played = [account for account in accounts if account.last_played]
    likeliest = max(played, key=lambda account: account.last_played, default=student)
    context |= {
        "form": form,
        "other": other,
        "accounts": [(one, where_is(choosing.children[one.pk])) for one in accounts],
        "keep": getattr(form, "cleaned_data", {}).get("keep", likeliest.pk),
    }
    return render(request, "gameplay/merge_students.html", context)


def _with_their_play(students: list[User]) -> list[Any]:
    accounts = User.objects.filter(pk__in=[student.pk for student in students]).order_by("pk")
    return list(accounts.annotate(games=Count("seats"), last_played=Max("seats__game__moved_at")))
