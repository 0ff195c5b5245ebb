import sys
from typing import Any

from allauth.account.models import EmailAddress
from django.core.management.base import BaseCommand, CommandError, CommandParser

from classroom.actions.administrators import make_administrator
from classroom.addresses import owner_of
from classroom.models import User
from plumbing.refusals import Refusal


class Command(BaseCommand):
    help = "Make a teacher an administrator, who can see and change every class."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", help="the address that the teacher signs in with")
        parser.add_argument(
            "--yes",
            action="store_true",
            help="do not ask, as the address's owner has told you that they made the account",
        )

    def handle(self, *args: Any, email: str, yes: bool, **options: Any) -> None:
        email = email.strip()
        teacher = owner_of(email)
        if teacher is None:
            raise CommandError(
                f"No teacher has the address {email}. They need to sign up first. "
                "`nodice invite_teacher` prints a link for that."
            )
        is_confirmed = EmailAddress.objects.filter(email__iexact=email, verified=True).exists()
        if not (is_confirmed or yes or teacher.is_administrator):
            self.ask_whether_it_is_them(teacher, email)
        try:
            make_administrator(teacher, by=None)
        except Refusal as refusal:
            raise CommandError(refusal) from None
        self.stdout.write(
            f"{teacher.email}, who signed up on {teacher.date_joined:%Y-%m-%d}, is an "
            "administrator. Their pages now have a link called School."
        )

    def ask_whether_it_is_them(self, teacher: User, email: str) -> None:
        """Describe the account, and stop unless the answer is yes.

        Anyone who may sign up can type someone else's address. A script has nobody to ask, so it
        goes on only for a teacher who was invited.
        """
        classes = ", ".join(teacher.classes_taught.order_by("name").values_list("name", flat=True))
        self.stdout.write(
            f"Nobody has confirmed {email}, so someone else may have typed it.\n"
            f"  Name:      {teacher}\n"
            f"  Signed up: {teacher.date_joined:%Y-%m-%d %H:%M} UTC\n"
            f"  Classes:   {classes or 'none'}"
        )
        if not sys.stdin.isatty():
            if teacher.was_invited:
                return
            raise CommandError(
                "Nothing was changed, as there is no record that this teacher was invited. If the "
                "address's owner has told you that they made this account, add --yes."
            )
        answer = input("Has the address's owner told you that they made this account? [y/N] ")
        if answer.strip().lower() not in ("y", "yes"):
            raise CommandError(
                "Nothing was changed. While there is no administrator, `nodice serve` prints a "
                "set-up link. Give that to the right person."
            )
