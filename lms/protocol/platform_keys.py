"""A platform's public keys, kept in its row so that a class's launches make no calls."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop
from jwt import InvalidKeyError
from jwt.algorithms import RSAAlgorithm

from lms.models import Platform
from plumbing.refusals import Refusal

from .calling import CallFailed, PlatformReply, call
from .reading import exact, listed, part

# After this long they are fetched again, so that a key that was withdrawn stops working.
FRESH_FOR = timedelta(hours=1)
# Fetches are spaced out, as each holds a thread that moves need, and anyone can cause one by
# sending an unknown `kid`.
BETWEEN_FETCHES = timedelta(seconds=5)
SECONDS_FOR_A_FETCH = 4
FEWEST_BITS = 2048


class KeysAreComing(Exception):
    """Another launch has only just asked for them. Try again in a moment."""


def key_for(platform: Platform, kid: str) -> Any:
    now = timezone.now()
    is_fresh = platform.keys_asked_at and platform.keys_asked_at > now - FRESH_FOR
    if kid not in platform.keys or not is_fresh:
        rested = Q(keys_asked_at=None) | Q(keys_asked_at__lte=now - BETWEEN_FETCHES)
        if Platform.objects.filter(rested, pk=platform.pk).update(keys_asked_at=now):
            try:
                fetch_keys(platform)
            except CallFailed:
                if kid not in platform.keys:
                    raise
        elif kid not in platform.keys:
            raise KeysAreComing
    if kid not in platform.keys:
        raise Refusal(gettext_noop("It was signed with a key that the platform does not publish."))
    return RSAAlgorithm.from_jwk(platform.keys[kid])


def fetch_keys(platform: Platform) -> PlatformReply:
    answer = call(platform, platform.keys_url, seconds=SECONDS_FOR_A_FETCH).or_fail()
    keys = {}
    for key in map(part, listed(answer.json.get("keys"))):
        public = {name: exact(key.get(name), 2000) for name in ("kty", "n", "e")}
        if (kid := exact(key.get("kid"))) and key.get("use", "sig") == "sig" and _is_sound(public):
            keys[kid] = public
    if not keys:
        raise CallFailed(gettext_noop("The key set’s address gives no RSA key that we can use."))
    platform.keys = keys
    Platform.objects.filter(pk=platform.pk, keys_url=platform.keys_url).update(keys=keys)
    return answer


def _is_sound(public: dict[str, str]) -> bool:
    try:
        return RSAAlgorithm.from_jwk(public).key_size >= FEWEST_BITS
    except (InvalidKeyError, ValueError):
        return False
