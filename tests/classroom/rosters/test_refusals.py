import random
import sys
import zipfile
from contextlib import suppress
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.rosters import RosterError, limits, read_entries, read_text

from .lists import SAMPLES, names, ods, ods_row, students, workbook, zipped

BOOK = workbook([["Name", "ID"], ["Ada Lind", 1], ["Omar Khan", 2]])
SHEET = "xl/worksheets/sheet1.xml"


def book_with(change, part=SHEET):
    with zipfile.ZipFile(BytesIO(BOOK)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return zipped(parts | {part: change(parts[part])})


def book_with_rows(rows):
    return book_with(lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>"))


WIDE_EMPTY_ROWS = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(4, 900))
REFUSED = {
    "nothing": (b"", "empty"),
    "only separators": (b" \n,,;\n\t\n", "empty"),
    "only a header": (b"First name,Last name\n", "no students under"),
    "only teachers": (b"Name,Role\nRuth Lang,teacher", "No students' names"),
    "figures": (b"1,2,3\n4,5,6\n", "No students' names"),
    "addresses": (b"ada@school.example\nomar@school.example", "No students' names"),
    "accounts": (b"date,amount\n2026-01-02,12.50\n2026-01-03,7.00", "No students' names"),
    "a letter": (
        b"Dear parents,\nThe trip is on Friday, so please bring a coat.\nWe leave at nine.\n",
        "No students' names",
    ),
    "a program": (b"import os\n\ndef main():\n    print(os.name)\nmain()\nx = 1", "No students'"),
    "a PDF": (b"%PDF-1.7\nAda Lind", "PDF"),
    "a picture": (b"\x89PNG\r\n\x1a\n", "picture"),
    "an old Word file": (b"\xd0\xcf\x11\xe0" + bytes(99), "can't be opened as a workbook"),
    "half an xls": ((SAMPLES / "excel-97.xls").read_bytes()[:900], "damaged"),
    "an ods that expands hugely": (ods(" " * 9_000_000), "unzipped"),
    "an ods of too many rows": (ods(ods_row("Ada", times=5001)), "rows: the limit is 5000"),
    "an ods of too many columns": (ods(ods_row("Ada", across=501)), "columns: the limit is 500"),
    "an ods of too many cells": (ods(ods_row("Ada", times=501, across=400)), "too many cells"),
    "an ods filled to its end": (ods(ods_row("Ada", times=90_000, across=1000)), "far outside"),
    "an ods of too many sheets": (ods(*[ods_row("Ada")] * 51), "too many sheets"),
    "a web page": (b"<!DOCTYPE html><p>Please sign in", "web page"),
    "JSON": (b'[{"name": "Ada Lind"}]', "program data"),
    "noise": (random.Random(1).randbytes(5000), "not a text file"),
    "a Word file": (zipped({"word/document.xml": "Ada"}), "Word"),
    "half a workbook": (BOOK[:900], "damaged"),
    "an empty workbook": (workbook([]), "empty"),
    "XML entities": (
        book_with(lambda xml: b'<!DOCTYPE x [<!ENTITY a "aaaa">]>' + xml),
        "damaged",
    ),
    "a zip that expands hugely": (book_with(lambda xml: xml + b" " * 9_000_000), "unzipped"),
    "a zip of many parts": (zipped({f"xl/{n}": "" for n in range(501)}), "unzipped"),
    "a sheet of empty cells": (book_with_rows(WIDE_EMPTY_ROWS), "empty cells"),
    "a sheet of tiny elements": (book_with_rows(b"<row/>" * 250_000), "cells or formats"),
    "endless styles": (
        book_with(lambda xml: xml + b"<xf/>" * 50_000, "xl/styles.xml"),
        "cells or formats",
    ),
    "too many sheets": (workbook(*[[["Ada"]]] * 51), "too many sheets"),
    "a far-off row": (
        book_with_rows(b'<row r="99999999999"><c t="n"><v>1</v></c></row>'),
        "empty cells",
    ),
    "too many bytes": (b"Ada\n" + b" " * limits.MAX_BYTES, "limit is 2 MB"),
    "too many rows": (b"Ada\n" * 5001, "rows: the limit is 5000"),
    "too many columns": (b"Name" + b",x" * 500 + b"\nAda", "columns: the limit is 500"),
    "too many cells": (b"Name,ID\n" + (b"Ada" + b",1" * 400 + b"\n") * 501, "too many cells"),
    "too many students": (b"Ada Lind\n" * 501, "limit for a class is 500"),
    "one endless line": (b"a" * 60_000, "too long"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_refusal_names_the_cause(kind):
    data, cause = REFUSED[kind]
    with pytest.raises(RosterError, match=cause):
        students(data)


@pytest.mark.skipif(sys.platform != "linux", reason="Memory is limited only on Linux")
def test_a_small_xls_cannot_take_the_servers_memory():
    with pytest.raises(RosterError, match="far outside the list"):
        students((SAMPLES / "a-cell-in-the-last-corner.xls").read_bytes())


def test_a_list_at_the_limits_is_read():
    rows = [f"{n % 500 + 1},Ada,Lind" for n in range(limits.MAX_ROWS - 1)]
    assert len(names("\n".join(["ID,First name,Last name", *rows]))) == limits.MAX_STUDENTS


def assert_storable(entries):
    for entry in entries:
        assert 0 < len(entry.given) <= limits.MAX_NAME_LENGTH
        assert len(entry.family) <= limits.MAX_NAME_LENGTH
        assert len(entry.roster_id) <= limits.MAX_ID_LENGTH
        assert not set("\0\r\n\t") & set(entry.name + entry.roster_id)
        assert entry.name.encode()


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 6)):
        at = chance.randrange(len(data) + 1)
        noise = chance.choice([chance.randbytes(2), b'"', b",", b";", b"\n", b"\t", b"\0", b""])
        data[at : at + chance.choice([0, 1, 8])] = noise
    return bytes(data)


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.csv")), ids=lambda path: path.name)
def test_a_damaged_file_is_read_or_refused(sample):
    chance = random.Random(sample.name)
    for _ in range(60):
        with suppress(RosterError):
            assert_storable(students(damaged(sample.read_bytes(), chance)))


def test_a_damaged_workbook_is_read_or_refused():
    chance = random.Random(2)
    for _ in range(30):
        for data in damaged(BOOK, chance), book_with(lambda xml: damaged(xml, chance)):
            with suppress(RosterError):
                assert_storable(students(data))


PIECES = [
    *',;\t|"\n\n\n .-#()',
    "Name",
    "First name",
    "ID",
    "Role",
    "Student",
    "Ada",
    "KIM",
    "1",
    "²",
]


@given(st.lists(st.sampled_from([*PIECES, "sep=", "Jr", "李"]) | st.text(max_size=3), max_size=30))
def test_any_text_is_read_or_refused(pieces):
    with suppress(RosterError):
        entries = read_entries(read_text("".join(pieces)))
        assert_storable(entry for entry in entries if not entry.left_out)


@given(st.binary(max_size=60))
def test_any_bytes_are_read_or_refused(data):
    with suppress(RosterError):
        assert_storable(students(data))
