"""Tidying what people and programs put in a cell."""

import re
import unicodedata
from contextlib import suppress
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
    """One line of composed, visible characters with single spaces."""
    text = " ".join(text.split())[:LONGEST_CELL]
    # UTF-8 that a spreadsheet once opened as Western text: "JosÃ©".
    if re.search("[Â-Å][^\x00-\x7f]|[ÐÑ][^\x00-\x7f][ÐÑ]", text):
        with suppress(UnicodeError):
            text = text.encode("cp1252").decode()
    text = INVISIBLE.sub("", text).translate(FULL_WIDTH)
    return unicodedata.normalize("NFC", " ".join(text.split()))


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Without case or accents, which are too little to tell Zoë from Zoe by."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", bare.replace("ı", "i").replace("’", "'"))


def words(text: str) -> list[str]:
    """The words of a label, whatever its case, accents and punctuation."""
    return re.findall(r"[^\W_]+", plain(text))


def key(text: str) -> str:
    """`First_Name`, `first name` and `FIRSTNAME` have one key."""
    return "".join(words(text))


def keys(vocabulary: str) -> frozenset[str]:
    return frozenset(map(key, vocabulary.split()))
