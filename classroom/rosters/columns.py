"""Finding the header, and working out which column is which."""

import re
from collections import defaultdict
from collections.abc import Callable

from .headings import FAMILY_LEADS, Heading, read_heading
from .names import given_name_score, has_common_given_name, is_blank, looks_like_a_name
from .not_students import is_a_role, is_title
from .sheet import Meaning, Row
from .text import key, words

ROWS_ABOVE_A_HEADER = 30
NAME_HEADINGS = {
    Heading.GIVEN,
    Heading.PREFERRED,
    Heading.SOME_GIVEN,
    Heading.SOME_FAMILY,
    Heading.FAMILY,
    Heading.NAME,
    Heading.WHOLE,
    Heading.FAMILY_FIRST,
}
# The filled cells of each column.
Columns = list[list[str]]


def find_header(rows: list[Row]) -> int | None:
    candidates = [n for n in range(min(len(rows), ROWS_ABOVE_A_HEADER)) if _is_header(rows, n)]
    return max(candidates, key=lambda n: header_score(rows[n]), default=None)


def header_score(row: Row) -> tuple[int, int]:
    return len(set(map(read_heading, row.filled)) - {None}), len(row.filled)


def _is_header(rows: list[Row], at: int) -> bool:
    row = rows[at]
    names = [n for n, cell in enumerate(row.cells) if cell and read_heading(cell) in NAME_HEADINGS]
    if not names:
        return False
    # "Student" all the way down is a role, and "Students: | 28" is part of a title.
    if all(is_a_role(row[n]) for n in names) and (
        any(is_a_role(near[names[0]]) for near in rows[max(at - 1, 0) : at + 3] if near is not row)
        or any(cell.isdigit() for cell in row.filled[:2])
    ):
        return False
    if header_score(row)[0] > 1:
        return True
    # A single known word is weak evidence of a header: it could be a child's name, halfway down a
    # list.
    if key(row[names[0]]) == "name":
        return True
    return not any(_could_be_a_child(above, len(row.filled)) for above in rows[:at])


def _could_be_a_child(row: Row, width: int) -> bool:
    if has_common_given_name(row.filled[0]):
        return True
    cells = row.filled
    return len(cells) >= width and all(looks_like_a_name(c) and not is_title(c) for c in cells)


def columns_of(rows: list[Row], width: int) -> Columns:
    columns: Columns = [[] for _n in range(width)]
    for row in rows:
        for column, cell in zip(columns, [] if row.left_out else row.cells, strict=False):
            if cell:
                column.append(cell)
    return columns


def share(test: Callable[[str], object], cells: list[str]) -> float:
    sample = cells[:50]
    return sum(bool(test(cell)) for cell in sample) / len(sample) if sample else 0


def holds_names(cells: list[str]) -> bool:
    return share(looks_like_a_name, cells) >= 0.5


def might_be_an_id(cell: str) -> bool:
    is_a_date = re.fullmatch(r"\d{1,4}[./\-]\w{1,3}[./\-]\d{1,4}", cell)
    return bool(re.fullmatch(r"[\w.\-/]*\d[\w.\-/]*", cell)) and not is_a_date


