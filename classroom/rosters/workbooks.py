"""Tells which kind of workbook a file is, and has it read.

xlsx has its own reader, because python-calamine does not say which rows are hidden, which sheet
was open or how a cell is formatted.
"""

import zipfile
from dataclasses import dataclass
from io import BytesIO

from django.utils.translation import gettext as _

from . import limits, xls_and_ods, xlsx
from .limits import RosterError
from .sheet import Row

ZIP = b"PK\x03\x04"
EMPTY_ZIP = b"PK\x05\x06"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
USUAL_COMPRESSION = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


@dataclass(frozen=True)
class Workbook:
    # The title and rows of each visible sheet that has any.
    sheets: list[tuple[str, list[Row]]]
    is_xlsx: bool = False


def is_a_workbook(data: bytes) -> bool:
    """Say whether a file starts as a workbook does. Its first four bytes are enough."""
    return data.startswith((ZIP, EMPTY_ZIP, OLD_OFFICE))


def read_workbook(data: bytes) -> Workbook:
    if data.startswith(OLD_OFFICE):
        return Workbook(xls_and_ods.read_sheets(data))
    parts = _parts_of_zip(data)
    if all(part.compress_type in USUAL_COMPRESSION for part in parts):
        if any(part.filename.startswith("xl/") for part in parts):
            return Workbook(xlsx.read_sheets(data), is_xlsx=True)
        if any(part.filename == "content.xml" for part in parts):
            return Workbook(xls_and_ods.read_sheets(data))
    raise RosterError(
        _(
            "This is a zip archive or a Word or Numbers file, not a workbook. "
            "Save the list as xlsx or CSV, or copy the names and paste them."
        )
    )


def _parts_of_zip(data: bytes) -> list[zipfile.ZipInfo]:
    """List what is in the zip, and refuse one that would be too large once unzipped."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            parts = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise limits.damaged_workbook() from error
    unzipped = sum(part.file_size for part in parts)
    if unzipped > limits.MAX_UNZIPPED_BYTES or len(parts) > limits.MAX_ZIP_PARTS:
        raise RosterError(
            _(
                "This file is too large once unzipped: the limit is %(size)d MB in %(parts)d "
                "parts. Copy the names into a new workbook."
            )
            % {"size": limits.MAX_UNZIPPED_BYTES // limits.MEGABYTE, "parts": limits.MAX_ZIP_PARTS}
        )
    return parts
