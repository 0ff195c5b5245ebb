from typing import ClassVar

from django.db import connection, models

from classroom.models import User


class Counter(models.Model):
    user_id = models.BigIntegerField(primary_key=True)
    count = models.PositiveIntegerField(default=0)

    objects: ClassVar[models.Manager["Counter"]] = models.Manager()

    def __str__(self) -> str:
        return str(self.count)


class Entry(models.Model):
    counter = models.ForeignKey(Counter, models.CASCADE)
    count = models.PositiveIntegerField()

    objects: ClassVar[models.Manager["Entry"]] = models.Manager()

    def __str__(self) -> str:
        return str(self.count)


def create_tables() -> None:
    """Make the baseline's tables, and a counter for everyone in the school."""
    with connection.schema_editor() as editor:
        editor.create_model(Counter)
        editor.create_model(Entry)
    Counter.objects.bulk_create(Counter(user_id=user.pk) for user in User.objects.all())


def count_entries() -> int:
    return Entry.objects.count()
