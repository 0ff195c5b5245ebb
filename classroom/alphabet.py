"""The order of names in a list."""

import re
import unicodedata

LONGEST_KEY = 170
# Letters that Unicode does not take apart into a plain letter and an accent.
PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


def sort_key(name: str) -> str:
    """Return a key that sorts names without case or accents, so that Émile is among the Es."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return bare.translate(PLAIN_LETTERS)[:LONGEST_KEY]


def numbers_in_order(name: str) -> str:
    """Return a sort key that puts Year 2 before Year 10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(10), sort_key(name))
