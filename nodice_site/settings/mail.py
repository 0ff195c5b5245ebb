"""The mail server, and whom mail comes from."""

import re
import warnings
from email.utils import quote, unquote
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address

from . import environment

STARTTLS_PORTS = {25, 587, 2525, 2587}


def mail_server(url: str) -> dict[str, Any]:
    try:
        with warnings.catch_warnings(action="ignore"):
            mail: dict[str, Any] = environ.Env.email_url_config(url)
    except (ValueError, ImproperlyConfigured):
        mail = {}
    if not (url.startswith("smtp") and mail.get("EMAIL_HOST")):
        raise ImproperlyConfigured(
            "NODICE_MAIL_URL must look like smtp+tls://user:password@host:587."
        )
    # django-environ takes smtps for STARTTLS. It means TLS from the first byte (RFC 8314).
    if url.startswith("smtps:") and mail["EMAIL_PORT"] not in STARTTLS_PORTS:
        mail |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    return mail | {"EMAIL_BACKEND": "plumbing.mail.Backend"}


def mail_sender(typed: str) -> str:
    """Check the sender's address, and put its name in quotes.

    Mail needs the quotes around a name with a comma, a full stop or a bracket, and people don't
    expect that.
    """
    if named := re.fullmatch(r"(.+?)\s*(<[^<>]+>)", typed):
        typed = f'"{quote(unquote(named[1]))}" {named[2]}'
    try:
        if "@" in typed and sanitize_address(typed, "utf-8"):
            return typed
    except ValueError:
        pass
    raise ImproperlyConfigured(
        "NODICE_MAIL_FROM must be the address that mail comes from, "
        "such as dice@school.example or Hill School <dice@school.example>."
    )


NODICE_SENDS_MAIL = bool(environment.text("NODICE_MAIL_URL"))
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10
if NODICE_SENDS_MAIL:
    vars().update(mail_server(environment.text("NODICE_MAIL_URL")))
    DEFAULT_FROM_EMAIL = mail_sender(environment.text("NODICE_MAIL_FROM"))
