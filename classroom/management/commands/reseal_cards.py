from typing import Any

from django.core.management.base import BaseCommand, CommandError

from classroom.actions.cards import reseal_cards


class Command(BaseCommand):
    help = "Encrypt every sign-in card with the current secret key, so that old keys can go."

    def handle(self, *args: Any, **options: Any) -> None:
        resealed, unreadable = reseal_cards()
        self.stdout.write(f"Cards now under the current key: {resealed}.")
        if unreadable:
            raise CommandError(
                f"Cards that no key opens: {unreadable}. "
                "Put their key in NODICE_OLD_SECRET_KEYS, or have teachers make new cards."
            )
