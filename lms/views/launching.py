"""From a click in a course to a sign-in here.

A launch is posted from another site, so it brings none of our SameSite=Lax cookies, and in a frame
it may be able to set none. So it only earns a ticket. Our own page then posts that to `enter`, in
a window of its own, where cookies work.
"""

from django.conf import settings
from django.contrib.auth import logout
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from classroom.ended_sign_ins import for_a_newcomer
from lms.actions.arrivals import record
from lms.models import LAUNCH_LASTS, Launch, Platform
from lms.protocol import launches, own_keys
from lms.protocol.platform_keys import KeysAreComing
from lms.protocol.reading import exact
from plumbing.links import absolute_url
from plumbing.refusals import Refusal

from .framing import framed, refused
from .welcome import arrive, remember


@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    return JsonResponse(own_keys.published())


@for_a_newcomer
@csrf_exempt
@require_http_methods(["GET", "POST"])
def login(request: HttpRequest) -> HttpResponse:
    asked = (request.POST or request.GET).dict()
    if "iss" not in asked:
        return refused(request)
    try:
        platform = launches.platform_asking(asked)
        url, nonce = launches.begin(platform, asked, absolute_url(request, reverse("lms:launch")))
    except Refusal as refusal:
        return refused(request, refusal)
    response = HttpResponseRedirect(url)
    response.set_cookie(
        _began_here(nonce),
        "yes",
        max_age=launches.STATE_LASTS,
        path=reverse("lms:enter"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _began_here(nonce: str) -> str:
    """Return the name of the cookie that shows which browser began the launch."""
    return f"lti-{nonce}"


@for_a_newcomer
@csrf_exempt
@require_POST
def launch(request: HttpRequest) -> HttpResponse:
    state, token = request.POST.get("state", ""), request.POST.get("id_token", "")
    if not (state or token):
        return refused(request)
    try:
        if "error" in request.POST:
            raise Refusal(gettext_noop("The platform could not tell who you are. Sign in there."))
        accepted = record(launches.verify(state, token))
    except Refusal as refusal:
        return refused(request, refusal)
    except KeysAreComing:
        again = {"state": state, "id_token": token}
        return framed(request, Platform.objects.all(), "lms/one_moment.html", again)
    return framed(request, [accepted.platform], "lms/hand_over.html", {"launch": accepted})


def with_ticket(request: HttpRequest) -> QuerySet[Launch]:
    """Find the launch whose ticket was posted. A ticket that another site posts finds nothing."""
    ours = {f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS}
    if request.headers.get("Origin") not in ours:
        return Launch.objects.none()
    return Launch.objects.filter(
        ticket=exact(request.POST.get("ticket")), created_at__gt=timezone.now() - LAUNCH_LASTS
    )


@for_a_newcomer
@csrf_exempt
@require_POST
def enter(request: HttpRequest) -> HttpResponse:
    if "ticket" not in request.POST:
        return refused(request)
    unused = with_ticket(request).filter(has_entered=False)
    # A frame may have had no cookie, but only the launch's own platform can have framed it.
    was_framed = bool(request.POST.get("framed"))
    launch = unused.first()
    if launch and not was_framed and _began_here(launch.nonce) not in request.COOKIES:
        return refused(request, Refusal(gettext_noop("It was begun in another browser.")))
    if not launch or not unused.update(has_entered=True, was_framed=was_framed):
        return refused(request, Refusal(gettext_noop("It has been used already, or is too old.")))
    launch.refresh_from_db()
    owner = launch.person and launch.person.user
    if request.user.is_authenticated and request.user != owner:
        logout(request)
    response = arrive(request, launch)
    response.delete_cookie(_began_here(launch.nonce), path=reverse("lms:enter"), samesite="Lax")
    remember(response, launch)
    return response
