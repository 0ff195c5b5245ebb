"""Short codes that a child can copy from a board."""

import secrets
import unicodedata

# No look-alikes (0 O Q D, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and no vowels to spell words with.
DIGITS = "3479"
ALPHABET = "CFHJKMNPRTWXY" + DIGITS
CLASS_CODE_LENGTH = 7


def new_code(length: int, alphabet: str = ALPHABET) -> str:
    return "".join(secrets.choice(alphabet) for _ in range(length))


def new_class_code() -> str:
    return new_code(CLASS_CODE_LENGTH)


def read_code(typed: str) -> str:
    """Return a typed code as it is stored: in capitals, with no spaces or dashes."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
