"""Every class on one page, and its export."""

from datetime import timedelta

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe

from classroom.access import SignedInRequest, administrator_required
from classroom.models import Classroom, School
from classroom.school_log import log
from gameplay.engine.facts import ALL_FACTS
from gameplay.reports.checks import across_the_school
from gameplay.reports.school import classes_at_a_glance, figures_until, school_rows
from plumbing.downloads import as_download
from plumbing.heavy import step_aside
from plumbing.slow_work import slow_work
from plumbing.spreadsheets import FILE_TYPES

# `serve` brings the figures up to date several times an hour.
STALE_AFTER = timedelta(hours=2)


@administrator_required
@require_safe
def school_home(request: SignedInRequest, school: School) -> HttpResponse:
    classes, until = classes_at_a_glance(request.user), figures_until()
    archived = Classroom.objects.visible_to(request.user).exclude(archived_at=None)
    context = {
        "school": school,
        "tab": "classes",
        "classes": classes,
        "archived": archived.by_name(),
        "playing": sum(bool(glance.played_lately) for glance in classes),
        "pending": sum(glance.pending for glance in classes),
        "checks": across_the_school(glance.checks for glance in classes if glance.checks),
        "all_facts": len(ALL_FACTS),
        "until": until,
        "is_stale": until is None or timezone.now() - until > STALE_AFTER,
    }
    return render(request, "school/classes.html", context)


@administrator_required
@require_safe
@slow_work("downloads")
def school_export(request: SignedInRequest, school: School, extension: str) -> HttpResponse:
    if extension not in FILE_TYPES:
        raise Http404
    step_aside(request)
    file_type, rows = FILE_TYPES[extension], school_rows(classes_at_a_glance(request.user))
    log(request.user, gettext_noop("Exported the figures of the whole school."))
    response = HttpResponse(file_type.write(rows, _("Summary")), file_type.content_type)
    return as_download(response, [str(school), str(timezone.localdate())], extension)
