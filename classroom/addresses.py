"""Finding the owner of an email address.

Anyone can type any address, so a teacher's second address counts only once it is confirmed.
"""

from allauth.account.models import EmailAddress
from django.db.models import Q

from classroom.models import User


def owner_of(email: str) -> User | None:
    """Return the teacher who confirmed this address, or else the first whose main address it is."""
    held = EmailAddress.objects.filter(Q(verified=True) | Q(primary=True), email__iexact=email)
    if address := held.order_by("-verified", "pk").first():
        return address.user
    return User.objects.filter(role=User.Role.TEACHER, email__iexact=email).order_by("pk").first()


def drop_unproven_claims(email: str) -> None:
    EmailAddress.objects.filter(email__iexact=email, verified=False, primary=False).delete()
