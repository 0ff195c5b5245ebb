import secrets
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from .classes import Classroom
from .people import User

INVITATION_DAYS = 14


def new_key() -> str:
    return secrets.token_hex(16)


def new_expiry() -> datetime:
    return timezone.now() + timedelta(days=INVITATION_DAYS)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(expires_at__gt=timezone.now())


class Invitation(models.Model):
    """A link that lets one person become a teacher here, and teach the class that it may name."""

    key = models.CharField(max_length=32, unique=True, default=new_key)
    email = models.EmailField(blank=True)
    classroom = models.ForeignKey(
        Classroom, models.CASCADE, null=True, blank=True, related_name="invitations"
    )
    invited_by = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="invitations_sent"
    )
    expires_at = models.DateTimeField(default=new_expiry)
    # True for the set-up link, which exists only while the school has no administrator.
    makes_administrator = models.BooleanField(default=False, db_default=False)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"invitation {self.pk}"

    def get_absolute_url(self) -> str:
        route = "classroom:set_up" if self.makes_administrator else "classroom:invitation"
        return reverse(route, args=[self.key])
