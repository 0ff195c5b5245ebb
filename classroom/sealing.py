"""Encrypting the secrets that must be read again, under the server's own key."""

import base64

from cryptography.fernet import Fernet, MultiFernet
from django.conf import settings
from django.utils.crypto import salted_hmac


def cipher_for(purpose: str) -> MultiFernet:
    """Return a cipher that encrypts with the current key, and decrypts with old keys too.

    Never change a `purpose`: what was encrypted for it could no longer be read.
    """
    keys = (
        salted_hmac(purpose, "seal", secret, algorithm="sha256").digest()
        for secret in [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    )
    return MultiFernet([Fernet(base64.urlsafe_b64encode(key)) for key in keys])
