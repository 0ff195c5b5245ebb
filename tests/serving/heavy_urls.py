"""The site, with a heavy job that lasts until its gate, a file in the data folder, is there."""

import os

from django.conf import settings
from django.http import HttpResponse
from django.urls import path

from nodice_site.urls import *  # noqa: F403
from nodice_site.urls import urlpatterns as site_patterns
from plumbing import line
from plumbing.heavy import step_aside
from tests.installations.servers import wait_until

line.AT_ONCE = 1


def job(request, name):
    step_aside(request)
    (settings.DATA_DIR / "process").write_text(str(os.getpid()))
    with open(settings.DATA_DIR / "started", "a") as started:
        started.write(f"{name} ")
    if name == "crash":
        os._exit(1)
    wait_until((settings.DATA_DIR / "gate").exists)
    return HttpResponse(str(os.nice(0) - os.getpriority(os.PRIO_PROCESS, os.getppid())))


urlpatterns = [path("job/<name>/", job), *site_patterns]
