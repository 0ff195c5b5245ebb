"""Splits text into rows, and finds what separates its columns, if anything does."""

import csv
import html
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from django.utils.translation import gettext as _

from . import limits
from .columns import find_header, header_score
from .limits import RosterError
from .names import SUFFIXES, has_common_given_name, looks_like_a_name, without_extras
from .not_students import is_title
from .sheet import Row
from .side_by_side import heads_groups
from .text import key, tidy

SEPARATORS = "\t;|、,"
# Runs of spaces that line columns up are replaced by this.
ALIGNED = "\x1f"
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
LINES_TO_JUDGE = 60
LONGEST_LINE = 50_000


def split_text(text: str) -> list[Row]:
    # Escapes such as "&#39;" have a separator in them, so they are undone before the split.
    text = TERMINAL_COLOUR.sub("", text)
    text = re.sub(r"&#?\w{2,8};", lambda escape: html.unescape(escape[0]), text)
    lines = enumerate(text.replace("\r\r\n", "\n").splitlines(), 1)
    filled = ((n, line) for n, line in lines if line.strip(SEPARATORS + " "))
    numbered = list(islice(filled, limits.MAX_ROWS + 1))
    limits.check_shape(len(numbered), 0, 0)
    if any(len(line) > LONGEST_LINE for _n, line in numbered):
        raise RosterError(_("This has a line too long to be part of a class list."))
    if numbered and (stated := re.fullmatch(r'"?sep=(.)"?[,;\s]*', numbered[0][1], re.IGNORECASE)):
        return list(_rows(numbered[1:], stated[1] if stated[1] not in '" ' else ALIGNED))

    separator = _separator(numbered[:LINES_TO_JUDGE])
    if not separator:
        return [Row(n, [name]) for n, line in numbered for name in _names_on(line)]
    rows = list(_rows(numbered, separator))
    if _is_a_run_of_names(rows, separator):
        return [Row(row.line, [cell]) for row in rows for cell in row.filled]
    return rows


def _names_on(line: str) -> list[str]:
    """Return the names on a line of a plain list: usually one, but maybe "Ada, Omar, Mei"."""
    whole = tidy(line.strip(SEPARATORS))
    parts = [part.strip() for part in whole.split(",")]
    if len(parts) < 3 or is_title(whole) or SUFFIXES.intersection(map(key, parts)):
        return [whole]
    return parts if all(map(looks_like_a_name, parts)) else [whole]


def _separator(lines: list[tuple[int, str]]) -> str:
    splits = {
        separator: list(_rows(lines, separator, judging=True))
        for separator in [*SEPARATORS, ":", ALIGNED]
    }
    headers = {
        separator: rows[at]
        for separator, rows in splits.items()
        if (at := find_header(rows)) is not None and len(rows[at].filled) > 1
    }
    if headers:
        return max(headers, key=lambda separator: header_score(headers[separator]))

    for separator in SEPARATORS:
        if splits[separator] and heads_groups(splits[separator][0]):
            return separator
        rows = [row for row in splits[separator] if len(row.filled) != 1 or not is_title(row[0])]
        split = [row for row in rows if len(row.cells) > 1]
        if separator == "," and _commas_are_in_names(lines, split):
            return ""
        if len(split) * 2 > len(rows):
            return separator
    # Two spaces inside a name are a typing slip. Before a class or a date, they separate columns.
    aligned = [row for row in splits[ALIGNED] if not all(map(looks_like_a_name, row.cells[1:]))]
    return ALIGNED if len(aligned) * 2 > len(lines) else ""


def _commas_are_in_names(lines: list[tuple[int, str]], split: list[Row]) -> bool:
    """Whether these are typed names such as "Kim, Sam", or "Kim, Sam, Jr." now and then."""
    parts = ([cell for cell in row.filled if key(cell) not in SUFFIXES] for row in split)
    pairs = [cells for cells in parts if len(cells) <= 2 and all(map(looks_like_a_name, cells))]
    if len(pairs) * 2 < len(split):
        return False
    if len(lines) == 1 and pairs and sum(map(_is_a_whole_name, pairs[0])) == 2:
        return not has_common_given_name(without_extras(pairs[0][0]))
    given_first = sum(has_common_given_name(cells[0]) for cells in pairs if len(cells) == 2)
    given_second = any(has_common_given_name(cells[1]) for cells in pairs if len(cells) == 2)
    if given_first >= max(2, len(lines) / 3) and not given_second:
        return False
    text = "\n".join(line for _n, line in lines)
    under_one_heading = find_header([Row(n, [tidy(line)]) for n, line in lines[:1]]) is not None
    return (under_one_heading or ", " in text or "，" in text) and '", ' not in text


def _is_a_run_of_names(rows: list[Row], separator: str) -> bool:
    """Whether each cell is a child of its own, as in "Ada, Omar, Mei"."""
    rows = [row for row in rows if len(row.filled) > 1 or not is_title(row[0])]
    cells = [cell for row in rows[:LINES_TO_JUDGE] for cell in row.filled]
    if (
        not cells
        or find_header(rows) is not None
        or heads_groups(rows[0])
        or not all(map(looks_like_a_name, cells))
    ):
        return False
    whole = all(map(_is_a_whole_name, cells))
    if len(rows) == 1:
        return whole or len(cells) > 2
    # In a table, a second whole name is more likely a parent's or the teacher's.
    if separator != "," or len(rows[0].filled) < 3:
        return False
    return whole or sum(map(has_common_given_name, cells)) > 0.7 * len(cells)


def _is_a_whole_name(cell: str) -> bool:
    return " " in without_extras(cell)


def _rows(lines: Iterable[tuple[int, str]], separator: str, judging: bool = False) -> Iterator[Row]:
    pending = list(lines)
    count = total = at = 0
    while at < len(pending):
        number = pending[at][0]
        used, cells = _record([line for _n, line in pending[at : at + 20]], separator)
        at += used
        if judging:
            cells = cells[: limits.MAX_COLUMNS]
        else:
            while len(cells) > limits.MAX_COLUMNS and not cells[-1]:
                cells.pop()
            count, total = count + 1, total + len(cells)
            limits.check_shape(count, len(cells), total)
        row = Row(number, [tidy(cell) if cell else "" for cell in cells])
        if row.filled:
            yield row


def _record(lines: list[str], separator: str) -> tuple[int, list[str]]:
    """Return how many lines the first record takes, and its cells. A cell may have line breaks."""
    if separator == ALIGNED:
        return 1, re.split(r"\s{2,}", lines[0].strip())
    if '"' not in lines[0]:
        return 1, lines[0].split(separator)
    padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
    # A cell written ="Kim, Sam" is an ordinary quoted cell once its = is removed.
    formula = re.compile(rf'(^|{re.escape(separator)}) *=(?="[^"])')
    closed = (padding.sub('"', formula.sub(r"\1", line)) + "\n" for line in lines)
    reader = csv.reader(closed, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        # A stray quote must not swallow the children below it.
        return 1, [
            cell.strip(' "') if cell.count('"') % 2 or cell.startswith('"') else cell
            for cell in lines[0].split(separator)
        ]
    return reader.line_num, cells
