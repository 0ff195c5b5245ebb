"""An administrator's page for registering platforms."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST, require_safe

from classroom.access import SignedInRequest, administrator_required
from classroom.models import School
from classroom.school_log import log
from lms import checks
from lms.forms.platforms import PlatformForm
from lms.models import OwnKey, Platform
from lms.protocol import names, own_keys
from plumbing.downloads import as_download
from plumbing.form_pages import form_page, posted
from plumbing.heavy import step_aside
from plumbing.links import absolute_url
from plumbing.slow_work import slow_work


def _our_addresses(request: HttpRequest) -> dict[str, str]:
    pages = ("login", "launch", "keys")
    return {page: absolute_url(request, reverse(f"lms:{page}")) for page in pages}


@administrator_required
@form_page
def platforms(request: SignedInRequest, school: School) -> HttpResponse:
    form = PlatformForm(posted(request))
    if form.is_valid():
        own_keys.current()  # The platform will ask for it.
        with transaction.atomic():
            platform = form.save()
            log(request.user, gettext_noop("Added the platform %(name)s."), name=platform.name)
        messages.success(request, _("The platform is added. Now check it."))
        return redirect("lms:platforms")
    return _page(request, school, form)


def _page(request: HttpRequest, school: School, form: PlatformForm, **more: Any) -> HttpResponse:
    context = {
        "school": school,
        "tab": "platforms",
        "platforms": Platform.objects.annotate(classes=Count("courses__classroom")).order_by("pk"),
        "ours": _our_addresses(request),
        "key": OwnKey.objects.order_by("pk").last(),
        "form": form,
    }
    return render(request, "lms/platforms.html", context | more)


@administrator_required
@form_page
def edit(request: SignedInRequest, school: School, platform_id: int) -> HttpResponse:
    form = PlatformForm(posted(request), instance=get_object_or_404(Platform, pk=platform_id))
    if form.is_valid():
        with transaction.atomic():
            platform = form.save()
            log(request.user, gettext_noop("Changed the platform %(name)s."), name=platform.name)
        messages.success(request, _("The platform is saved."))
        return redirect("lms:platforms")
    context = {"school": school, "tab": "platforms", "form": form}
    return render(request, "lms/edit_platform.html", context)


@administrator_required
@require_POST
@slow_work("platform checks", "POST")
def check(request: SignedInRequest, school: School, platform_id: int) -> HttpResponse:
    platform = get_object_or_404(Platform, pk=platform_id)
    # This waits for the platform, so it must not hold a thread that serves moves.
    step_aside(request)
    findings = list(checks.check(platform, absolute_url(request, "/")))
    return _page(request, school, PlatformForm(), checked=platform, findings=findings)


@administrator_required
@require_POST
def remove(request: SignedInRequest, school: School, platform_id: int) -> HttpResponse:
    platform = get_object_or_404(Platform, pk=platform_id)
    with transaction.atomic():
        log(request.user, gettext_noop("Removed the platform %(name)s."), name=platform.name)
        platform.delete()
    messages.success(request, _("The platform is removed. Classes, accounts and work are kept."))
    return redirect("lms:platforms")


@administrator_required
@require_POST
def rotate_key(request: SignedInRequest, school: School) -> HttpResponse:
    own_keys.rotate()
    log(request.user, gettext_noop("Made a new key for platforms."))
    messages.success(request, _("The new key is in use. The old one stays published for a day."))
    return redirect("lms:platforms")


@administrator_required
@require_safe
def canvas_json(request: SignedInRequest, school: School) -> HttpResponse:
    ours = _our_addresses(request)
    chooser = {"message_type": "LtiDeepLinkingRequest", "target_link_uri": ours["launch"]}
    placements = [
        {"placement": place, "selection_width": 720, "selection_height": 640, **chooser}
        for place in ("assignment_selection", "link_selection")
    ]
    extension = {
        "platform": "canvas.instructure.com",
        "domain": urlsplit(ours["launch"]).netloc,
        "privacy_level": "name_only",
        "settings": {"text": "No Dice!", "placements": placements},
    }
    configuration = {
        "title": "No Dice!",
        "description": _("Arithmetic with five dice"),
        "oidc_initiation_url": ours["login"],
        "target_link_uri": ours["launch"],
        "public_jwk_url": ours["keys"],
        "scopes": [names.SCORE_SCOPE, names.LINE_ITEM_SCOPE, names.MEMBERS_SCOPE],
        "extensions": [extension],
    }
    response = JsonResponse(configuration, json_dumps_params={"indent": 2})
    return as_download(response, ["No Dice", "Canvas"], "json")
