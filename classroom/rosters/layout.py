"""Makes a sheet from rows: finds the header, the rows that aren't students and the names."""

from dataclasses import replace

from django.utils.translation import gettext as _

from . import marking
from .class_column import class_columns, is_sure, other_half
from .columns import (
    NAME_HEADINGS,
    Columns,
    columns_of,
    find_header,
    holds_names,
    meanings_by_content,
    meanings_by_heading,
    might_be_an_id,
    share,
)
from .headings import Heading, has_two_family_names, read_heading
from .names import has_common_given_name, is_blank, looks_like_a_name, without_extras
from .not_students import LeftOut, is_a_role
from .order import Order, guess_order
from .sheet import NAME_MEANINGS, Meaning, Row, Sheet
from .side_by_side import stack

MAX_SPARE_COLUMNS = 8
NEVER_OFFERED = {Heading.OTHER, Heading.LOGIN, Heading.ROLE, Heading.STATUS, Heading.ENABLED}


def lay_out(rows: list[Row], typed: bool, has_classes: bool = False) -> Sheet:
    """Make a sheet of these rows. One column of `typed` text is always taken to be names."""
    notes = []
    if stacked := stack(rows, _header_at(rows)):
        rows = stacked
        notes.append(
            _("Line %(line)d starts lists side by side. They were read one after another.")
            % {"line": rows[0].line}
        )
    header, body = _take_header(rows)
    width = max(len(row.cells) for row in rows)
    if typed and header and width == 1:
        # Nimi and Ime are names as well as headings, so the teacher can still tick this line.
        body.insert(0, Row(header.line, header.cells, LeftOut.TITLE))
    labels = [header[n] if header else "" for n in range(width)]
    headings = list(map(read_heading, labels))

    meanings = {}
    if not NAME_HEADINGS.isdisjoint(headings):
        marking.mark_repeated_headers(body, labels)
        meanings = meanings_by_heading(labels, columns_of(body, width))
    else:
        marking.mark_titles(body)
    columns = columns_of(body, width)
    if not header:
        headings = [
            Heading.ROLE if n and share(is_a_role, cells) > 0.6 else None
            for n, cells in enumerate(columns)
        ]
    if body and not meanings:
        meanings = {0: Meaning.WHOLE} if typed and width == 1 else _guess(headings, columns, header)
        marking.mark_oddities(body, [n for n in meanings if meanings[n] != Meaning.ID])
        if not header:
            marking.doubt_the_first_row(body)
        notes += _notes_on_guesses(header, body, meanings)
    marking.mark_by_role_and_status(body, headings)
    marking.mark_rows_about_columns(body, headings, meanings)
    marking.mark_repeats(body, headings, meanings)

    spare = _spare_columns(headings, columns, meanings)
    if has_classes and meanings:
        classes = class_columns(labels, columns, meanings)[:MAX_SPARE_COLUMNS]
        spare += classes
        if classes and (is_sure(labels[classes[0]]) or (not header and len(classes) == 1)):
            meanings[classes[0]] = Meaning.CLASS
            if (half := other_half(classes[0], labels, columns)) is not None:
                meanings.setdefault(half, Meaning.CLASS)
    kept = sorted({*meanings, *spare})
    sheet = Sheet(
        headings=[labels[n] for n in kept],
        meanings=[meanings.get(n, Meaning.IGNORE) for n in kept],
        rows=[replace(row, cells=[row[n] for n in kept]) for row in body],
        notes=notes,
        has_classes=has_classes,
    )
    _find_order(sheet)
    return sheet


def _guess(
    headings: list[Heading | None], columns: Columns, header: Row | None
) -> dict[int, Meaning]:
    """Guess the columns' meanings from their cells, where no heading says which has the names."""
    offered = [
        [] if heading in NEVER_OFFERED else cells
        for heading, cells in zip(headings, columns, strict=True)
    ]
    # Names may stand under any heading, such as "Class 4B".
    return meanings_by_content(offered) or (meanings_by_content(columns) if header else {})


def _notes_on_guesses(
    header: Row | None, body: list[Row], meanings: dict[int, Meaning]
) -> list[str]:
    if header and meanings:
        note = _("Line %(line)d was taken as headings, but none says which column holds the names.")
        return [note % {"line": header.line}]
    if Meaning.FAMILY in meanings.values():
        note = _("No heading says which name comes first. Check the order on line %(line)d.")
        first = next((row for row in body if not row.left_out), body[0])
        return [note % {"line": first.line}]
    return []


def _find_order(sheet: Sheet) -> None:
    """Set the order of whole names from their heading, or else from the names themselves."""
    used = [n for n, meaning in enumerate(sheet.meanings) if meaning in NAME_MEANINGS]
    if len(used) != 1 or sheet.meanings[used[0]] not in (Meaning.WHOLE, Meaning.FAMILY_FIRST):
        return
    [at] = used
    rows = [row for row in sheet.rows if row[at] and not row.left_out]
    guessed = guess_order([without_extras(row[at]) for row in rows])
    if sheet.meanings[at] == Meaning.FAMILY_FIRST:
        if has_two_family_names(sheet.headings[at]) or guessed == Order.TWO_FAMILY_FIRST:
            sheet.order = Order.TWO_FAMILY_FIRST
    elif guessed:
        sheet.order = guessed
        sheet.notes.append(
            _("The family names seem to come first. Check the order on line %(line)d.")
            % {"line": rows[0].line}
        )


def _spare_columns(
    headings: list[Heading | None], columns: Columns, meanings: dict[int, Meaning]
) -> list[int]:
    """List the unused columns that a teacher might still pick as a name or an ID."""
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


def _header_at(rows: list[Row]) -> int | None:
    at = find_header(rows)
    return _unknown_header(rows) if at is None else at


def _take_header(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    at = _header_at(rows)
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
    """Find a header with no name heading: words above numbers, or headings such as "Class"."""
    at = next((n for n, row in enumerate(rows) if len(row.filled) > 1), None)
    if at is None or at + 1 == len(rows) or any(map(is_blank, rows[at].filled)):
        return None
    top = rows[at]
    if has_common_given_name(top.filled[0]):
        return None
    for n, cells in enumerate(columns_of(rows[at + 1 : at + 50], len(top.cells))):
        figures = share(lambda cell: any(map(str.isdigit, cell)) or "@" in cell, cells) > 0.8
        if figures and top[n] and not any(map(str.isdigit, top[n])) and "@" not in top[n]:
            return at
    return at if sum(read_heading(cell) is not None for cell in top.filled) > 1 else None
