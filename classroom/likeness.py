"""Says whether two names are the same, or are alike enough to ask a teacher about."""

import re
import unicodedata
from difflib import SequenceMatcher

from classroom.rosters.entries import SHORTEST_SURE_ID, id_key
from classroom.rosters.text import plain

Words = tuple[str, ...]

# Letters whose stroke or join is not an accent to Unicode, as people type them without it.
PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "æ": "ae", "œ": "oe", "þ": "th", "'": ""}
)
# German and Nordic offices write two letters where they can't write the accent.
SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
# One letter more or less in a word of four is alike. Maria and Mario are not.
ALIKE_FROM = 0.85
STEM = 3


class Identity:
    """What a child is recognised by: an ID, the name on the list, and the name that they use."""

    def __init__(self, roster_id: str, listed_as: str, name: str) -> None:
        self.id = id_key(roster_id)
        self.listed_as = _words(listed_as or name)
        self.spellings = {*_spellings(listed_as or name), *_spellings(name)}
        self.letters = {"".join(spelling) for spelling in self.spellings}
        self.in_any_order = {tuple(sorted(spelling)) for spelling in self.spellings}
        self.words = {word for spelling in self.spellings for word in spelling}

    @property
    def has_sure_id(self) -> bool:
        return len(self.id) >= SHORTEST_SURE_ID

    @property
    def has_family_name(self) -> bool:
        """Say whether the name is more than a given name, or a nickname such as "Player 12"."""
        for given, *rest in self.spellings:
            # Chinese, Japanese and Korean names are written as one word.
            if unicodedata.east_asian_width(given[0]) == "W" or not all(map(str.isdigit, rest)):
                return True
        return False

    @property
    def stems(self) -> set[str]:
        """The starts of its words. Names that are alike share one, so a search can use them."""
        return {word[:STEM] for word in self.words}

    def has_id_of(self, other: "Identity") -> bool:
        return bool(self.id) and self.id == other.id

    def is_written_as(self, other: "Identity") -> bool:
        """Compare names in the order written, ignoring case, accents, spaces and punctuation."""
        return not self.letters.isdisjoint(other.letters)

    def has_name_of(self, other: "Identity") -> bool:
        """Compare names in any order, so that Kovács Bence is Bence Kovács."""
        return self.is_written_as(other) or not self.in_any_order.isdisjoint(other.in_any_order)

    def shares_a_word_with(self, other: "Identity") -> bool:
        return not self.words.isdisjoint(other.words)

    def resembles(self, other: "Identity") -> bool:
        """Say whether one name could be a shorter, fuller or misspelled form of the other."""
        return self.has_name_of(other) or any(
            _names_are_alike(one, two) for one in self.spellings for two in other.spellings
        )


def _spellings(name: str) -> set[Words]:
    return {_words(name), _words(name.casefold().translate(SPELLED_OUT))}


def _words(name: str) -> Words:
    """Split at spaces and punctuation. The vowel marks of Indian scripts stay in their words."""
    letters = plain(name).translate(PLAIN_LETTERS)
    return tuple(re.sub(r"[\-‐–.,·・()\"“”]", " ", letters).split()) or (name or " ",)


def _names_are_alike(one: Words, other: Words) -> bool:
    if _digits(one) != _digits(other):
        return False  # Player 1 is not Player 12.
    (given, *rest), (other_given, *other_rest) = sorted([one, other], key=len)
    if rest and {given, *rest} <= {other_given, *other_rest}:
        return True
    if not all(any(_words_are_alike(word, each) for each in other_rest) for word in rest):
        return False
    short, long = sorted([given, other_given], key=len)
    if not set(rest).isdisjoint(other_rest):
        return _words_are_alike(short, long) or _is_a_pet_form(short, long)
    return len(short) > 1 and _words_are_alike(short, long)


def _digits(name: Words) -> list[str]:
    return re.findall(r"\d+", " ".join(name))


def _words_are_alike(one: str, other: str) -> bool:
    """One starts the other, or they differ by a slip in typing."""
    short, long = sorted([one, other], key=len)
    has_swapped_letters = (
        len(short) > STEM and short[0] == long[0] and sorted(short) == sorted(long)
    )
    if long.startswith(short) or has_swapped_letters:
        return True
    matcher = SequenceMatcher(None, short, long)
    return matcher.quick_ratio() >= ALIKE_FROM and matcher.ratio() >= ALIKE_FROM


def _is_a_pet_form(short: str, long: str) -> bool:
    """As Katie is of Katherine, and Beth is of Elizabeth."""
    if len(short) <= STEM:
        return False
    return long.endswith(short) or (short.endswith(("y", "ie")) and short[:STEM] == long[:STEM])
