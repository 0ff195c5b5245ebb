"""The secret in a link that resets a teacher's password."""

from allauth.account.models import EmailAddress
from django.contrib.auth.tokens import PasswordResetTokenGenerator

from classroom.models import User


class ResetTokens(PasswordResetTokenGenerator):
    """Makes links that also end with a change of addresses, or of `User.reset_links_ended_at`.

    It can't extend allauth's class, because allauth imports this file from that class's module.
    """

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        others = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
        addresses = "|".join(sorted({user.email, *others} - {""}))
        ended = user.reset_links_ended_at.timestamp() if user.reset_links_ended_at else ""
        return f"{super()._make_hash_value(user, timestamp)}{addresses}{ended}"
