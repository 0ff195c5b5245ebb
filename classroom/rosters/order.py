"""Splitting a whole name into given and family names, and guessing a list's order of them."""

import re
import unicodedata
from collections import Counter
from enum import StrEnum

from .names import PARTICLES, SUFFIXES, has_common_given_name, is_capitals
from .text import key, keys


class Order(StrEnum):
    """How a list writes its names. The examples are of "Ana Luz Vega"."""

    # Whatever each name suggests: a comma or capitals mark the family name.
    AS_WRITTEN = "as_written"
    ONE_GIVEN = "one_given"  # Ana | Luz Vega
    ONE_FAMILY = "one_family"  # Ana Luz | Vega
    # For names in two columns, this swaps them.
    FAMILY_FIRST = "family_first"  # Luz Vega | Ana
    TWO_FAMILY_FIRST = "two_family_first"  # Vega | Ana Luz
    ALL_GIVEN = "all_given"


# In each pair, a name from the first set followed by one from the second is usually one given name,
# such as Mary Jane.
DOUBLE_GIVEN = [
    (
        keys("mary marie maria ana anna anne ann sarah sara betty billie ella ellie lily emma amy"),
        keys("ann anne jane jo lou beth kate mae marie maria claire louise sofia jose luisa paula"),
    ),
    (keys("jean juan john jose joao"), keys("luc paul pierre pablo carlos luis pedro baptiste")),
]
# Vietnamese names are written with these first, whatever the heading.
WRITTEN_FIRST = keys("nguyễn trần phạm huỳnh hoàng")
NAMES_TO_JUDGE = 100


def is_double_given(name: str) -> bool:
    parts = [key(part) for part in name.split()]
    return len(parts) == 2 and any(parts[0] in one and parts[1] in two for one, two in DOUBLE_GIVEN)


def guess_order(names: list[str]) -> Order | None:
    """Return a family-first order if enough names show one.

    One or two are not enough, because James and Thomas are family names too.
    """
    votes: Counter[Order] = Counter()
    split = [_units(name.split()) for name in names[:NAMES_TO_JUDGE] if "," not in name]
    split = [parts for parts in split if len(parts) > 1]
    for parts in split:
        given_at = next((n for n, part in enumerate(parts) if has_common_given_name(part)), None)
        is_marked = is_capitals(parts[0]) and not parts[-1].isupper()
        if is_marked or key(parts[0]) in WRITTEN_FIRST or given_at == 1:
            votes[Order.FAMILY_FIRST] += 1
        elif given_at is not None:
            votes[Order.TWO_FAMILY_FIRST if given_at else Order.ONE_GIVEN] += 1
    one, two = votes[Order.FAMILY_FIRST], votes[Order.TWO_FAMILY_FIRST]
    if one + two < max(2, len(split) / 5) or one + two <= 3 * votes[Order.ONE_GIVEN]:
        return None
    return Order.TWO_FAMILY_FIRST if two > one else Order.FAMILY_FIRST


def split_name(name: str, order: Order = Order.AS_WRITTEN) -> tuple[str, str]:
    """Split "Sam Kim", "Kim, Sam" or "KIM Sam" into the given name and the family name."""
    parts = [part.strip() for part in name.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if _is_suffix(part)]
    parts = [part for part in parts if part not in suffixes]
    if order == Order.ALL_GIVEN:
        given, family = " ".join(parts), ""
    elif len(parts) < 2:
        given, family = _split_words("".join(parts).split(), order)
    elif order in (Order.ONE_GIVEN, Order.ONE_FAMILY):
        given, family = parts[:2]
    else:
        family, given = parts[:2]
    before, _space, last = given.rpartition(" ")
    if before and family and _is_suffix(last):
        given, suffixes = before, [last, *suffixes]
    return given, " ".join([family, *suffixes]).strip()


def is_hard_to_split(name: str) -> bool:
    """Say whether there are three names or more, and no comma or capitals mark the family's."""
    parts = _units([word for word in name.split() if not _is_suffix(word)])
    is_marked = "," in name or (any(map(is_capitals, parts)) and not name.isupper())
    return len(parts) > 2 and not is_marked


def preferred_within(name: str) -> str:
    """Find the Sam of `Samuel "Sam" Kim` or `Samuel (Sam) Kim`."""
    found = re.search(r"""\w ["“(']([^\W\d]{2,})["”)'] \w""", name)
    return found[1] if found and found[1].istitle() else ""


def _split_words(words: list[str], order: Order) -> tuple[str, str]:
    whole = " ".join(words)
    if len(words) < 2:
        return whole, ""
    if order == Order.AS_WRITTEN and _is_said_whole(words):
        return whole, ""
    parts = _units(words)
    if order in (Order.ONE_GIVEN, Order.ONE_FAMILY) or len(parts) < 2:
        family_words = len(parts[-1].split()) if order == Order.ONE_FAMILY else len(words)
        return _cut(words, max(1, len(words) - family_words))

    capitals = next((n for n, word in enumerate(words) if not _in_family_name(word)), 0)
    # A particle in front may be in small letters, as in "de la CRUZ Ana".
    in_capitals = " ".join(words[:capitals]).lstrip("devanlo' ")
    if is_capitals(in_capitals) or (order != Order.AS_WRITTEN and in_capitals.isupper()):
        return _cut(words, capitals)[::-1]
    if order == Order.AS_WRITTEN:
        return _cut(words, 2 if is_double_given(" ".join(words[:2])) else 1)
    families = 2 if order == Order.TWO_FAMILY_FIRST and len(parts) > 2 else 1
    return _cut(parts, families)[::-1]


def _is_said_whole(words: list[str]) -> bool:
    """Say whether a name is left unsplit: a Chinese, Japanese or Korean one, or "Player 12"."""
    is_numbered = len(words) == 2 and words[1].strip("()").isdigit()
    return is_numbered or unicodedata.east_asian_width(words[0][0]) == "W"


def _cut(words: list[str], at: int) -> tuple[str, str]:
    return " ".join(words[:at]), " ".join(words[at:])


def _units(words: list[str]) -> list[str]:
    """Group the words so that "van der Berg" is one. Vietnamese Lê and Văn join nothing."""
    units: list[str] = []
    joins = False
    for word in words:
        if joins or (units and _is_suffix(word)):
            units[-1] += f" {word}"
        else:
            units.append(word)
        joins = word.casefold() in PARTICLES
    return units if len(units) > 1 else words


def _is_suffix(word: str) -> bool:
    return key(word) in SUFFIXES and word != "Ii"


def _in_family_name(word: str) -> bool:
    return word.isupper() or word in PARTICLES
