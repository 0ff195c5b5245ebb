from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from classroom import devices
from plumbing.htmx import is_htmx


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Answer a form with a wrong CSRF token. Mostly its tab was opened before someone signed in."""
    if not is_htmx(request):
        context = {"page": devices.asking_page(request) or "/"}
        return render(request, "account/stale_page.html", context, status=403)
    # The middleware has turned away pages that were drawn for someone else.
    same_person = "X-Drawn-For" in request.headers
    response = HttpResponseClientRefresh() if same_person else devices.sign_in_and_return(request)
    response.status_code = 403
    return response
