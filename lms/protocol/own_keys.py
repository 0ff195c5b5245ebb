"""Our keys. They are in the database, so in every backup, sealed like the children's cards."""

import secrets
import time
from datetime import timedelta
from functools import lru_cache
from typing import Any

import jwt
from cryptography.fernet import InvalidToken, MultiFernet
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from django.db import transaction
from django.utils import timezone
from jwt.algorithms import RSAAlgorithm

from classroom.sealing import cipher_for
from lms.models import OwnKey

PUBLISHED_AFTER_RETIRING = timedelta(days=1)
# What we sign is dated back, as some platforms refuse a token from their future.
SECONDS_DATED_BACK = 60
SECONDS_VALID = 300


def published() -> dict[str, Any]:
    keys = OwnKey.objects.exclude(retired_at__lt=timezone.now() - PUBLISHED_AFTER_RETIRING)
    return {"keys": list(keys.order_by("-pk").values_list("public", flat=True))}


def rotate() -> OwnKey:
    private = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    pem = private.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    kid = secrets.token_hex(16)
    numbers = RSAAlgorithm.to_jwk(private.public_key(), as_dict=True)
    public = {"kty": "RSA", "alg": "RS256", "use": "sig", "kid": kid}
    public |= {"n": numbers["n"], "e": numbers["e"]}
    with transaction.atomic():
        OwnKey.objects.filter(retired_at=None).update(retired_at=timezone.now())
        return OwnKey.objects.create(kid=kid, sealed=_cipher().encrypt(pem).decode(), public=public)


def current() -> tuple[str, bytes]:
    """Return the ID and the PEM of the key to sign with.

    A key that the site's secret no longer opens is replaced. Platforms fetch the new one unasked.
    """
    key = OwnKey.objects.order_by("pk").last() or rotate()
    try:
        return key.kid, _cipher().decrypt(key.sealed)
    except InvalidToken:
        key = rotate()
        return key.kid, _cipher().decrypt(key.sealed)


def sign(claims: dict[str, Any]) -> str:
    kid, pem = current()
    now = int(time.time())
    times = {"iat": now - SECONDS_DATED_BACK, "exp": now + SECONDS_VALID}
    return jwt.encode(claims | times, _loaded(pem), "RS256", headers={"kid": kid})


@lru_cache(maxsize=2)
def _loaded(pem: bytes) -> Any:
    return serialization.load_pem_private_key(pem, password=None)


def _cipher() -> MultiFernet:
    return cipher_for("lms.keys")
