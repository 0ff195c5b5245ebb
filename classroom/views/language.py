"""The switch in every page's header."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.languages import language_choices

KEPT_FOR = timedelta(days=365)


@require_POST
def switch_language(request: HttpRequest) -> HttpResponse:
    """Change the language, and go back to the page.

    It is saved on the account of whoever is signed in, so that a shared device keeps its own. A
    visitor's choice goes in a cookie.
    """
    language, page = request.POST.get("language", ""), request.POST.get("next", "")
    is_ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    response = redirect(page if is_ours else settings.LOGIN_REDIRECT_URL)
    if language not in dict(language_choices()):
        messages.warning(request, _("No Dice! does not have that language."))
    elif request.user.is_authenticated:
        request.user.language = language
        request.user.save(update_fields=["language"])
    else:
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            language,
            max_age=KEPT_FOR,
            httponly=True,
            samesite="Lax",
            secure=request.is_secure(),
        )
    return response
