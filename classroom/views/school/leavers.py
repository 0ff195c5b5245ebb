"""The children who have left the school, and when they are erased."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.access import SignedInRequest, administrator_required
from classroom.actions import leavers as actions
from classroom.forms.leavers import LeaversForm
from classroom.leavers import leavers_by_class
from classroom.models import Classroom, Place, School
from plumbing.form_pages import form_page, posted


@administrator_required
@form_page
def leavers(request: SignedInRequest, school: School) -> HttpResponse:
    form = LeaversForm(posted(request), initial={"months": school.months_to_keep_leavers})
    if form.is_valid():
        actions.keep_leavers_for(form.cleaned_data["months"], request.user)
        messages.success(request, _("The settings are saved."))
        return redirect("classroom:school_leavers")
    context = {
        "school": school,
        "tab": "new_year",
        "form": form,
        "classes": leavers_by_class(Place.objects.leavers()),
        "days_of_notice": actions.NOTICE.days,
    }
    return render(request, "school/leavers.html", context)


@administrator_required
@require_POST
def keep(request: SignedInRequest, school: School, class_id: int) -> HttpResponse:
    classroom = get_object_or_404(Classroom, pk=class_id)
    is_kept = "stop" not in request.POST
    actions.set_kept(classroom, is_kept, request.user)
    if is_kept:
        news = _("The leavers of %(name)s will be kept until someone erases them by hand.")
    else:
        news = _("The leavers of %(name)s will be erased like any others, with notice first.")
    messages.success(request, news % {"name": classroom})
    return redirect("classroom:school_leavers")
