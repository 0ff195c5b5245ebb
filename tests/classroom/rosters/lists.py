"""Class lists for tests, and short ways to read them."""

import zipfile
from io import BytesIO
from pathlib import Path

from openpyxl import Workbook

from classroom.rosters import read_entries, read_file

SAMPLES = Path(__file__).parent / "samples"


def students(source):
    data = source.encode() if isinstance(source, str) else source
    return [entry for entry in read_entries(read_file(data)) if not entry.left_out]


def names(source):
    return [entry.name for entry in students(source)]


def workbook(*sheets, active=0):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.active = active
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods(*sheets):
    """A LibreOffice workbook, from the XML of each sheet's rows."""
    spaces = "".join(
        f' xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    tables = "".join(
        f'<table:table table:name="Sheet{n}">{rows}</table:table>' for n, rows in enumerate(sheets)
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content{spaces}>{body}</office:document-content>",
        }
    )


def ods_row(*texts, times=1, across=1):
    cells = "".join(
        f'<table:table-cell table:number-columns-repeated="{across}" office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell>"
        for text in texts
    )
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def listed(classroom):
    return [student.get_full_name() for student in classroom.students().order_by("pk")]


def register(*children):
    """A list whose numbers are only places in it."""
    return "Student No,Name\n" + "".join(f"{n},{name}\n" for n, name in enumerate(children, 1))
