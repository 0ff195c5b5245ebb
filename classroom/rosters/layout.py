"""Rows to a table: the header, the rows that aren't students, and the columns worth keeping."""

from django.utils.translation import gettext as _

from .columns import (
    NAME_HEADINGS,
    Columns,
    find_header,
    holds_names,
    meanings_by_content,
    meanings_by_heading,
    might_be_an_id,
    share,
)
from .headings import Heading, read_heading
from .names import (
    LIST_MARKER,
    PARTICLES,
    has_common_given_name,
    is_blank,
    looks_like_a_name,
    without_extras,
)
from .not_students import LeftOut, is_a_role, is_title, reason_in
from .table import Meaning, Row, Table
from .text import key

MAX_SPARE_COLUMNS = 8
NEVER_OFFERED = {Heading.OTHER, Heading.LOGIN, Heading.ROLE, Heading.STATUS, Heading.ENABLED}


def lay_out(rows: list[Row], typed: bool) -> Table:
    """`typed` text is meant as names, so it is believed sooner than a file is."""
    header, body = _take_header(rows)
    width = max(len(row.cells) for row in rows)
    if typed and header and width == 1:
        # Nimi and Ime are names as well as headings, so the teacher can still tick this line.
        body.insert(0, Row(header.line, header.cells, LeftOut.TITLE))
    labels = [header[n] if header else "" for n in range(width)]
    headings = list(map(read_heading, labels))
    named = not NAME_HEADINGS.isdisjoint(headings)
    if named:
        _mark_repeated_headers(body, labels)
    else:
        _mark_titles(body)
    columns = _columns(body, width)
    if not header:
        headings = [
            Heading.ROLE if n and share(is_a_role, cells) > 0.6 else None
            for n, cells in enumerate(columns)
        ]

    notes = []
    if named:
        meanings = meanings_by_heading(labels, columns)
    else:
        offered = [
            [] if heading in NEVER_OFFERED else cells
            for heading, cells in zip(headings, columns, strict=True)
        ]
        meanings = meanings_by_content(offered)
        # Under headings that never say "name", words could as well be products or cities.
        if header and not any(share(has_common_given_name, columns[n]) >= 0.2 for n in meanings):
            meanings = {}
        if typed and width == 1:
            meanings = {0: Meaning.WHOLE}
        if Meaning.FAMILY in meanings.values():
            notes.append(_("No heading says which name comes first. Check the order."))
        _mark_oddities(body, [n for n, meaning in meanings.items() if meaning != Meaning.ID])
    _mark_by_other_columns(body, headings, meanings)

    kept = sorted([*meanings, *_spare_columns(headings, columns, meanings)])
    return Table(
        headings=[labels[n] for n in kept],
        meanings=[meanings.get(n, Meaning.IGNORE) for n in kept],
        rows=[Row(row.line, [row[n] for n in kept], row.left_out) for row in body],
        notes=notes,
    )


def _spare_columns(
    headings: list[Heading | None], columns: Columns, meanings: dict[int, Meaning]
) -> list[int]:
    """The unused columns that a teacher might still pick as a name or an ID."""
    spare = [
        n
        for n, cells in enumerate(columns)
        if n not in meanings
        and headings[n] not in NEVER_OFFERED
        and (holds_names(cells) or share(might_be_an_id, cells) > 0.8)
    ]
    if not meanings and not any(holds_names(columns[n]) for n in spare):
        return []
    return sorted(spare, key=lambda n: headings[n] is None)[:MAX_SPARE_COLUMNS]


def _take_header(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    at = find_header(rows)
    if at is None:
        at = _unknown_header(rows)
    if at is None:
        return None, rows
    header, body = rows[at], rows[at + 1 :]
    # A lone "Students" above several columns is a title.
    is_lone = header.filled == header.cells[:1]
    if is_lone and sum(len(row.filled) > 1 for row in body) * 2 > len(body):
        return None, body
    _join_split_names(header, body)
    return header, body


def _join_split_names(header: Row, rows: list[Row]) -> None:
    """Mend "Kim, Sam" where it was typed under one heading with no quotes around it."""
    names = [n for n, cell in enumerate(header.cells) if read_heading(cell) in NAME_HEADINGS]
    if len(names) != 1:
        return
    at = names[0]
    for row in rows:
        halves = row.cells[at : at + 2]
        is_one_over = len(row.cells) == len(header.cells) + 1 and row.cells[-1]
        if is_one_over and all(map(looks_like_a_name, halves)):
            row.cells[at : at + 2] = [", ".join(halves)]


def _unknown_header(rows: list[Row]) -> int | None:
    """A first row of words above numbers or dates, or with a heading such as "Class" in it."""
    at = next((n for n, row in enumerate(rows) if len(row.filled) > 1), None)
    if at is None or at + 1 == len(rows) or any(map(is_blank, rows[at].filled)):
        return None
    top = rows[at]
    if has_common_given_name(top.filled[0]):
        return None
    for n, cells in enumerate(_columns(rows[at + 1 : at + 50], len(top.cells))):
        figures = share(lambda cell: any(map(str.isdigit, cell)) or "@" in cell, cells) > 0.8
        if figures and top[n] and not any(map(str.isdigit, top[n])) and "@" not in top[n]:
            return at
    return at if sum(read_heading(cell) is not None for cell in top.filled) > 1 else None


def _columns(rows: list[Row], width: int) -> Columns:
    columns: Columns = [[] for _n in range(width)]
    for row in rows:
        for column, cell in zip(columns, [] if row.left_out else row.cells, strict=False):
            if cell:
                column.append(cell)
    return columns


def _mark_repeated_headers(rows: list[Row], labels: list[str]) -> None:
    header = [label.casefold() for label in labels if label]
    for row in rows:
        if [cell.casefold() for cell in row.filled] == header:
            row.left_out = LeftOut.TITLE


def _mark_titles(rows: list[Row]) -> None:
    """With no header to go by, a title is what lacks the shape of the rows below it."""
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
    """A gap alone makes no title: the line must also be written unlike the names below it."""
    if len(rows) < 4 or rows[1].line - rows[0].line < 2 or rows[2].line - rows[1].line > 1:
        return False
    first, *others = (" ".join(row.filled) for row in rows[:20])
    if has_common_given_name(first):
        return False
    if " " not in first:
        return all(" " in name for name in others)
    small_words = [word for word in first.split() if word.islower() and word not in PARTICLES]
    return bool(small_words) and not any(name.islower() for name in others)


def _mark_oddities(rows: list[Row], name_columns: list[int]) -> None:
    """Sentences and links among the names. One odd word, such as "=1+1", may be a nickname."""
    for row in rows:
        name = without_extras(" ".join(row[n] for n in name_columns).strip())
        if (name.count(" ") > 3 or "://" in name) and not looks_like_a_name(name):
            row.left_out = row.left_out or LeftOut.NOT_A_NAME


def _mark_by_other_columns(
    rows: list[Row], headings: list[Heading | None], meanings: dict[int, Meaning]
) -> None:
    """Roles, statuses and logins are read here, so that they need not be kept."""
    telling = [(n, heading) for n, heading in enumerate(headings) if heading in NEVER_OFFERED]
    logins = [n for n, heading in telling if heading == Heading.LOGIN]
    seen = set()
    for row in rows:
        for n, heading in telling:
            row.left_out = row.left_out or reason_in(heading, row[n])
        if not row.left_out and any(key(row[n]) for n in logins):
            child = tuple(row[n].casefold() for n in [*logins, *meanings])
            row.left_out = LeftOut.REPEAT if child in seen else None
            seen.add(child)
