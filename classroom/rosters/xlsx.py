"""Reads the rows of an xlsx workbook."""

import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date
from io import BytesIO
from typing import Any

from django.utils.translation import gettext as _

from . import limits
from .limits import RosterError
from .not_students import LeftOut
from .sheet import Row
from .text import tidy

# A style takes about as long to load as this many cells.
STYLE_COST = 5
# Empty cells that only have a format are cheap to skip, so they have a higher limit.
MAX_CELLS_VISITED = 10 * limits.MAX_CELLS


def read_sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    """Return the title and rows of each visible sheet that has any. The open sheet comes first."""
    # Loading openpyxl takes time and memory that most workers never need to spend.
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            _check_intricacy(archive)
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            visible.sort(key=lambda sheet: sheet is not book.active)
            budget = _Budget()
            sheets = []
            for sheet in visible:
                # Exports often misstate their own size.
                sheet.reset_dimensions()
                if rows := list(_rows(sheet.iter_rows(), budget)):
                    _mark_hidden(rows, sheet)
                    sheets.append((tidy(sheet.title), rows))
            return sheets
    except RosterError:
        raise
    # A damaged workbook can make zipfile, the XML parser and openpyxl raise almost anything.
    except Exception as error:
        raise limits.damaged_workbook() from error


def _check_intricacy(archive: zipfile.ZipFile) -> None:
    """Refuse millions of tiny XML elements, which cost openpyxl a gigabyte and half a minute."""
    elements = sheets = 0
    for part in archive.infolist():
        with archive.open(part) as file:
            # Read no more than the stated size, in case the part is really much larger.
            xml = file.read(part.file_size + 1)
        cost = STYLE_COST if part.filename.endswith("styles.xml") else 1
        elements += cost * (xml.count(b"<") - xml.count(b"</"))
        sheets += len(re.findall(rb"[<:]sheet\s", xml))
    limits.check_sheets(sheets)
    if elements > limits.MAX_XML_ELEMENTS:
        raise RosterError(
            _("This workbook has too many cells or formats. Copy the names into a new one.")
        )


def _mark_hidden(rows: list[Row], sheet: Any) -> None:
    """Leave out the rows that are hidden. openpyxl's quick mode does not say which they are."""
    with sheet._get_source() as source:
        xml = source.read()
    hidden, line = set(), 0
    for attributes in re.findall(rb"<(?:\w{1,20}:)?row\b([^<>]*)>", xml):
        numbered = re.search(rb"""\sr=["'](\d{1,9})""", attributes)
        line = int(numbered[1]) if numbered else line + 1
        if re.search(rb"""\shidden=["'](1|true)""", attributes):
            hidden.add(line)
    for row in rows:
        if row.line in hidden:
            row.left_out = LeftOut.HIDDEN


class _Budget:
    """Counts the cells of the whole workbook that have been looked at, and those kept."""

    visited = 0
    kept = 0


def _rows(sheet: Iterable[tuple[Any, ...]], budget: _Budget) -> Iterator[Row]:
    count = 0
    for line, row in enumerate(sheet, 1):
        values = [cell.value for cell in row]
        budget.visited += len(values) or 1
        if budget.visited > MAX_CELLS_VISITED:
            raise RosterError(
                _("This workbook has too many empty cells. Copy the names into a new one.")
            )
        if values.count(None) < len(values):
            width = max(n for n, value in enumerate(values, 1) if value is not None)
            count += 1
            budget.kept += width
            limits.check_shape(count, width, budget.kept)
            cells = [_as_text(cell) for cell in row[:width]]
            if any(cells):
                yield Row(line, cells)


def _as_text(cell: Any) -> str:
    if isinstance(cell.value, date) and not re.search("[yh]", cell.number_format.lower()):
        return _day_and_month(cell.value, cell.number_format)
    return "" if cell.value is None else tidy(str(cell.value))


def _day_and_month(day: date, number_format: str) -> str:
    """Write a date with no year as its cell shows it. Excel takes the class "3-1" for a date."""
    codes = {"d": str(day.day), "dd": f"{day:%d}", "m": str(day.month), "mm": f"{day:%m}"}
    codes |= {"ddd": f"{day:%a}", "dddd": f"{day:%A}", "mmm": f"{day:%b}", "mmmm": f"{day:%B}"}
    pattern = re.sub(r'\[.*?\]|["\\]|;.*', "", number_format.lower())
    return tidy(re.sub("d{1,4}|m{1,4}", lambda code: codes[code[0]], pattern))
