"""Reads a file or pasted text into a sheet, or refuses it and names the cause."""

import re

from django.utils.translation import gettext as _

from .columns import find_header
from .encodings import ENCODINGS, UNICODE, detect_encoding
from .entries import Entry, list_entries
from .layout import lay_out
from .limits import RosterError, check_shape, check_size
from .separators import split_text
from .sheet import Meaning, Row, Sheet
from .workbooks import is_a_workbook, read_workbook

PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(hei|avi|mif)", re.DOTALL
)
MARKUP = re.compile(
    r"\s*(<(\?xml|!doctype|html|table|head|body|meta|svg)\b|\{\\rtf|\{\s*\"|\[\s*[\[{\"]|#!/|BEGIN:V)",
    re.IGNORECASE,
)


def read_file(data: bytes, encoding: str = "", has_classes: bool = False) -> Sheet:
    """Read a file of any kind. The kind is told from its bytes, as exports are often misnamed.

    `encoding` overrules the detected one.
    """
    check_size(len(data))
    if is_a_workbook(data):
        return _read_workbook(data, has_classes)
    _refuse_other_formats(data)
    read_as = encoding or detect_encoding(data)
    if read_as is None:
        raise RosterError(_("This is not a text file or a workbook. Save the list as xlsx or CSV."))
    text = data.decode(read_as, "replace").removeprefix("\ufeff")
    if MARKUP.match(text):
        raise RosterError(
            _(
                "This is a web page, rich text or program data, not a class list. "
                "Save the list as xlsx or CSV, or copy the names and paste them."
            )
        )
    is_a_guess = not encoding and read_as not in UNICODE and not text.isascii()
    # In the wrong encoding nothing may look like a name, yet the preview must open for its menu.
    has_a_menu = is_a_guess or bool(encoding)
    sheet = _sheet(split_text(text), has_classes, needs_names=not has_a_menu)
    sheet.encoding = read_as if has_a_menu else ""
    if is_a_guess:
        sheet.notes.append(_how_it_was_read(sheet))
    if damaged := next((row for row in sheet.rows if "\ufffd" in "".join(row.cells)), None):
        sheet.encoding = sheet.encoding or ("utf-8" if read_as.startswith("utf-8") else "")
        sheet.notes.append(
            _("Line %(line)d has a letter that can't be read. Correct it, or try another encoding.")
            % {"line": damaged.line}
        )
    return sheet


def _how_it_was_read(sheet: Sheet) -> str:
    note = _("This file is not Unicode, so it was read as %(encoding)s.")
    note %= {"encoding": ENCODINGS[sheet.encoding]}
    if accented := next((row for row in sheet.rows if not "".join(row.cells).isascii()), None):
        advice = _("If the letters on line %(line)d look wrong, choose another encoding.")
        return f"{note} {advice % {'line': accented.line}}"
    return note


def read_text(text: str, has_classes: bool = False) -> Sheet:
    check_size(len(text))
    return _sheet(split_text(text), has_classes, typed=True)


def read_entries(sheet: Sheet, even_if_all_left_out: bool = False) -> list[Entry]:
    """List the sheet's entries, and refuse a sheet that has no students.

    The preview passes `even_if_all_left_out`, as a teacher can tick lines that were left out.
    """
    if not sheet.has_names:
        raise _no_names()
    if sheet.has_classes and Meaning.CLASS not in sheet.meanings:
        raise RosterError(
            _("Choose which column holds the class. If none does, add one headed “Class”.")
        )
    entries = list_entries(sheet)
    if not entries or (not even_if_all_left_out and all(entry.left_out for entry in entries)):
        raise _no_names()
    return entries


def _refuse_other_formats(data: bytes) -> None:
    if data.startswith(b"%PDF"):
        raise RosterError(_("This is a PDF. Open it, copy the names and paste them."))
    if PICTURE.match(data):
        raise RosterError(_("This is a picture. Type the names, or upload a spreadsheet."))


def _read_workbook(data: bytes, has_classes: bool) -> Sheet:
    book = read_workbook(data)
    sheets = book.sheets
    if not sheets:
        return _sheet([], has_classes)
    title, rows = min(sheets, key=lambda sheet: find_header(sheet[1]) is None)
    # A sheet may hold CSV that was opened with the wrong separator, all in one column.
    if all(len(row.cells) == 1 for row in rows):
        lines = {row.line: row[0] for row in rows}
        hidden = {row.line: row.left_out for row in rows}
        rows = split_text("\n".join(lines.get(n, "") for n in range(1, rows[-1].line + 1)))
        for row in rows:
            row.left_out = hidden.get(row.line)
    sheet = _sheet(rows, has_classes)
    if len(sheets) > 1:
        note = _(
            "Only the sheet “%(title)s” was read. For another, save the workbook with it open."
        )
        if not book.is_xlsx:
            note = _("Only the sheet “%(title)s” was read. For another, move it to the front.")
        sheet.notes.append(note % {"title": title})
    if not book.is_xlsx:
        sheet.notes.append(_("If this workbook has hidden or filtered rows, they were read too."))
    return sheet


def _sheet(
    rows: list[Row], has_classes: bool, typed: bool = False, needs_names: bool = True
) -> Sheet:
    rows = [row for row in rows if row.filled]
    if not rows:
        raise RosterError(_("This list is empty."))
    check_shape(len(rows), 0, 0)
    sheet = lay_out(rows, typed, has_classes)
    if not sheet.rows:
        raise RosterError(_("This list has headings, but no students under them."))
    if needs_names and not sheet.meanings:
        raise _no_names()
    return sheet


def _no_names() -> RosterError:
    return RosterError(
        _(
            "No students' names were found, so this doesn't look like a class list. "
            "It needs one child on each line."
        )
    )