def meanings_by_heading(labels: list[str], columns: Columns) -> dict[int, Meaning]:
    headings = list(map(read_heading, labels))
    found: dict[Heading | None, list[int]] = defaultdict(list)
    for n, heading in enumerate(headings):
        if share(is_blank, columns[n]) < 0.8 and columns[n]:
            found[heading].append(n)

    def first(*wanted: Heading) -> int | None:
        return next((n for heading in wanted for n in found[heading]), None)

    def includes(whole: int, part: int) -> bool:
        pairs = zip(columns[whole], columns[part], strict=False)
        fits = [set(words(piece)) < set(words(name)) for name, piece in pairs]
        return sum(fits) * 2 > len(fits)

    given, family, name = first(Heading.GIVEN), first(Heading.FAMILY), first(Heading.NAME)
    if name is not None and family is None and given is not None and not includes(name, given):
        family = name
    elif name is not None and given is None and family is not None and not includes(name, family):
        given = name
    whole = first(Heading.FAMILY_FIRST, Heading.WHOLE, Heading.NAME)
    if whole is None:
        given = first(Heading.GIVEN, Heading.SOME_GIVEN, Heading.PREFERRED)
        family = first(Heading.FAMILY, Heading.SOME_FAMILY)

    if (
        whole is not None
        and given is None
        and family is None
        and _spans_two(whole, labels, columns)
    ):
        pair = meanings_by_content(columns[whole : whole + 2])
        meanings = {whole + n: meaning for n, meaning in pair.items()}
    elif whole is not None and (given is None or family is None):
        reverse = headings[whole] == Heading.FAMILY_FIRST or key(labels[whole]) in FAMILY_LEADS
        meanings = {whole: Meaning.FAMILY_FIRST if reverse else Meaning.WHOLE}
    else:
        families = [family, first(Heading.PARTICLE), first(Heading.SECOND_FAMILY)]
        meanings = {n: Meaning.FAMILY for n in families if n is not None and family is not None}
        if given is not None:
            meanings[given] = Meaning.GIVEN
    preferred = first(Heading.PREFERRED)
    if meanings and preferred is not None:
        meanings.setdefault(preferred, Meaning.PREFERRED)

    ids = [
        n
        for wanted in (Heading.STUDENT_ID, Heading.ID)
        for n, heading in enumerate(headings)
        if heading == wanted
    ]
    ids = [n for n in ids if columns[n] and not any("@" in cell for cell in columns[n])]
    if ids and meanings:
        children = max(len(columns[n]) for n in meanings)
        meanings[min(ids, key=lambda n: len(columns[n]) * 2 < children)] = Meaning.ID
    return meanings


def _spans_two(at: int, labels: list[str], columns: Columns) -> bool:
    """Say whether a heading is merged across two columns, leaving the second unlabelled."""
    return labels[at + 1 : at + 2] == [""] and len(columns[at + 1]) == len(columns[at])


def meanings_by_content(columns: Columns) -> dict[int, Meaning]:
    """Guess the columns of a list that has no header.

    The names are in the first columns that hold words which differ from row to row.
    """
    longest = max(map(len, columns), default=0)
    names = [
        n
        for n, cells in enumerate(columns)
        if holds_names(cells) and len(cells) * 2 >= longest and not _is_a_category(cells)
    ]
    names = names or [n for n, cells in enumerate(columns) if holds_names(cells)][:1]
    if not names:
        return {}
    left, right = names[0], names[0] + 1
    if right >= len(columns) or not _is_half_a_name(columns[left], columns[right], longest):
        meanings = {left: Meaning.WHOLE}
    else:
        if sum(map(given_name_score, columns[right])) > sum(map(given_name_score, columns[left])):
            left, right = right, left
        meanings = {left: Meaning.GIVEN, right: Meaning.FAMILY}

    # A number after the names may be a mark or a phone number, so only one before them is an ID.
    for n, cells in enumerate(columns[: names[0]]):
        if (
            share(might_be_an_id, cells) == 1
            and len(set(cells)) * 2 > longest
            and not _counts_rows(cells)
        ):
            return meanings | {n: Meaning.ID}
    return meanings


def _is_a_category(cells: list[str]) -> bool:
    """Say whether a column holds a category, such as a role, a sex or a group's name."""
    repeats = (
        len(cells) > 7 and len(set(cells)) * 3 <= len(cells) and not has_common_given_name(cells[0])
    )
    return (
        repeats
        or share(is_a_role, cells) > 0.5
        or share(lambda cell: cell in ("M", "F", "W", "m", "f", "w"), cells) == 1
    )


def _is_half_a_name(left: list[str], right: list[str], longest: int) -> bool:
    if not holds_names(right) or len(right) * 2 < longest or _is_a_category(right):
        return False
    if share(lambda cell: "," in cell, left) > 0.5:
        return False
    already_whole = share(lambda cell: " " in cell, left) > 0.7
    return not already_whole or share(has_common_given_name, right) > share(
        has_common_given_name, left
    )


def _counts_rows(cells: list[str]) -> bool:
    numbers = [cell.rstrip(".") for cell in cells]
    return all(re.fullmatch(r"\d{1,3}", number) for number in numbers) and int(numbers[0]) <= 1
