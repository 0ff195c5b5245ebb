"""Lists printed in two or more blocks across the page, put one under another."""

from itertools import pairwise

from .columns import NAME_HEADINGS, columns_of, holds_names, share
from .headings import Heading, read_heading
from .not_students import GROUPS
from .sheet import Row
from .text import key

MAX_BLOCKS = 8


def stack(rows: list[Row], header_at: int | None) -> list[Row] | None:
    """Return the rows as one list, or None if they are one already."""
    width = max(len(row.cells) for row in rows)
    if header_at is not None:
        top, body = rows[: header_at + 1], rows[header_at + 1 :]
        starts = _repeats_of_the_header(top)
    elif heads_groups(rows[0]):
        top, body = [], rows[1:]
        starts = [n for n, cell in enumerate(rows[0].cells) if cell]
    else:
        top, body = [], rows
        starts = _numbered_blocks(rows, width) or _blocks_across_a_gap(rows, width)
    if not 1 < len(starts) <= MAX_BLOCKS:
        return None
    stacked = [Row(row.line, row.cells[starts[0] : starts[1]]) for row in top[-1:]]
    for start, end in pairwise([*starts, width]):
        stacked += [Row(row.line, row.cells[start:end], row.left_out) for row in body]
    return [row for row in stacked if row.filled]


def heads_groups(row: Row) -> bool:
    """Say whether a row is only the headings of groups, such as "Boys" and "Girls"."""
    return len(row.filled) > 1 and all(key(cell) in GROUPS for cell in row.filled)


def _repeats_of_the_header(top: list[Row]) -> list[int]:
    header = top[-1]
    labels = [cell.casefold() for cell in header.cells]
    names = [n for n, cell in enumerate(header.cells) if read_heading(cell) in NAME_HEADINGS]
    repeats = [n for n in names if labels[n] == labels[names[0]]]
    if len(repeats) < 2:
        return []
    # A block may start before its name column. Step back for as long as every block has the same
    # heading.
    lead = 0
    while lead < min(repeats[0], repeats[1] - repeats[0] - 1) and all(
        labels[n - lead - 1] == labels[repeats[0] - lead - 1] for n in repeats
    ):
        lead += 1
    starts = [n - lead for n in repeats]
    blocks = {tuple(filter(None, labels[a:b])) for a, b in pairwise([*starts, len(labels)])}
    # Under "Student" and "Parent", the same headings are of different people.
    above = [cell for row in top[-2:-1] for cell in row.cells[starts[1] :]]
    are_adults = any(read_heading(cell) == Heading.OTHER and cell.isalpha() for cell in above)
    return starts if len(blocks) == 1 and not are_adults else []


def _numbered_blocks(rows: list[Row], width: int) -> list[int]:
    """Find where blocks start, if each is a column that counts up and then a column of names."""
    columns = columns_of([row for row in rows if len(row.filled) > 1], width)
    return [n for n in range(width - 1) if _counts_up(columns[n]) and holds_names(columns[n + 1])]


def _counts_up(cells: list[str]) -> bool:
    numbers = [cell.rstrip(".)") for cell in cells]
    if len(numbers) < 2 or not all(n.isdecimal() and len(n) < 4 for n in numbers):
        return False
    return all(int(b) == int(a) + 1 for a, b in pairwise(numbers))


def _blocks_across_a_gap(rows: list[Row], width: int) -> list[int]:
    """Find where blocks start, if they are columns of whole names with empty columns between."""
    columns = columns_of(rows, width)
    used = [n for n, cells in enumerate(columns) if cells]
    are_apart = all(b - a > 1 for a, b in pairwise(used))
    are_whole_names = all(
        holds_names(cells) and share(lambda cell: " " in cell, cells) > 0.7 and len(set(cells)) > 1
        for cells in filter(None, columns)
    )
    return used if are_apart and are_whole_names else []
