from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from nodice_site.urls import *  # noqa: F403
from nodice_site.urls import urlpatterns as site_patterns

from .models import Counter, Entry


@login_required
def baseline(request: HttpRequest) -> HttpResponse:
    with transaction.atomic():
        counter = Counter.objects.get(pk=request.user.pk)
        counter.count += 1
        counter.save(update_fields=["count"])
        Entry.objects.create(counter=counter, count=counter.count)
    return render(request, "baseline.html", {"count": counter.count})


urlpatterns = [path("baseline/", baseline), *site_patterns]
