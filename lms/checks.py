"""Trying a platform's registration, to say what is wrong with it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

from django.utils import timezone
from django.utils.translation import gettext as _

from lms.models import Platform, in_words
from lms.protocol import names
from lms.protocol.calling import LOOPBACK, CallFailed, PlatformReply
from lms.protocol.launches import CLOCKS_MAY_DIFFER
from lms.protocol.platform_keys import fetch_keys
from lms.protocol.services import new_token
from plumbing.telling import reason_for


@dataclass(frozen=True)
class Finding:
    subject: str
    # Empty if all is well.
    fault: str = ""


def check(platform: Platform, own_address: str) -> Iterator[Finding]:
    yield Finding(_("Our address"), _address_fault(platform, own_address))
    try:
        answer = fetch_keys(platform)
    except CallFailed as failure:
        yield Finding(_("The platform’s keys"), reason_for(failure))
    else:
        yield Finding(_("The platform’s keys"))
        yield from _clocks(answer)
    services = {names.SCORE_SCOPE: _("Sending marks"), names.MEMBERS_SCOPE: _("Class lists")}
    for scope, subject in services.items():
        try:
            new_token(platform, scope)
        except CallFailed as failure:
            yield Finding(subject, reason_for(failure))
        else:
            yield Finding(subject)
    if platform.refused:
        yield Finding(_("The last launch was refused"), in_words(platform.refused))


def _address_fault(platform: Platform, own_address: str) -> str:
    is_on_this_machine = urlsplit(platform.token_url).hostname in LOOPBACK
    if own_address.startswith("https://") or is_on_this_machine:
        return ""
    return _("A platform needs to reach this site over HTTPS. Set NODICE_URL to that address.")


def _clocks(answer: PlatformReply) -> Iterator[Finding]:
    with suppress(ValueError, TypeError):  # It need not say what time it is.
        apart = abs(parsedate_to_datetime(answer.headers.get("Date", "")) - timezone.now())
        fault = _("The two servers’ clocks are %(seconds)d seconds apart. Put them right.")
        is_wrong = apart > CLOCKS_MAY_DIFFER / 2
        yield Finding(_("Clocks"), fault % {"seconds": apart.total_seconds()} if is_wrong else "")
