"""A program that reads an xls or ods workbook from standard input, and prints its cells as JSON.

python-calamine sets memory aside for every cell between the first and the last. So a file of 5 KB
with one cell in the far corner takes 500 MB, and the library ends its process if that is refused.
It therefore runs in a process of its own, with a limit on memory. It does not load Django.
"""

import json
import sys
from collections.abc import Iterator
from io import BytesIO
from itertools import islice

MOST_MEMORY = 256 * 1024 * 1024


def filled_cells(data: bytes, longest: int) -> Iterator[tuple[str, int, int, str]]:
    """Yield the sheet's title, the row, the column and the text of each cell on a visible sheet."""
    from python_calamine import SheetVisibleEnum, load_workbook

    book = load_workbook(BytesIO(data))
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        for line, values in enumerate(sheet.to_python(skip_empty_area=False), 1):
            for column, value in enumerate(values):
                if value != "":
                    yield about.name, line, column, _as_text(value)[:longest]


def _as_text(value: object) -> str:
    """Every number is stored as a fraction, but the ID 41 must not become "41.0"."""
    is_whole = isinstance(value, float) and value.is_integer()
    return f"{value:.0f}" if is_whole else " ".join(str(value).split())


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    most_cells, longest_cell = map(int, sys.argv[1:])
    cells = filled_cells(sys.stdin.buffer.read(), longest_cell)
    print(json.dumps(list(islice(cells, most_cells))))
