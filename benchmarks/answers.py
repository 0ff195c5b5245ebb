"""Try the model on a file of children's answers, with no database.

The file is CSV with the columns child, day, fact, right and seconds. For each row this prints a
line of JSON, made from that child's earlier rows only: the chance of a right answer, and the counts
that a teacher would be shown. The AUC of those chances goes to standard error.
"""

import argparse
import codecs
import csv
import io
import json
import math
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from gameplay.engine.facts import read_fact
from gameplay.engine.learning import Evidence, Knowledge
from gameplay.engine.refusals import Unreadable

COLUMNS = ("child", "day", "fact", "right", "seconds")
SEPARATORS = ",;\t"


class BadFile(Exception):
    pass


def read_answers(data: bytes) -> Iterator[tuple[str, Evidence]]:
    """Read the file as any spreadsheet saves it: in its own encoding, with its own separator."""
    text = _decode(data)
    separator = max(SEPARATORS, key=text.partition("\n")[0].count)
    rows = csv.DictReader(io.StringIO(text, newline=""), restval="", delimiter=separator)
    rows.fieldnames = [name.strip().lower() for name in rows.fieldnames or ()]
    if missing := [column for column in COLUMNS if column not in rows.fieldnames]:
        raise BadFile(f"there is no column called {missing[0]!r}")
    for row in rows:
        child, *cells = (row[column].strip() for column in COLUMNS)
        try:
            if any(extra.strip() for extra in row.get(None) or ()):
                raise BadFile("there are more cells than headings")
            if child:
                yield child, _answer(*cells)
            elif any(cells):
                raise BadFile("child is blank")
        except (BadFile, Unreadable) as problem:
            raise BadFile(f"line {rows.line_num}: {problem}") from None


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        # Excel's plain "CSV", in which × and ÷ are one byte each.
        return data.decode("cp1252")


def _answer(day: str, fact: str, right: str, seconds: str) -> Evidence:
    if right not in ("0", "1"):
        raise BadFile(f"right must be 1 or 0, not {right!r}")
    try:
        number_of_day = int(day)
    except ValueError:
        raise BadFile(f"day must be a whole number, not {day!r}") from None
    return Evidence(read_fact(fact), right == "1", number_of_day, seconds=_seconds(seconds))


def _seconds(text: str) -> float | None:
    if not text:
        return None
    try:
        seconds = float(text.replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise BadFile(f"seconds must be blank, or a number from 0 up, not {text!r}")
    return seconds


def auc(foretold: list[tuple[float, bool]]) -> float | None:
    """How often a right answer had a higher chance than a miss. A tie counts half.

    >>> auc([(0.2, False), (0.6, False), (0.6, True), (0.9, True)])
    0.875
    """
    rights = misses = 0
    wins = 0.0
    for _, tied in groupby(sorted(foretold), key=lambda pair: pair[0]):
        results = [right for _, right in tied]
        wins += results.count(True) * (misses + results.count(False) / 2)
        rights, misses = rights + results.count(True), misses + results.count(False)
    return wins / (rights * misses) if rights and misses else None


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.answers", description=__doc__)
    parser.add_argument("file", type=Path)
    file = parser.parse_args().file
    try:
        answers = list(read_answers(file.read_bytes()))
    except (OSError, UnicodeDecodeError, csv.Error, BadFile) as problem:
        parser.error(f"{file}: {problem}")

    children: dict[str, Knowledge] = defaultdict(Knowledge)
    foretold = []
    for child, answer in answers:
        knowledge = children[child]
        assert answer.topic
        chance = round(knowledge.chance(answer.topic, answer.day), 4)
        known, by_heart, _ = knowledge.counts(answer.day)
        print(json.dumps({"chance": chance, "known": known, "by_heart": by_heart}))
        foretold.append((chance, answer.right))
        knowledge.add(answer)
    area = auc(foretold)
    words = "no AUC without both right answers and misses" if area is None else f"AUC {area:.4f}"
    print(words, file=sys.stderr)


if __name__ == "__main__":
    main()
