"""Finds the column that says which class each child is in, on a whole school's list."""

import re
from collections.abc import Collection

from .columns import Columns, share
from .headings import read_heading
from .limits import MAX_CLASSES
from .text import key, keys

# Best first: a list with "Year" and "Class" is read by its class.
HEADINGS = [
    keys(
        """class classname classroom homeroom homeroomname form formgroup reg reggroup
        registrationgroup tutorgroup klasse classe clase turma klas klasa klass luokka třída
        osztály sınıf класс клас 班级 班級 クラス 반 lớp"""
    ),
    keys("group groupname section sectionname division course gruppe groupe grupo groep curso"),
    keys("grade gradelevel year yeargroup ncyear jahrgang niveau"),
]
YEAR = r"\d{1,2}[.º°ª]?|[IVX]{1,4}"
LETTER = r"[^\W\d]"


def class_columns(labels: list[str], columns: Columns, used: Collection[int]) -> list[int]:
    """List the columns that might hold the class, likeliest first. Private ones are left out."""
    free = [n for n, cells in enumerate(columns) if cells and n not in used]
    headed = [n for names in HEADINGS for n in free if key(labels[n]) in names]
    unknown = [
        n
        for n in free
        if n not in headed
        and read_heading(labels[n]) is None
        and len(set(columns[n])) <= MAX_CLASSES
    ]
    return headed + unknown


def other_half(best: int, labels: list[str], columns: Columns) -> int | None:
    """Find the column that completes a class's name, where one holds "3" and another "A"."""

    def holds(pattern: str, column: int) -> bool:
        return share(lambda cell: re.fullmatch(pattern, cell), columns[column]) > 0.5

    others = [n for n, label in enumerate(labels) if n != best and columns[n] and is_sure(label)]
    if holds(YEAR, best):
        return next((n for n in others if holds(LETTER, n)), None)
    return next(iter(others), None) if holds(LETTER, best) else None


def is_sure(label: str) -> bool:
    return any(key(label) in names for names in HEADINGS)
