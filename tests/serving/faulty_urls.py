"""The site, plus routes that go wrong in each way."""

import logging

from django.core.exceptions import BadRequest, PermissionDenied
from django.db import connection
from django.http import JsonResponse
from django.urls import path

from classroom.models import User
from nodice_site.urls import *  # noqa: F403
from nodice_site.urls import urlpatterns as site_patterns


def fail(request, how, secret):
    if how == "crash":
        raise ValueError(secret)
    if how == "clash":
        User.objects.bulk_create([User(username=secret), User(username=secret)])
    if how == "bad-sql":
        connection.cursor().execute("SELECT * FROM no_such_table")
    if how == "chatter":
        logging.getLogger("some.library").error("No mail for %s", secret)
        logging.getLogger("some.library").error(f"No mail for {secret}")
    raise {"forbid": PermissionDenied}.get(how, BadRequest)(secret)


def echo(request):
    files = [type(file).__name__ for file in request.FILES.values()]
    return JsonResponse({"address": request.META["REMOTE_ADDR"], "files": files})


def remember(request):
    request.session["note"] = request.POST["note"]
    return JsonResponse({})


urlpatterns = [
    path("fail/<how>/<secret>/", fail),
    path("echo/", echo),
    path("remember/", remember),
    *site_patterns,
]
