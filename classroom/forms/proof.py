"""The form with which a child proves who they are, by what is on their card."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.actions.cards import GuessResult, try_secret
from classroom.card_secrets import PICTURES, SECRET_LENGTH
from classroom.models import User

# Keyboards must neither correct nor remember what a child copies from a card.
AS_TYPED = {
    "autocomplete": "off",
    "autocapitalize": "none",
    "autocorrect": "off",
    "spellcheck": "false",
}

_REFUSALS = {
    GuessResult.WRONG: _("That is not it. Look at your card and try again."),
    GuessResult.LOCKED: _("Too many tries. Ask your teacher, or scan the QR code on your card."),
    GuessResult.UNREADABLE: _("This card is too old. Ask your teacher for a new one."),
}


def check_secret(student: User, guess: str, *, pictures: bool) -> None:
    verdict = try_secret(student, guess, pictures=pictures)
    if verdict is not GuessResult.RIGHT:
        raise forms.ValidationError(_REFUSALS[verdict], code=verdict.name.lower())


def words_field() -> forms.CharField:
    return forms.CharField(
        label=_("Your three words"), max_length=100, widget=forms.TextInput(AS_TYPED)
    )


class ProofForm(forms.Form):
    """Valid when `secret` is the student's pictures or words, whichever their card shows.

    It signs nobody in. Validating counts a try towards the student's lock, so do it outside any
    transaction that may roll back. `classroom/_proof.html` draws it, inside your own <form>.
    """

    secret = words_field()

    def __init__(self, student: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.student = student
        self.pictures = PICTURES if student.card.uses_pictures else {}
        self.slots = range(SECRET_LENGTH)
        if self.pictures:
            self.fields["secret"].error_messages["required"] = _("Tap your three pictures.")

    def clean_secret(self) -> str:
        secret: str = self.cleaned_data["secret"]
        check_secret(self.student, secret, pictures=bool(self.pictures))
        return secret
