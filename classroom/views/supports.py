from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext

from classroom.access import SignedInRequest, card_holders, class_teacher_required
from classroom.forms.supports import SupportsForm, supports_in_words
from classroom.models import Classroom, User
from plumbing.form_pages import form_page, posted


@class_teacher_required
@form_page
def supports(request: SignedInRequest, classroom: Classroom) -> HttpResponse:
    students = card_holders(classroom, request.user)
    form = SupportsForm(posted(request), students)
    if form.is_valid():
        count = User.objects.filter(pk__in=form.cleaned_data["students"]).update(**form.changes())
        news = ngettext(
            "Saved for %(count)s child. It shows on their next page.",
            "Saved for %(count)s children. It shows on their next page.",
            count,
        )
        messages.success(request, news % {"count": count})
        return redirect("classroom:supports", classroom.pk)
    ticked = (request.POST or request.GET).getlist("students")
    context = {
        "classroom": classroom,
        "tab": "students",
        "form": form,
        "guests": classroom.students().exclude(pk__in=students),
        "rows": [(child, str(child.pk) in ticked, supports_in_words(child)) for child in students],
    }
    return render(request, "classroom/supports.html", context)
