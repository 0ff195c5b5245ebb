from typing import Any

from django.core.management.base import BaseCommand

from classroom.models import User
from gameplay.actions.learning import keep_everyone, start_afresh


class Command(BaseCommand):
    help = "Work out afresh, from the stored answers, which facts each child knows."

    def handle(self, *args: Any, **options: Any) -> None:
        start_afresh(User.objects.all())
        self.stdout.write(f"Children worked out afresh: {keep_everyone(rest_seconds=0)}.")
