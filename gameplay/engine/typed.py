"""Reading what people type, and writing numbers back."""

import re
import unicodedata
from fractions import Fraction

from plumbing.refusals import gettext_noop

from .faces import HIGHEST_NUMBER, Face, Sign
from .refusals import Unreadable

LONGEST_TEXT = 200
LONGEST_ANSWER = 24

SPELLINGS = {
    **dict.fromkeys("+", Sign.ADD),
    **dict.fromkeys("-−–—‐‑", Sign.SUBTRACT),
    **dict.fromkeys("xX*×·⋅∙", Sign.MULTIPLY),
    **dict.fromkeys("/÷:⁄∕", Sign.DIVIDE),
}

_TOKEN = re.compile(r"[0-9]+(?:[.,][0-9]+)?|\S")
_DECIMAL = re.compile(r"[0-9]+(?:\.[0-9]*)?|\.[0-9]+")
_MIXED_NUMBER = re.compile(r"([0-9]+) +([0-9]+) *÷ *([0-9]+)")
# Thousands marked with one separator, and any decimals with the other.
_THOUSANDS = re.compile(r"([1-9][0-9]{0,2}([.,])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")


def _plain(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    if character.isspace():
        return " "
    if unicodedata.category(character) == "Cf":
        return ""
    # Normalise only wide and small forms. Doing it for all would turn 3² into 32 and 1½ into 11/2.
    form = unicodedata.decomposition(character)
    if form.startswith(("<wide>", "<small>")):
        character = unicodedata.normalize("NFKC", character)
    elif form.startswith("<fraction>"):
        return " " + plain(unicodedata.normalize("NFKC", character))
    return SPELLINGS.get(character, character)


def plain(text: str) -> str:
    """The same text with one spelling for each digit and sign."""
    if len(text) > LONGEST_TEXT:
        raise Unreadable(
            gettext_noop("That is too long. Use %(most)s characters at most."), most=LONGEST_TEXT
        )
    return "".join(map(_plain, text)).strip()


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(plain(text))


def read_face(token: str, highest: int = HIGHEST_NUMBER) -> Face:
    if token in SPELLINGS:
        return SPELLINGS[token]
    whole = re.fullmatch(r"([0-9]+)(?:[.,]0+)?", token)
    if not whole:
        raise Unreadable(
            gettext_noop("A die shows a whole number or a sign (+ - x /), not “%(text)s”."),
            text=token if token.isprintable() else ascii(token).strip("'"),
        )
    if int(whole[1]) > highest:
        raise Unreadable(
            gettext_noop("The numbers on dice go up to %(most)s. Put a space between two dice."),
            most=highest,
        )
    return int(whole[1])


def read_faces(text: str, expected: int, highest: int = HIGHEST_NUMBER) -> tuple[Face, ...]:
    """Read faces that are separated by spaces or commas.

    A comma inside a number, as in `4,0`, separates two dice only if the count is wrong otherwise.
    """
    found = [token for token in tokens(text) if token not in ",;"]
    if len(found) != expected:
        found = tokens(re.sub("[,;]", " ", plain(text)))
    return tuple(read_face(token, highest) for token in found)


def read_answer(text: str, expected: Fraction | int | None = None) -> Fraction:
    """A typed answer: whole, negative, a fraction or a decimal.

    >>> [str(read_answer(text)) for text in ("０７", "−2", "1,5", "3/2", "1 1/2", "1,200")]
    ['7', '-2', '3/2', '3/2', '3/2', '1200']

    A comma or a point may mark thousands or decimals. If one reading is `expected`, it is taken.

    >>> str(read_answer("1,375", expected=Fraction(11, 8)))
    '11/8'
    """
    text = plain(text)
    if not text:
        raise Unreadable(gettext_noop("Type your answer first."))
    negative = text.startswith(Sign.SUBTRACT)
    sizes = _sizes(text[1:].strip() if text[0] in (Sign.SUBTRACT, Sign.ADD) else text)
    if not sizes:
        raise Unreadable(gettext_noop("Type a number, like 4."))
    readings = [-size if negative else size for size in sizes]
    number = next((reading for reading in readings if reading == expected), readings[0])
    if Sign.DIVIDE in text and number.denominator == 1:
        raise Unreadable(gettext_noop("That is a whole number. Finish working it out."))
    return number


def _sizes(text: str) -> list[Fraction]:
    """Every reading of a number or a fraction with no sign, the likeliest first."""
    if (mixed := _MIXED_NUMBER.fullmatch(text)) and 0 < int(mixed[2]) < int(mixed[3]):
        text = f"{int(mixed[1]) * int(mixed[3]) + int(mixed[2])}÷{int(mixed[3])}"
    text = text.replace(" ", "")
    if len(text) > LONGEST_ANSWER:
        return []
    top, divides, bottom = text.partition(Sign.DIVIDE)
    bottoms = _decimals(bottom) if divides else [Fraction(1)]
    return [above / below for above in _decimals(top) for below in bottoms if below]


def _decimals(text: str) -> list[Fraction]:
    with_point = text.replace(",", ".")
    readings = [Fraction(with_point)] if _DECIMAL.fullmatch(with_point) else []
    if grouped := _THOUSANDS.fullmatch(text):
        whole, separator, decimals = grouped.groups()
        thousands = Fraction(f"{whole.replace(separator, '')}.{decimals or 0}")
        return [thousands, *readings] if separator == "," else [*readings, thousands]
    return readings


def write_number(number: Fraction | int) -> str:
    return str(number).replace("-", Sign.SUBTRACT)
