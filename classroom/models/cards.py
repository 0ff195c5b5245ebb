from django.db import models
from django.utils import timezone

from classroom.card_secrets import CardSecrets

from .classes import Classroom
from .people import User


class Card(models.Model):
    """A student's sign-in secrets, and the wrong tries made at them."""

    student = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="card")
    sealed = models.TextField()
    link_digest = models.CharField(max_length=64, unique=True)
    wrong_tries = models.PositiveIntegerField(default=0)
    locked_until = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"card of student {self.student_id}"

    @property
    def secrets(self) -> CardSecrets | None:
        """None when the key that sealed them is lost."""
        return CardSecrets.unseal(self.sealed)

    @property
    def is_locked(self) -> bool:
        return self.locked_until is not None and self.locked_until > timezone.now()

    @property
    def uses_pictures(self) -> bool:
        """The class that printed the card decides, as the child knows only what is on it."""
        home = self.student.home_class
        return home is None or home.sign_in == Classroom.SignIn.PICTURES
