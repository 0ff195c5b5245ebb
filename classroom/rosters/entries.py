"""The children in a table, once each column has a meaning."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from .limits import MAX_ID_LENGTH, MAX_NAME_LENGTH, MAX_STUDENTS, RosterError
from .names import is_blank, split_name, without_extras
from .not_students import LABELS, LeftOut, is_adults_name, is_title
from .table import Meaning, Row, Table
from .text import key

# Past this many different names, the column is no ID, and comparing them all would be slow.
MAX_SHARING_AN_ID = 5


@dataclass(frozen=True)
class Entry:
    line: int
    given: str
    family: str = ""
    roster_id: str = ""
    left_out: LeftOut | None = None

    @property
    def name(self) -> str:
        return f"{self.given} {self.family}".strip()


def list_entries(table: Table) -> list[Entry]:
    """Every row with something where its name should be, and why if it is left out."""
    entries = []
    listed: dict[str, list[Entry]] = defaultdict(list)
    students = 0
    for row in table.rows:
        entry = _entry(row, table.meanings)
        if is_blank(entry.name):
            continue
        if entry.roster_id and not entry.left_out:
            same_id = listed[id_key(entry.roster_id)]
            if any(_same_child(entry, other) for other in same_id[:MAX_SHARING_AN_ID]):
                entry = replace(entry, left_out=LeftOut.REPEAT)
            else:
                same_id.append(entry)
        entries.append(entry)
        students += not entry.left_out
        if students > MAX_STUDENTS:
            raise RosterError(
                _("This list has too many students: the limit for a class is %(limit)d.")
                % {"limit": MAX_STUDENTS}
            )
    return entries


def id_key(roster_id: str) -> str:
    """A spreadsheet drops an ID's leading zeros."""
    return roster_id.casefold().lstrip("0")


def _entry(row: Row, meanings: list[Meaning]) -> Entry:
    def cells(meaning: Meaning) -> list[str]:
        found = (without_extras(row[n]) for n, its in enumerate(meanings) if its == meaning)
        return [cell for cell in found if cell.isdigit() or not is_blank(cell)]

    given = " ".join(cells(Meaning.GIVEN))
    # A particle in a column of its own, such as "van der", goes before the family name.
    family = " ".join(sorted(cells(Meaning.FAMILY), key=lambda cell: not cell.islower()))
    whole = " ".join(cells(Meaning.WHOLE) or cells(Meaning.FAMILY_FIRST))
    if whole:
        split = split_name(whole, family_first=not cells(Meaning.WHOLE))
        given, family = given or split[0], family or split[1]
    written = whole or f"{given} {family}".strip()
    half_filled = not (given and family)
    if not given:
        given, family = split_name(family) if "," in family else (family, "")

    left_out = row.left_out
    if max(len(given), len(family)) > MAX_NAME_LENGTH:
        left_out = LeftOut.TOO_LONG
    elif is_adults_name(written):
        left_out = left_out or LeftOut.ADULT
    elif (
        key(written) in LABELS
        or ((whole or half_filled) and is_title(written))
        or key(given) == "total"
    ):
        left_out = left_out or LeftOut.TITLE
    roster_id = _read_id(row[meanings.index(Meaning.ID)]) if Meaning.ID in meanings else ""
    return Entry(row.line, given, family, roster_id, left_out)


def _read_id(cell: str) -> str:
    """Nothing for a placeholder, or for a number that a spreadsheet rounded to 1.23E+11."""
    roster_id = re.sub(r'^(\d+)[.,]0+$|^="(.*)"$|^\'(.*)', r"\1\2\3", cell)
    rounded = re.fullmatch(r"\d[.,]?\d*E\+\d+", roster_id, re.IGNORECASE)
    placeholder = id_key(key(roster_id)) in ("", "na", "null", "none", "tbd", "tbc", "new")
    return "" if rounded or placeholder or len(roster_id) > MAX_ID_LENGTH else roster_id


def _same_child(one: Entry, other: Entry) -> bool:
    """Under one ID, Sam Kim and Samuel Kim are one child. Sam Kim and Ada Kim are a typing slip."""
    short, long = sorted([key(one.given), key(other.given)], key=len)
    if short == long:
        return True
    return long.startswith(short) and key(one.family) == key(other.family)
