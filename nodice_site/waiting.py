"""Telling a teacher how many big jobs are ahead of theirs, while their browser waits."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from plumbing.line import jobs_to_wait_for


@never_cache
@require_safe
def waiting(request: HttpRequest) -> HttpResponse:
    ahead = jobs_to_wait_for(request.user.pk) if request.user.pk else None
    if ahead is None:
        return HttpResponse(status=204)
    news = _("Working on it. Keep this page open.")
    if ahead:
        news = ngettext(
            "Yours is waiting behind %(count)d other big job, so that games stay quick. "
            "Keep this page open.",
            "Yours is waiting behind %(count)d other big jobs, so that games stay quick. "
            "Keep this page open.",
            ahead,
        ) % {"count": ahead}
    return HttpResponse(news, content_type="text/plain; charset=utf-8")
