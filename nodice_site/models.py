from django.db import models


class KeyFingerprint(models.Model):
    """Which secret key this database goes with. It has one row, and reveals nothing of the key."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest


class DatabaseId(models.Model):
    """Tells this database's backups from any other's. It has one row."""

    code = models.CharField(max_length=8)

    def __str__(self) -> str:
        return self.code


class DailyBackup(models.Model):
    """One day's backup. The server that manages to insert this row is the one that makes it."""

    day = models.DateField(primary_key=True)
    tried_at = models.DateTimeField()
    server = models.CharField(max_length=255)
    # Empty until the file has been written and read back.
    made_at = models.DateTimeField(null=True, blank=True)
    # The number in the file's name.
    number = models.PositiveIntegerField(default=0)
    size = models.PositiveBigIntegerField(default=0)
    # What went wrong with the last try, or with its second copy, in the words of the server's log.
    problem = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Backup of {self.day}"
