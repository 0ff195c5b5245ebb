"""What a sign-in card says, and how it is sealed so that it can be printed again."""

import hashlib
import json
import secrets
from dataclasses import dataclass
from typing import Self

from cryptography.fernet import InvalidToken, MultiFernet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from classroom.card_words import words_in
from classroom.sealing import cipher_for

SECRET_LENGTH = 3

# Each file in static/pictures/, with its spoken name. Printed cards depend on these keys.
PICTURES = {
    "cat": _("cat"),
    "apple": _("apple"),
    "car": _("car"),
    "sun": _("sun"),
    "tree": _("tree"),
    "fish": _("fish"),
    "banana": _("banana"),
    "rocket": _("rocket"),
    "ball": _("ball"),
    "house": _("house"),
    "frog": _("frog"),
    "pizza": _("pizza"),
    "ice-cream": _("ice cream"),
    "crown": _("crown"),
    "umbrella": _("umbrella"),
    "butterfly": _("butterfly"),
}


@dataclass(frozen=True)
class CardSecrets:
    words: tuple[str, ...]
    pictures: tuple[str, ...]
    link_key: str

    @classmethod
    def draw(cls, language: str) -> Self:
        pick = secrets.SystemRandom().sample
        return cls(
            words=tuple(pick(words_in(language), SECRET_LENGTH)),
            pictures=tuple(pick(list(PICTURES), SECRET_LENGTH)),
            link_key=secrets.token_hex(16),
        )

    @classmethod
    def unseal(cls, sealed: str) -> Self | None:
        """Decrypt a card's secrets.

        Return None if neither the current key nor an old one opens them.
        """
        try:
            words, pictures, link_key = json.loads(_cipher().decrypt(sealed))
        except InvalidToken:
            return None
        return cls(tuple(words), tuple(pictures), link_key)

    def seal(self) -> str:
        plain = json.dumps([self.words, self.pictures, self.link_key])
        return _cipher().encrypt(plain.encode()).decode()

    @property
    def password(self) -> str:
        return " ".join(self.words)

    @property
    def link_path(self) -> str:
        """Return the path in the card's QR code. Opening it signs the child in."""
        return reverse("classroom:card_link", args=[self.link_key])


def link_digest(link_key: str) -> str:
    """Return the hash by which a card is found from its QR code.

    It doesn't depend on the secret key, so QR codes still work if that key is lost.
    """
    return hashlib.sha256(link_key.encode()).hexdigest()


def _cipher() -> MultiFernet:
    return cipher_for("classroom.cards")
