"""Marks the rows of a list that are not children, or may not be."""

import re
from collections import defaultdict

from .columns import might_be_an_id, share
from .doubts import Doubt
from .headings import Heading
from .names import (
    LIST_MARKER,
    PARTICLES,
    has_common_given_name,
    looks_like_a_name,
    without_extras,
)
from .not_students import LeftOut, is_title, reason_in
from .sheet import Meaning, Row
from .text import key

SHORTEST_UNHEADED_ID = 3


def mark_repeated_headers(rows: list[Row], labels: list[str]) -> None:
    header = [label.casefold() for label in labels if label]
    for row in rows:
        if [cell.casefold() for cell in row.filled] == header:
            row.left_out = LeftOut.TITLE


def mark_titles(rows: list[Row]) -> None:
    """Mark the titles of a list with no header: top rows that are not shaped like the others."""
    for shaped in (lambda row: len(row.filled) > 1, lambda row: LIST_MARKER.match(row.filled[0])):
        if sum(bool(shaped(row)) for row in rows) * 2 > len(rows):
            for row in rows:
                if shaped(row) or has_common_given_name(row.filled[0]):
                    break
                row.left_out = LeftOut.TITLE
    for row in rows:
        if len(row.filled) == 1 and is_title(without_extras(row.filled[0])):
            row.left_out = LeftOut.TITLE
    if _first_line_stands_apart(rows):
        rows[0].left_out = LeftOut.TITLE


def _first_line_stands_apart(rows: list[Row]) -> bool:
    """Say whether the first line has a gap below it, and is written unlike the names after it."""
    if len(rows) < 4 or rows[1].line - rows[0].line < 2 or rows[2].line - rows[1].line > 1:
        return False
    first, *others = (" ".join(row.filled) for row in rows[:20])
    if has_common_given_name(first):
        return False
    if " " not in first:
        return all(" " in name for name in others)
    small_words = [word for word in first.split() if word.islower() and word not in PARTICLES]
    return bool(small_words) and not any(name.islower() for name in others)


def mark_oddities(rows: list[Row], name_columns: list[int]) -> None:
    """Leave out sentences and links. One odd word, such as "=1+1", stays: it may be a nickname."""
    for row in rows:
        name = without_extras(" ".join(row[n] for n in name_columns).strip())
        if (name.count(" ") > 3 or "://" in name) and not looks_like_a_name(name):
            row.left_out = row.left_out or LeftOut.NOT_A_NAME


def mark_by_role_and_status(rows: list[Row], headings: list[Heading | None]) -> None:
    """Leave out adults and withdrawn children now, so that those columns need not be kept."""
    telling = [(n, heading) for n, heading in enumerate(headings) if heading]
    for row in rows:
        for n, heading in telling:
            row.left_out = row.left_out or reason_in(heading, row[n])


def mark_repeats(
    rows: list[Row], headings: list[Heading | None], meanings: dict[int, Meaning]
) -> None:
    """Leave out the later lines of a child who is listed once for each course, under one code."""
    children = [row for row in rows if not row.left_out]
    identifying = _identifying_columns(children, headings, meanings)
    seen = set()
    for row in children:
        if any(key(row[n]) for n in identifying):
            child = tuple(row[n].casefold() for n in [*identifying, *meanings])
            row.left_out = LeftOut.REPEAT if child in seen else None
            seen.add(child)


def _identifying_columns(
    rows: list[Row], headings: list[Heading | None], meanings: dict[int, Meaning]
) -> list[int]:
    """Find the logins, and the first column of codes in which no code has two names."""
    logins = [n for n, heading in enumerate(headings) if heading == Heading.LOGIN]
    names = [tuple(row[n].casefold() for n in meanings) for row in rows]
    if len(set(names)) == len(names):
        return logins
    for n, heading in enumerate(headings):
        if n in meanings or heading not in (None, Heading.ID, Heading.STUDENT_ID):
            continue
        names_of = defaultdict(set)
        for row, name in zip(rows, names, strict=True):
            if row[n]:
                names_of[row[n]].add(name)
        is_one_each = len(names_of) > 1 and all(len(found) == 1 for found in names_of.values())
        if is_one_each and share(_is_a_code, list(names_of)) == 1:
            return [*logins, n]
    return logins


def _is_a_code(cell: str) -> bool:
    return len(cell) >= SHORTEST_UNHEADED_ID and might_be_an_id(cell)


def mark_rows_about_columns(
    rows: list[Row], headings: list[Heading | None], meanings: dict[int, Meaning]
) -> None:
    """Leave out a gradebook's due dates, full marks and averages, above or below the children.

    Such a row has a label where half a name should be, and figures. Unlike a child with one name,
    it also lacks the login or ID that the others have, or has another kind of figure than theirs.
    """
    names = [n for n, meaning in meanings.items() if meaning not in (Meaning.ID, Meaning.PREFERRED)]
    others = [n for n in range(len(headings)) if n not in names]

    def is_whole(row: Row) -> bool:
        filled = [row[n] for n in names if row[n]]
        return len(filled) > 1 or (len(names) == 1 and " " in row[names[0]])

    live = [row for row in rows if not row.left_out]
    whole = [at for at, row in enumerate(live) if is_whole(row)]
    if len(whole) < 2:
        return
    children = [live[at] for at in whole[:50]]
    kinds = {n: {_kind(child[n]) for child in children} for n in others}
    personal = [
        n
        for n in others
        if (headings[n] in (Heading.LOGIN, Heading.ROW_NUMBER) or n in meanings)
        and "" not in kinds[n]
    ]
    for row in live[: whole[0]] + live[whole[-1] + 1 :]:
        figures = [n for n in others if n not in personal and any(map(str.isdigit, row[n]))]
        # A due date may not have been set yet.
        is_a_label = figures or (len(names) > 1 and row.line < children[0].line)
        if not is_a_label or any(row[n] for n in personal):
            continue
        has_a_date = any(_kind(row[n]) == "date" and kinds[n] <= {"number", ""} for n in figures)
        is_a_given_name = any(has_common_given_name(row[n]) for n in names)
        if (personal or has_a_date) and not is_a_given_name:
            row.left_out = LeftOut.FIGURES


def _kind(cell: str) -> str:
    if re.fullmatch(r"\d+([.,]\d+)? ?%?", cell):
        return "number"
    return "date" if re.search(r"\b20\d\d\b|\d[./]\d+[./]\d", cell) else cell and "text"


def doubt_the_first_row(rows: list[Row]) -> None:
    """Flag a first row of words, which may be headings in a language that we don't know."""
    first = rows[0]
    is_all_words = not any(
        character.isdigit() or character == "@" for character in "".join(first.cells)
    )
    if len(first.filled) > 1 and is_all_words and not any(map(has_common_given_name, first.filled)):
        first.doubt = Doubt.HEADING
