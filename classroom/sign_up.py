"""Who may become a teacher here."""

from django.conf import settings
from django.http import HttpRequest

from classroom.models import Invitation

INVITATION_KEY = "invitation"


def held_invitation(request: HttpRequest) -> Invitation | None:
    """The invitation whose link this browser opened, while it is still good."""
    key = request.session.get(INVITATION_KEY)
    return Invitation.objects.open().filter(key=key).first() if key else None


def takes_any_address(request: HttpRequest) -> bool:
    return settings.NODICE_SIGN_UP_IS_OPEN or held_invitation(request) is not None


def is_at_school(email: str) -> bool:
    return email.rpartition("@")[2].lower() in settings.NODICE_SIGN_UP_DOMAINS
