"""A launch: the platform asks us to begin, we send the browser back, and it returns with a token.

See section 5.1 of the 1EdTech Security Framework.
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode, urlsplit

import jwt
from django.core import signing
from django.utils.translation import gettext_noop

from lms.models import LONGEST_URL, Platform, as_problem
from plumbing.refusals import Refusal

from . import canvas, names
from .calling import is_own
from .platform_keys import key_for
from .reading import Member, exact, line, listed, part, read_member

STATE_LASTS = timedelta(minutes=10)
CLOCKS_MAY_DIFFER = timedelta(minutes=2)
LONGEST_TOKEN = 64 * 1024
LONGEST_HINT = 4000


@dataclass(frozen=True)
class Message:
    """What a launch says, once it is known to be the platform's."""

    platform: Platform
    nonce: str
    member: Member
    context_id: str
    context_title: str
    members_url: str
    # These four are empty in a request for a deep link.
    resource_id: str
    resource_title: str
    work: str
    line_item: str
    # Empty in any other launch.
    deep_linking: dict[str, Any]


def platform_asking(asked: Mapping[str, Any]) -> Platform:
    """Find the platform that asks to begin a launch.

    It need not name its client or deployment yet. The signed token names the deployment later.
    """
    platforms = Platform.objects.filter(issuer=exact(asked.get("iss"))).order_by("pk")
    if "client_id" in asked:
        platforms = platforms.filter(client_id=exact(asked["client_id"]))
    deployment = asked.get("lti_deployment_id") or asked.get("deployment_id")
    fitting = [one for one in platforms if one.deployment_id == deployment] or list(platforms)
    if not fitting and exact(asked.get("iss")) in map(canvas.issuer_of, canvas.COPIES):
        raise Refusal(
            gettext_noop(
                "This is Canvas’s test or beta site, which is not registered here. Use your "
                "school’s real Canvas, or ask an administrator to add this site as a platform."
            )
        )
    if len({platform.client_id for platform in fitting}) != 1:
        raise Refusal(
            gettext_noop("No platform is registered with issuer %(issuer)s and client %(client)s."),
            issuer=line(asked.get("iss"), 80),
            client=line(asked.get("client_id"), 80) or "?",
        )
    return fitting[0]


def begin(platform: Platform, asked: Mapping[str, Any], come_back_to: str) -> tuple[str, str]:
    """Return where to send the browser, and the nonce. Anyone can ask, so nothing is stored."""
    nonce = secrets.token_hex(16)
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": come_back_to,
        "state": signing.dumps([platform.pk, nonce], salt=__name__),
        "nonce": nonce,
    }
    for hint in ("login_hint", "lti_message_hint"):
        if hint in asked:
            query[hint] = exact(asked[hint], LONGEST_HINT)
    if not query.get("login_hint"):
        raise Refusal(gettext_noop("The platform did not say who is asking."))
    joiner = "&" if urlsplit(platform.auth_url).query else "?"
    return platform.auth_url + joiner + urlencode(query), nonce


def verify(state: str, token: str) -> Message:
    """Check a launch and return what it says, or raise `Refusal` or `KeysAreComing`.

    The caller must see that its nonce is used only once.
    """
    try:
        platform_id, nonce = signing.loads(exact(state), salt=__name__, max_age=STATE_LASTS)
        began = Platform.objects.get(pk=platform_id)
    except (signing.BadSignature, Platform.DoesNotExist):
        raise Refusal(gettext_noop("Its state is wrong, or too old.")) from None
    claims = _signed_claims(began, token)
    try:
        if claims["nonce"] != nonce:
            raise Refusal(gettext_noop("Its nonce is not the one that we sent."))
        return _message(_deployment(began, claims), claims)
    except Refusal as refusal:
        Platform.objects.filter(pk=began.pk).update(refused=as_problem(refusal))
        raise


