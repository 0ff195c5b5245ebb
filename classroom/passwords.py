"""Teachers' passwords."""

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

SHORTEST = 10
LONGEST = 200


class Argon2idHasher(Argon2PasswordHasher):
    """Argon2id with less memory than Django's.

    Django's default of 100 MiB on eight lanes would stall a small server's games.
    """

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1


class LengthValidator:
    def validate(self, password: str, user: object = None) -> None:
        if not SHORTEST <= len(password) <= LONGEST:
            raise ValidationError(self.get_help_text(), code="password_length")

    def get_help_text(self) -> str:
        return _("Use %(shortest)d to %(longest)d characters.") % {
            "shortest": SHORTEST,
            "longest": LONGEST,
        }
