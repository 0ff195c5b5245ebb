"""Tidies what people and programs put in a cell."""

import re
import unicodedata
from functools import lru_cache

# Longer than any name or ID, so that a cut cell is still refused as too long.
LONGEST_CELL = 200
# Persian and Indic spelling needs the two zero-width joiners, so they are not among these.
INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("،"): ord(",")}


def tidy(text: str) -> str:
    """Return a cell as one line of visible characters, with single spaces."""
    text = " ".join(text.split())[:LONGEST_CELL]
    # Exports write ="0041" so that a spreadsheet keeps the cell as text.
    if formula := re.fullmatch('="(.*)"', text):
        text = formula[1].replace('""', '"')
    text = INVISIBLE.sub("", text).translate(FULL_WIDTH)
    return unicodedata.normalize("NFC", " ".join(text.split()))


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Drop case and accents, so that Zoë and ZOE compare as equal."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", bare.replace("ı", "i").replace("’", "'"))


def words(text: str) -> list[str]:
    """Split text into words, without case, accents or punctuation."""
    return re.findall(r"[^\W_]+", plain(text))


def key(text: str) -> str:
    """Reduce text to its letters and digits: `First_Name` and `FIRST NAME` have the same key."""
    return "".join(words(text))


def keys(vocabulary: str) -> frozenset[str]:
    return frozenset(map(key, vocabulary.split()))
