"""Which language each person reads. Finding out costs no query."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from plumbing.form_pages import View
from plumbing.htmx import is_htmx

# Where a request keeps the ID of the class whose signs its page uses.
SIGNS_OF = "nodice.signs_of"


def language_choices() -> list[tuple[str, str]]:
    """List the languages, each named in itself, so that someone who reads no other can find it."""
    return [(code, name) for code, name in settings.LANGUAGES if "-" not in code]


def active_language() -> str:
    return (translation.get_language() or settings.LANGUAGE_CODE).partition("-")[0]


def use(request: HttpRequest, language: str) -> None:
    """Switch this request to a language.

    If the browser asks for a region of that language, the region is used. It decides between 1.5
    and 1,5.
    """
    if language and language != active_language():
        asked_for = request.headers.get("Accept-Language", "").lower()
        regions = (code for code, _name in settings.LANGUAGES if code.startswith(f"{language}-"))
        translation.activate(next((code for code in regions if code in asked_for), language))


def use_signs_of(request: HttpRequest, class_id: int | None) -> None:
    """Write this page's × and ÷ as that class does, whoever is reading it."""
    request.META[SIGNS_OF] = class_id


def writing_in(language: str) -> translation.override:
    """Return a context in which text is translated for another reader.

    If their language is unknown, the current one is kept.
    """
    is_another = language and language != active_language()
    return translation.override(language if is_another else translation.get_language())


def readers_language(get_response: Callable[[HttpRequest], HttpResponse]) -> View:
    """Middleware that switches to the language of whoever is signed in.

    Django has already chosen by the browser's setting, but on a shared device that may be someone
    else's.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated:
            use(request, request.user.reads)
        response = get_response(request)
        if is_htmx(request) and request.user.is_authenticated and request.user.is_student:
            # shared-device.js draws the page again if the teacher has changed these since.
            response["X-Supports"] = request.user.page_supports
        return response

    return middleware


def in_the_class_language(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Draw a teacher's page in the class's language, because the children read it too."""

    @wraps(view)
    def translated(request: HttpRequest, classroom: Any, **kwargs: Any) -> HttpResponse:
        use(request, classroom.language)
        return view(request, classroom, **kwargs)

    return translated
