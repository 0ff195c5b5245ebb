from django.db import models


class KeyFingerprint(models.Model):
    """Which secret key this database goes with. It has one row, and reveals nothing of the key."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest
