"""Writing rows as CSV or xlsx, so that text stays text when a spreadsheet opens them."""

import calendar
import csv
import io
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from typing import Generic, TypeVar

Cell = str | int | float | date | None
Rows = Iterable[list[Cell]]
Subject = TypeVar("Subject")

COLUMN_WIDTH = 19
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
# What XML cannot hold, and line breaks, which would start a new row in a careless reader.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ufffe\uffff]")
_MONTHS = "|".join(filter(None, [*calendar.month_name, "Sept", *calendar.month_abbr]))
# Text that would be read as a date, a time, a number or a truth: 3/2, May 2, 007, 1E5, TRUE.
CONVERTIBLE = re.compile(
    rf"(?=.*\d)(?:{_MONTHS}|am|pm|[\d\s.,:/%()$€£+\-e])++|true|false|#.*", re.IGNORECASE
)
# A spreadsheet shows these unchanged. They get no apostrophe, so that other programs can match IDs.
PLAIN_NUMBER = re.compile(r"[1-9][0-9]{0,10}")


@dataclass(frozen=True)
class Column(Generic[Subject]):
    heading: str
    cell: Callable[[Subject], Cell]


@lru_cache(maxsize=4096)
def _as_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula, or convert."""
    text = UNPRINTABLE.sub(" ", text)
    changes = FORMULA.match(text) or (
        CONVERTIBLE.fullmatch(text) and not PLAIN_NUMBER.fullmatch(text)
    )
    # Where the list separator is a semicolon, a cell can start after one.
    return "'" * bool(changes) + re.sub(f";(?={FORMULA.pattern})", ";'", text)


def write_csv(rows: Rows, title: str) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    # Without the byte order mark, Excel reads é as two letters.
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Rows, title: str) -> bytes:
    """Build the workbook in memory, so that no kill can leave names in a temporary file."""
    from xlsxwriter import Workbook  # Most processes never need to spend time loading it.

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet(title)
        sheet.freeze_panes("B2")
        as_text = book.add_format({"num_format": "@"})
        as_time = book.add_format({"num_format": "yyyy-mm-dd h:mm:ss"})
        as_heading = book.add_format({"bold": True, "text_wrap": True})

        rows = iter(rows)
        headings = next(rows)
        sheet.set_column(0, len(headings) - 1, COLUMN_WIDTH)
        for column, heading in enumerate(headings):
            sheet.write_string(0, column, str(heading), as_heading)
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells):
                if not isinstance(cell, str):
                    sheet.write(row, column, cell, as_time if isinstance(cell, datetime) else None)
                elif text := UNPRINTABLE.sub(" ", cell):
                    style = None if _as_text(text) == text else as_text
                    sheet.write_string(row, column, text, style)
    return file.getvalue()


@dataclass(frozen=True)
class FileType:
    write: Callable[[Rows, str], bytes]
    content_type: str
    # The most rows that can be written in a few seconds.
    most_rows: int


FILE_TYPES = {
    "csv": FileType(write_csv, "text/csv; charset=utf-8", 200_000),
    "xlsx": FileType(
        write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", 20_000
    ),
}
