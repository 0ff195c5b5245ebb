"""Who may become a teacher here, with a password or through a provider.

A learning platform's instructors come in another way: see `lms.actions.people`.
"""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest

from classroom.models import Invitation, School

INVITATION_KEY = "invitation"


@dataclass(frozen=True)
class Policy:
    is_open: bool
    # A verified address at one of these needs no invitation.
    domains: list[str]
    # False until an administrator or NODICE_TEACHER_SIGN_UP has said who may sign up.
    is_chosen: bool = True


def policy() -> Policy:
    """Return the rule that the environment sets, or else the one that the administrator chose."""
    if settings.NODICE_SIGN_UP_IS_SET:
        return Policy(settings.NODICE_SIGN_UP_IS_OPEN, settings.NODICE_SIGN_UP_DOMAINS)
    school = School.current()
    by_domain = school.sign_up == School.SignUp.DOMAINS
    domains = school.sign_up_domains.split() if by_domain else []
    return Policy(school.sign_up == School.SignUp.OPEN, domains, is_chosen=bool(school.sign_up))


def is_open_to(request: HttpRequest) -> bool:
    """Say whether this visitor may sign up with any address and no invitation."""
    rule = policy()
    return rule.is_open if rule.is_chosen else _is_trying_it_on_their_own_machine(request)


def _is_trying_it_on_their_own_machine(request: HttpRequest) -> bool:
    # The settings can't tell where another WSGI server listens, or that a proxy is in front.
    is_from_this_machine = (
        request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1")
        and "X-Forwarded-For" not in request.headers
    )
    return settings.NODICE_IS_FOR_THIS_MACHINE_ONLY and is_from_this_machine


def held_invitation(request: HttpRequest) -> Invitation | None:
    """Return the invitation whose link this browser opened, if it still works."""
    key = request.session.get(INVITATION_KEY)
    return Invitation.objects.open().filter(key=key).first() if key else None


def has_lost_invitation(request: HttpRequest) -> bool:
    """Say whether this browser opened a link that has since stopped working."""
    return INVITATION_KEY in request.session and held_invitation(request) is None


def takes_any_address(request: HttpRequest) -> bool:
    return is_open_to(request) or held_invitation(request) is not None


def can_verify_addresses() -> bool:
    return bool(settings.NODICE_SENDS_MAIL or settings.SOCIALACCOUNT_PROVIDERS)


def domains_that_mail_can_prove() -> list[str]:
    """Return the domains at which a typed address needs no invitation.

    Only mail can show that a typed address is someone's own, so without mail there are none.
    """
    return policy().domains if settings.NODICE_SENDS_MAIL else []


def is_at_school(email: str) -> bool:
    return email.rpartition("@")[2].lower() in policy().domains
