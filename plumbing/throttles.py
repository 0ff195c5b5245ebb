"""Limits on how often something may be done, counted where every worker sees them."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from .models import Tally


@dataclass(frozen=True)
class Throttle:
    """Allows something `limit` times in a `period`. The period starts with the first time."""

    subject: str
    limit: int
    period: timedelta

    def is_spent(self) -> bool:
        return Tally.objects.filter(
            key=self._key, count__gte=self.limit, expires_at__gt=timezone.now()
        ).exists()

    def take(self) -> bool:
        """Count one more time and return True, or return False if the limit has been reached.

        One statement both checks and counts, so requests that come at once can't pass the limit.
        """
        if self.is_spent():  # Saves a write for each request of a flood.
            return False
        now = timezone.now()
        with transaction.atomic():
            Tally.objects.filter(expires_at__lte=now).delete()
            fresh = Tally(key=self._key, expires_at=now + self.period)
            Tally.objects.bulk_create([fresh], ignore_conflicts=True)
            with_room = Tally.objects.filter(key=self._key, count__lt=self.limit)
            return bool(with_room.update(count=F("count") + 1))

    @property
    def _key(self) -> str:
        return salted_hmac("classroom.throttles", self.subject, algorithm="sha256").hexdigest()
