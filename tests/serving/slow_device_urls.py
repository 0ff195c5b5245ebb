"""The site, with a route that takes any body and one that gives a body of any size."""

import os

from django.http import HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from nodice_site.serving import buffers
from nodice_site.urls import *  # noqa: F403
from nodice_site.urls import urlpatterns as site_patterns

buffers.LONGEST_SILENCE_SECONDS = float(os.environ.get("SILENCE_SECONDS", "600"))

urlpatterns = [
    path("size/", csrf_exempt(lambda request: HttpResponse(str(len(request.body))))),
    path("bytes/<int:size>/", lambda request, size: HttpResponse(bytes(size))),
    *site_patterns,
]
