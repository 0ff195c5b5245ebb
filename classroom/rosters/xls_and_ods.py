"""Reads the rows of an old Excel (xls) or LibreOffice (ods) workbook."""

import json
import subprocess
import sys
from collections import defaultdict

from django.utils.translation import gettext as _

from . import calamine_process, limits
from .limits import RosterError
from .sheet import Row
from .text import LONGEST_CELL, tidy

MOST_SECONDS = 20


def read_sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    """Return the title and rows of each visible sheet that has any, in the workbook's order."""
    sheets: dict[str, dict[int, dict[int, str]]] = defaultdict(lambda: defaultdict(dict))
    for title, line, column, text in _filled_cells(data):
        sheets[title][line][column] = tidy(text)
    limits.check_sheets(len(sheets))
    widths = [max(cells) + 1 for lines in sheets.values() for cells in lines.values()]
    longest = max(map(len, sheets.values()), default=0)
    limits.check_shape(longest, max(widths, default=0), sum(widths))
    return [(tidy(title), rows) for title, lines in sheets.items() if (rows := _filled_rows(lines))]


def _filled_rows(lines: dict[int, dict[int, str]]) -> list[Row]:
    return [
        Row(line, [cells.get(column, "") for column in range(max(cells) + 1)])
        for line, cells in lines.items()
        if any(cells.values())
    ]


def _filled_cells(data: bytes) -> list[tuple[str, int, int, str]]:
    # One cell past the limit is enough to refuse the workbook.
    arguments = [str(limits.MAX_CELLS + 1), str(LONGEST_CELL)]
    command = [sys.executable, "-P", calamine_process.__file__, *arguments]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, check=True, timeout=MOST_SECONDS
        )
    except subprocess.SubprocessError as error:
        raise RosterError(
            _(
                "This file can't be opened as a workbook. It may be damaged, have a password, or "
                "have cells far outside the list. Copy the names and paste them."
            )
        ) from error
    return list(json.loads(done.stdout))
