"""Lists the children in a sheet, once each column has a meaning."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from .doubts import Doubt
from .limits import (
    MAX_CLASS_NAME_LENGTH,
    MAX_ID_LENGTH,
    MAX_NAME_LENGTH,
    MAX_SCHOOL_STUDENTS,
    MAX_STUDENTS,
    RosterError,
)
from .names import is_blank, looks_like_a_name, without_extras
from .not_students import LABELS, LeftOut, is_adults_name, is_title
from .order import Order, is_double_given, is_hard_to_split, preferred_within, split_name
from .sheet import Meaning, Row, Sheet
from .text import key, keys, plain

# Past this many different names, the column is no ID, and comparing them all would be slow.
MAX_SHARING_AN_ID = 5
# A shorter ID may be only a place in the register.
SHORTEST_SURE_ID = 4
WHOLE = (Meaning.WHOLE, Meaning.FAMILY_FIRST)
NO_NAME = keys("na none null same no")


@dataclass(frozen=True)
class Entry:
    line: int
    given: str
    family: str = ""
    roster_id: str = ""
    left_out: LeftOut | None = None
    doubt: Doubt | None = None
    # The name on the list, where the child goes by another: a preferred or a corrected one.
    listed_as: str = ""
    # Its place among the sheet's rows, which no choice of columns changes.
    row: int = 0
    source: str = ""
    # Only on a whole school's list.
    class_name: str = ""

    @property
    def name(self) -> str:
        return f"{self.given} {self.family}".strip()


def list_entries(sheet: Sheet) -> list[Entry]:
    """Make an entry of each row that has a name. One that is no student says why it is left out."""
    entries = []
    listed: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    students = 0
    names: set[tuple[str, str, str]] = set()
    for at, row in enumerate(sheet.rows):
        entry = replace(read_row(row, sheet.meanings, sheet.order), row=at, source=row.source)
        if is_blank(entry.name):
            continue
        if sheet.has_classes:
            entry = _with_its_class(entry, row, sheet.meanings)
        its_id, its_class = id_key(entry.roster_id), class_key(entry.class_name)
        if entry.roster_id and not entry.left_out:
            same_id = listed[its_id, "" if len(its_id) >= SHORTEST_SURE_ID else its_class]
            if any(_same_child(entry, other) for other in same_id[:MAX_SHARING_AN_ID]):
                entry = replace(entry, left_out=LeftOut.REPEAT)
            else:
                same_id.append(entry)
        if not entry.left_out:
            # With no family name, only a repeat within one class is doubted. Every school has a Sam
            # in two classes, but seldom two called Sam Kim.
            child = key(entry.name), its_id, "" if entry.family else its_class
            if child in names:
                entry = replace(entry, doubt=Doubt.NAMESAKE)
            names.add(child)
        entries.append(entry)
        students += not entry.left_out
        _check_count(students, sheet)
    return entries


def _check_count(students: int, sheet: Sheet) -> None:
    if sheet.has_classes and students > MAX_SCHOOL_STUDENTS:
        raise RosterError(
            _("This list has over %(limit)d students. Import some of its classes at a time.")
            % {"limit": MAX_SCHOOL_STUDENTS}
        )
    if not sheet.has_classes and students > MAX_STUDENTS:
        raise RosterError(
            _("This list has too many students: the limit for a class is %(limit)d.")
            % {"limit": MAX_STUDENTS}
        )


def _with_its_class(entry: Entry, row: Row, meanings: list[Meaning]) -> Entry:
    name = " ".join(row[n] for n, its in enumerate(meanings) if its == Meaning.CLASS and row[n])
    if not key(name) or len(name) > MAX_CLASS_NAME_LENGTH:
        return replace(entry, left_out=LeftOut.NO_CLASS)
    return replace(entry, class_name=name)


def class_key(name: str) -> str:
    """Reduce a class's name so that 4B, 4b and 4 B compare as equal."""
    return plain(name).replace(" ", "")


def id_key(roster_id: str) -> str:
    """Reduce an ID for comparing. Leading zeros go, because spreadsheets drop them."""
    return roster_id.casefold().lstrip("0")


def read_row(row: Row, meanings: list[Meaning], order: Order) -> Entry:
    def cells(meaning: Meaning) -> list[str]:
        found = (without_extras(row[n]) for n, its in enumerate(meanings) if its == meaning)
        return [cell for cell in found if cell.isdigit() or not is_blank(cell)]

    given = " ".join(cells(Meaning.GIVEN))
    # A particle in a column of its own, such as "van der", goes before the family name.
    family = " ".join(sorted(cells(Meaning.FAMILY), key=lambda cell: not cell.islower()))
    whole = " ".join(cells(Meaning.WHOLE) or cells(Meaning.FAMILY_FIRST))
    preferred = next(iter(cells(Meaning.PREFERRED)), "")
    if whole:
        as_typed = next(row[n] for n, its in enumerate(meanings) if its in WHOLE and row[n])
        if nickname := preferred_within(as_typed):
            preferred = preferred or nickname
            whole = re.sub(rf" \W{re.escape(nickname)}\W ", " ", whole)
        is_reversed = order == Order.AS_WRITTEN and not cells(Meaning.WHOLE)
        split = split_name(whole, Order.FAMILY_FIRST if is_reversed else order)
        given, family = given or split[0], family or split[1]
    elif order == Order.FAMILY_FIRST:
        given, family = family, given
    written = whole or f"{given} {family}".strip()
    half_filled = not (given and family)
    if not given:
        given, family = split_name(family) if "," in family else (family, "")

    listed_as = ""
    if given and looks_like_a_name(preferred) and key(preferred) not in NO_NAME:
        listed_as = f"{given} {family}".strip()
        given = preferred.removesuffix(f" {family}")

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
    has_two_columns = Meaning.GIVEN in meanings and Meaning.FAMILY in meanings
    doubt = row.doubt or _doubt(written, whole, order, has_two_columns and half_filled)
    return Entry(row.line, given, family, roster_id, left_out, doubt, listed_as)


def _doubt(written: str, whole: str, order: Order, lacks_a_half: bool) -> Doubt | None:
    if not looks_like_a_name(written):
        return Doubt.ODD
    if lacks_a_half:
        return Doubt.HALF_A_NAME
    if order != Order.AS_WRITTEN:
        return None
    if is_double_given(whole) and "," not in whole:
        return Doubt.DOUBLE_GIVEN
    return Doubt.SPLIT if is_hard_to_split(whole) else None


def _read_id(cell: str) -> str:
    """Read an ID. Return "" for a placeholder, or for a number that was rounded to 1.23E+11."""
    roster_id = re.sub(r"^(\d+)[.,]0+$|^'(.*)", r"\1\2", cell)
    rounded = re.fullmatch(r"\d[.,]?\d*E\+\d+", roster_id, re.IGNORECASE)
    placeholder = id_key(key(roster_id)) in ("", "na", "null", "none", "tbd", "tbc", "new")
    return "" if rounded or placeholder or len(roster_id) > MAX_ID_LENGTH else roster_id


def _same_child(one: Entry, other: Entry) -> bool:
    """Say whether two lines with one ID are one child, as Sam Kim and Samuel Kim are.

    Sam Kim and Ada Kim are two, one of whose IDs was mistyped.
    """
    short, long = sorted([key(one.given), key(other.given)], key=len)
    if short == long:
        return True
    return long.startswith(short) and key(one.family) == key(other.family)
