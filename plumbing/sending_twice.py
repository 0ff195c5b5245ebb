"""A form that is sent twice is acted on once, and both sendings get the same answer.

Django masks the CSRF token afresh for each page that it draws, so the same fields with the same
token are the same form. A script may well use one token for ever, so only a post that has `FIELD`
is treated this way. A redirect is kept for an hour. A page is kept only for as long as a double
click takes: a wrong password then counts as one try, and a form sent later is checked afresh.
"""

import base64
import hashlib
import json
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import DatabaseError, IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, UnreadablePostError
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import salted_hmac

from .htmx import is_htmx
from .models import SentForm

Handler = Callable[[HttpRequest], HttpResponse]

FIELD = "once"
KEPT_FOR = timedelta(hours=1)
PAGE_KEPT_FOR = timedelta(seconds=10)
# Strangers can send forms too, so the table has a limit.
MOST_KEPT = 20_000
LARGEST_PAGE_BYTES = 100_000
# A form with no answer after this long was in a worker that died.
ABANDONED_AFTER = timedelta(minutes=1)
# Short, as a repeat holds one of a worker's few threads while it waits.
LONGEST_WAIT_SECONDS = 5
SECONDS_BETWEEN_LOOKS = 0.05


@dataclass(frozen=True)
class KeptResponse:
    status: int
    headers: dict[str, str]
    # Empty for a redirect.
    page: str
    cookies: dict[str, tuple[str, str, dict[str, Any]]]
    # The browser's CSRF cookie before and after. They differ if the form signed someone in.
    browser_before: str
    browser_after: str
    sign_in: str

    @classmethod
    def of(cls, request: HttpRequest, response: HttpResponse) -> "KeptResponse":
        before = _browser(request)
        given = response.cookies.get(settings.CSRF_COOKIE_NAME)
        cookies = {
            name: (cookie.value, cookie.coded_value, dict(cookie))
            for name, cookie in response.cookies.items()
        }
        after = given.value if given else before
        page = "" if response.has_header("Location") else response.text
        headers = dict(response.headers)
        return cls(response.status_code, headers, page, cookies, before, after, _sign_in(request))

    def again(self, request: HttpRequest) -> HttpResponse | None:
        """Rebuild the response. None for another browser, or if the sign-in has changed."""
        if _browser(request) not in (self.browser_before, self.browser_after):
            return None
        # Signing out keeps the CSRF cookie, and a page may hold names.
        if self.page and _sign_in(request) != self.sign_in:
            return None
        response = (
            HttpResponse(self.page, status=self.status, headers=self.headers)
            if self.page
            else HttpResponseRedirect(self.headers["Location"], status=self.status)
        )
        response["Cache-Control"] = "no-store"
        # A double click makes the browser drop the first answer, with its sign-in and its message.
        if _browser(request) == self.browser_before:
            for name, (value, coded_value, attributes) in self.cookies.items():
                response.cookies[name] = value
                response.cookies[name].set(name, value, coded_value)
                response.cookies[name].update(attributes)
        return response


class Sending:
    """The record of one sent form and its response.

    A response may hold a sign-in or a name, so it is encrypted. The key is made from the form's
    contents, which are never stored.
    """

    def __init__(self, request: HttpRequest) -> None:
        secret = salted_hmac(__name__, _contents(request), algorithm="sha256").digest()
        self.key = hashlib.sha256(secret).hexdigest()
        self.seal = Fernet(base64.urlsafe_b64encode(secret))
        self.row = SentForm.objects.filter(key=self.key)

    def claim(self) -> bool:
        """Claim the right to act on the form. Only one sending gets it, across all workers."""
        try:
            with transaction.atomic():
                self.row.filter(_forgotten()).delete()
                claimed = SentForm.objects.create(key=self.key)
                SentForm.objects.filter(pk__lte=claimed.pk - MOST_KEPT).delete()
        except IntegrityError:
            return False
        return True

    def earlier(self) -> SentForm | None:
        return self.row.exclude(_forgotten()).first()

    def keep(self, answer: KeptResponse) -> None:
        sealed = self.seal.encrypt(zlib.compress(json.dumps(asdict(answer)).encode())).decode()
        if not answer.page:
            self.row.update(answer=sealed)
            return
        # Dated back, so that it is forgotten sooner. Pages are large, so old ones go at once.
        self.row.update(answer=sealed, sent_at=timezone.now() - KEPT_FOR + PAGE_KEPT_FOR)
        clear_sent_forms()

    def answer_in(self, sent: SentForm) -> KeptResponse:
        return KeptResponse(**json.loads(zlib.decompress(self.seal.decrypt(sent.answer))))


def act_once(get_response: Handler) -> Handler:
    """Middleware that acts on a form once, and gives a repeat the first response.

    List it above sessions, CSRF and messages, as their cookies are part of that response.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if not _asks_for_once(request):
            return get_response(request)
        sending = Sending(request)
        give_up_at = time.monotonic() + LONGEST_WAIT_SECONDS
        while (earlier := sending.earlier()) or not sending.claim():
            if earlier and earlier.answer:
                return sending.answer_in(earlier).again(request) or get_response(request)
            if time.monotonic() >= give_up_at:
                return _still_working()
            time.sleep(SECONDS_BETWEEN_LOOKS)
        response = get_response(request)
        # The form has been acted on, so send its response even if this fails.
        with suppress(DatabaseError):
            if response.has_header("Location") or _is_a_small_page(response):
                sending.keep(KeptResponse.of(request, response))
            else:
                sending.row.delete()
        return response

    return middleware


def clear_sent_forms() -> None:
    SentForm.objects.filter(_forgotten()).delete()


def _asks_for_once(request: HttpRequest) -> bool:
    # htmx leaves its page in place, so it may rightly send the same fields again. A move's version
    # guards it against repeats.
    if request.method != "POST" or is_htmx(request):
        return False
    try:
        return FIELD in request.POST and "csrfmiddlewaretoken" in request.POST
    except UnreadablePostError:
        return False


def _is_a_small_page(response: HttpResponse) -> bool:
    is_a_page = response.status_code == 200 and response["Content-Type"].startswith("text/html")
    return is_a_page and not response.streaming and 0 < len(response.content) <= LARGEST_PAGE_BYTES


def _contents(request: HttpRequest) -> str:
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            digest = hashlib.sha256()
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
            files.append((name, digest.hexdigest()))
    return json.dumps([request.get_full_path(), list(request.POST.lists()), files])


def _browser(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")


def _sign_in(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")


def _forgotten() -> Q:
    now = timezone.now()
    return Q(sent_at__lt=now - KEPT_FOR) | Q(answer="", sent_at__lt=now - ABANDONED_AFTER)


def _still_working() -> HttpResponse:
    page = render_to_string("errors/still_working.html", {"code": "503"})
    return HttpResponse(page, status=503, headers={"Retry-After": "5", "Cache-Control": "no-store"})
