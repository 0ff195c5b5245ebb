"""A platform's services: access tokens, scores, and a course's members."""

import json
import re
import secrets
import time
from datetime import datetime
from typing import Any
from urllib.parse import urlencode, urljoin

from django.utils.translation import gettext_noop

from lms.models import Platform

from . import names
from .calling import CallFailed, Outage, PlatformReply, call
from .own_keys import sign
from .reading import Member, exact, listed, part, read_member

FULL_MARKS = 100
MOST_PAGES = 100
MOST_MEMBERS = 2000
SECONDS_FOR_ALL_PAGES = 30
# A token is used for at most this long. One that ran out sooner is replaced when it is refused.
SECONDS_A_TOKEN_IS_KEPT = 50 * 60

# The key holds everything that tells registrations apart, so one never uses another's token.
_tokens: dict[tuple[str, ...], tuple[str, float]] = {}


def new_token(platform: Platform, scope: str) -> str:
    assertion = {
        "iss": platform.client_id,
        "sub": platform.client_id,
        "aud": platform.token_url,
        "jti": secrets.token_hex(16),
        names.DEPLOYMENT: platform.deployment_id,
    }
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": sign(assertion),
        "scope": scope,
    }
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    answer = call(platform, platform.token_url, headers, urlencode(form).encode())
    if answer.status == 404 and platform.is_moodle:
        # Moodle's error page has this status, and it shows one when it can't get our keys.
        raise Outage(
            gettext_noop(
                "Moodle gave no token (404). It does this when it can’t fetch our key set, and by "
                "default it refuses private addresses and ports other than 80 and 443. Allow ours "
                "under Site administration → HTTP security. If that is not the cause, check the "
                "access token URL."
            )
        )
    if answer.status in (404, 405):
        raise Outage(
            gettext_noop("The access token URL gives no tokens (%(status)s). Check it."),
            status=answer.status,
        )
    if not 400 <= answer.status <= 403:
        try:
            answer.or_fail()
        except CallFailed as failure:
            raise Outage(failure.reason.template, **failure.reason.details) from None
    token = exact(answer.json.get("access_token"), 16_000)
    granted = exact(answer.json.get("scope"), 4000) or scope
    if not token or not token.isascii() or scope not in granted.split():
        raise Outage(
            gettext_noop(
                "The platform gave us no access (%(said)s). Check the client ID, that the service "
                "is switched on there, and that it can fetch our key set."
            ),
            said=answer.complaint or answer.status,
        )
    return token


def _call_with_token(
    platform: Platform, scope: str, url: str, headers: dict[str, str], body: bytes | None = None
) -> PlatformReply:
    whose = (platform.issuer, platform.client_id, platform.deployment_id, platform.token_url, scope)
    token, good_until = _tokens.get(whose, ("", 0))
    if token and time.monotonic() < good_until:
        answer = call(platform, url, {"Authorization": f"Bearer {token}", **headers}, body)
        if answer.status not in (401, 403):
            return answer.or_fail()
    token = new_token(platform, scope)
    _tokens[whose] = token, time.monotonic() + SECONDS_A_TOKEN_IS_KEPT
    return call(platform, url, {"Authorization": f"Bearer {token}", **headers}, body).or_fail()


def send_score(
    platform: Platform,
    line_item: str,
    sub: str,
    percent: int | None,
    finished_at: datetime | None,
    at: datetime,
) -> None:
    """Send one person's mark to a gradebook column. With no `percent`, take their mark back."""
    score: dict[str, Any] = {"userId": sub, "timestamp": at.isoformat(timespec="milliseconds")}
    if percent is None:
        score |= {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
    else:
        score |= {
            "scoreGiven": percent,
            "scoreMaximum": FULL_MARKS,
            "activityProgress": "Completed" if finished_at else "InProgress",
            "gradingProgress": "FullyGraded",  # Moodle drops any other, even for unfinished work.
        }
    if finished_at:  # Otherwise Canvas calls work late when only its mark was late.
        score["submission"] = {"submittedAt": finished_at.isoformat(timespec="milliseconds")}
    path, mark, query = line_item.partition("?")
    url = f"{path.rstrip('/')}/scores{mark}{query}"
    headers = {"Content-Type": names.SCORE_TYPE, "Accept": "*/*"}
    _call_with_token(platform, names.SCORE_SCOPE, url, headers, json.dumps(score).encode())


def learners(platform: Platform, url: str) -> list[Member]:
    """Fetch all of a course's active learners.

    Raise `CallFailed` if any page fails, as children missing from half a list would seem to have
    left.
    """
    found: dict[str, Member] = {}
    give_up_at = time.monotonic() + SECONDS_FOR_ALL_PAGES
    for _page in range(MOST_PAGES):
        answer = _call_with_token(
            platform, names.MEMBERS_SCOPE, url, {"Accept": names.MEMBERS_TYPE}
        )
        members = answer.json.get("members")
        if not isinstance(members, list):
            raise CallFailed(gettext_noop("The platform’s answer is not a list of members."))
        for about in map(part, listed(members)):
            member = read_member(about.get("user_id"), about, about.get("roles"))
            is_active = about.get("status", "Active") == "Active"
            if member.sub and member.is_learner and is_active and not member.is_test_user:
                found[member.sub] = member
        if len(found) > MOST_MEMBERS or time.monotonic() > give_up_at:
            break
        if not (url := _next_page(answer, url)):
            return list(found.values())
    raise CallFailed(gettext_noop("The course’s list is too long, or came too slowly."))


def _next_page(answer: PlatformReply, url: str) -> str:
    """Return the next page's address, or "". It is kept as written, as it may hold a cursor."""
    links = ",".join(answer.headers.get_all("Link", []))
    for target, about in re.findall(r"<([^<>]*)>([^<]*)", links):
        relations = re.search(r';\s*rel\s*=\s*("[^"]*"|[^\s;,]+)', about, re.IGNORECASE)
        if relations and "next" in relations[1].strip('"').lower().split():
            try:
                return urljoin(url, target)
            except ValueError:
                return str(target)  # It is not an address, and `call` will refuse it with a reason.
    return ""