def _signed_claims(platform: Platform, token: str) -> dict[str, Any]:
    try:
        header = jwt.get_unverified_header(exact(token, LONGEST_TOKEN))
        if header.get("alg") != "RS256":
            raise Refusal(gettext_noop("It is not signed with the RS256 algorithm."))
        claims = jwt.decode(
            token,
            key_for(platform, exact(header.get("kid"))),
            algorithms=["RS256"],
            audience=platform.client_id,
            issuer=platform.issuer,
            leeway=CLOCKS_MAY_DIFFER,
            options={"require": ["exp", "iat", "nonce", "sub"]},
        )
    except jwt.InvalidSignatureError:
        raise Refusal(gettext_noop("Its signature is wrong.")) from None
    except jwt.ExpiredSignatureError:
        raise Refusal(gettext_noop("It has expired, or a server’s clock is wrong.")) from None
    except jwt.ImmatureSignatureError:
        raise Refusal(gettext_noop("It is dated in the future: a clock is wrong.")) from None
    except jwt.InvalidIssuerError:
        raise Refusal(gettext_noop("It comes from another issuer.")) from None
    except jwt.InvalidAudienceError:
        raise _for_another_audience() from None
    except (jwt.PyJWTError, TypeError, OverflowError):
        raise Refusal(gettext_noop("Its token can’t be read, or is not whole.")) from None
    ours = platform.client_id
    if claims["aud"] not in (ours, [ours]) or claims.get("azp", ours) != ours:
        raise _for_another_audience()
    return claims


def _for_another_audience() -> Refusal:
    return Refusal(gettext_noop("Its audience is another tool."))


def _deployment(began: Platform, claims: dict[str, Any]) -> Platform:
    deployment = exact(claims.get(names.DEPLOYMENT))
    alike = {"issuer": began.issuer, "client_id": began.client_id, "keys_url": began.keys_url}
    if platform := Platform.objects.filter(deployment_id=deployment, **alike).first():
        return platform
    raise Refusal(gettext_noop("Deployment “%(id)s” is not registered."), id=deployment)


def _message(platform: Platform, claims: dict[str, Any]) -> Message:
    kind = claims.get(names.MESSAGE_TYPE)
    context = part(claims.get(names.CONTEXT))
    is_deep_linking = kind == "LtiDeepLinkingRequest"
    resource = {} if is_deep_linking else part(claims.get(names.RESOURCE_LINK))
    is_a_link = kind == "LtiResourceLinkRequest" and exact(resource.get("id"))
    if claims.get(names.VERSION) != "1.3.0" or not (is_a_link or is_deep_linking):
        raise Refusal(gettext_noop("It is not a kind of LTI 1.3 message that we take."))
    member = read_member(claims["sub"], claims, claims.get(names.ROLES))
    if not member.sub or not exact(context.get("id")):
        raise Refusal(gettext_noop("It does not name both a person and a course."))
    grades = part(claims.get(names.GRADES))
    takes_marks = names.SCORE_SCOPE in listed(grades.get("scope"))
    members_url = part(claims.get(names.MEMBERS)).get("context_memberships_url")
    return Message(
        platform,
        claims["nonce"],
        member,
        context_id=exact(context["id"]),
        context_title=line(context.get("title")) or line(context.get("label")),
        members_url=exact(members_url, LONGEST_URL),
        resource_id=exact(resource.get("id")),
        resource_title=line(resource.get("title")),
        work=exact(part(claims.get(names.CUSTOM)).get(names.WORK)),
        line_item=exact(grades.get("lineitem"), LONGEST_URL) if takes_marks else "",
        deep_linking=_deep_linking(platform, claims) if is_deep_linking else {},
    )


def _deep_linking(platform: Platform, claims: dict[str, Any]) -> dict[str, Any]:
    asked = part(claims.get(names.DEEP_LINKING))
    return_url = exact(asked.get("deep_link_return_url"), LONGEST_TOKEN)
    if not is_own(platform, return_url):
        raise Refusal(gettext_noop("Its way back is not at one of the platform’s addresses."))
    if "ltiResourceLink" not in listed(asked.get("accept_types")):
        raise Refusal(gettext_noop("The platform takes no link to a tool in this place."))
    return {
        "return_url": return_url,
        "data": exact(asked.get("data"), LONGEST_TOKEN),
        "takes_marks": asked.get("accept_lineitem") is not False,
    }
