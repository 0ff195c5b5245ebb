"""Recognising a person's name."""

import re
import unicodedata

from .text import key, keys, words

LIST_MARKER = re.compile(
    r"^(?:[(#]?\d{1,4}(?:\s*[.):\-–—、]+\s*|\s+)|[-*+–—]\s+(?:\[[ x]\]\s*)?|[•·◦▪●○■☐✓\uf0b7]\s*"
    r"|[a-z][.)]\s+|-(?=[^\W\d]))(?=[^\W\d_]|[\"“'])"
)
EMAIL = re.compile(r"[<(]?[\w.+\-]{1,64}@[\w\-]+\.[\w.\-]+[>)]?")
# A date, a long number or a remark after a name: "Ada Lind - 03/02/2017", "Ada (nut allergy)".
ASIDE = re.compile(
    r"\s(?:[-–—]\s.*|[(\[]?\d+[./\-]\d+[./\-]\d+.*|\+?\d{5}.*)$|\s[(\[][^\d)\]][^)\]]+[)\]]"
)
PARTICLES = keys(
    "van von de der den del dela della di da das dos du la le ter ten zu bin binti al el y e"
)
PUNCTUATION = " '’‘`´-‐–.,·・()\"“”\u200c\u200d"
SUFFIXES = keys("jr sr ii iii iv")
# Only ever a hint, for lists that don't say which name comes first.
COMMON_GIVEN_NAMES = keys(
    """ada adam ahmed aisha alejandro alex alexander ali alice amelia ana andrea anna anne antonio
    ava ben carlos carmen charlie charlotte chloe daniel david diego elena eli elijah ella emil
    emily emma ethan eva fatima felix finn francesco freya gabriel george giulia grace hannah harry
    henry hugo ines isabella isla jack jacob jakub james jan jane javier jean joao john jonas jose
    juan jules julia lara laura lea lena leo leon liam lily louis louise luca lucas lucia lucy luis
    lukas marco maria marie mary mateo max maya mehmet mei mia michael mila mohammed muhammad noah
    nora oliver olivia omar oscar pablo paul pedro peter pierre priya ruby sam samuel sara sarah
    sofia sophia sophie theo tim tom william yusuf zoe zofia александр алексей анна андрей артём
    дарья дмитрий елена иван максим мария михаил олена ольга софия γιώργος ελένη μαρία νίκος"""
)


def without_extras(cell: str) -> str:
    """Return a name without the list number, address, quotes or remark that came with it."""
    name = ASIDE.sub("", LIST_MARKER.sub("", EMAIL.sub("", cell).strip())).strip(" ,;")
    wrapped = re.fullmatch(r"""["“](.+)["”]|'(.+)'|\*\*(.+)\*\*""", name)
    return " ".join((next(filter(None, wrapped.groups())) if wrapped else name).split())


def is_blank(cell: str) -> bool:
    """Say whether a cell has only a number, a date, dashes or a word such as "n/a"."""
    figures = re.fullmatch(r"[\d\s.,:/%+\-–()#$€£]*", cell)
    return bool(figures) or not key(cell) or cell.casefold() in ("n/a", "#n/a", "#ref!", "#name?")


def looks_like_a_name(cell: str) -> bool:
    name = without_extras(cell)
    # "Player 12" is a name too.
    stem = re.sub(r"(?<=[^\W\d]{2})[ _\-]?\(?\d{1,4}\)?(?=$|[ ,])", "", name)
    if is_blank(stem) or re.search(r"[a-z]{2}\.[a-z]{2}", stem):
        return False
    if not all(map(_belongs_in_a_name, stem)):
        return False
    parts = [part for part in stem.split() if key(part) not in PARTICLES]
    lower = sum(part.islower() for part in parts)
    is_a_sentence = (
        lower > 4 or (2 <= lower < len(parts)) or (lower > 0 and re.search(r"\w{3}\.$", stem))
    )
    return len(parts) <= 7 and not is_a_sentence and not stem.endswith("。")


def _belongs_in_a_name(letter: str) -> bool:
    """Say whether a name can have this character: a letter, accent, emoji or some punctuation."""
    return unicodedata.category(letter).startswith(("L", "M", "So")) or letter in PUNCTUATION


def has_common_given_name(name: str) -> bool:
    return not COMMON_GIVEN_NAMES.isdisjoint(words(name)[:1])


def given_name_score(name: str) -> int:
    """Score above zero for a likely given name, and below zero for a likely family name."""
    particle = " " in name and key(name.split()[0]) in PARTICLES
    family_like = particle or name.startswith(("O'", "O’", "Mc")) or is_capitals(name)
    return has_common_given_name(name) - family_like


def is_capitals(name: str) -> bool:
    """Say whether a name is in capitals. Two letters don't count: they may be initials."""
    return name.isupper() and "." not in name and sum(map(str.isalpha, name)) > 2
