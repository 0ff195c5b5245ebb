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
    # Set after a move: the class whose code is on the printed card, and whether the card shows
    # pictures.
    made_for = models.ForeignKey(
        Classroom, models.SET_NULL, null=True, blank=True, related_name="cards_taken_away"
    )
    made_with_pictures = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"card of student {self.student_id}"

    @property
    def secrets(self) -> CardSecrets | None:
        """The card's secrets, or None if the key that sealed them is lost."""
        return CardSecrets.unseal(self.sealed)

    @property
    def is_locked(self) -> bool:
        return self.locked_until is not None and self.locked_until > timezone.now()

    @property
    def uses_pictures(self) -> bool:
        """Whether the child signs in with pictures.

        The class that printed the card decides, as the child knows only what is on it.
        """
        if self.made_for_id:
            return self.made_with_pictures
        home = self.student.home_class or Classroom.objects.listing([self.student]).first()
        return home is None or home.sign_in == Classroom.SignIn.PICTURES

    def code_to_print(self, classroom: Classroom) -> str:
        """Return the class code for a picture card that is printed from this class.

        It must be the code of a class whose sign-in page lists the child.
        """
        if classroom.sign_in == Classroom.SignIn.PICTURES:
            return classroom.code
        return (self.made_for or self.student.home_class or classroom).code
