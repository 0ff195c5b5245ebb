"""The limits on a class list, and the error that refuses one."""

from django.utils.translation import gettext as _

MEGABYTE = 1024 * 1024
MAX_BYTES = 2 * MEGABYTE
MAX_UNZIPPED_BYTES = 8 * MEGABYTE
MAX_ZIP_PARTS = 500
MAX_XML_ELEMENTS = 250_000
MAX_SHEETS = 50
MAX_ROWS = 5000
MAX_COLUMNS = 500
MAX_CELLS = 200_000
MAX_STUDENTS = 500
# On a whole school's list.
MAX_SCHOOL_STUDENTS = 2000
MAX_CLASSES = 200
MAX_CLASS_NAME_LENGTH = 60
# For a given name, and again for a family name.
MAX_NAME_LENGTH = 60
MAX_ID_LENGTH = 100


class RosterError(Exception):
    """A list that can't be used. The message tells a teacher why, and what to do."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RosterError(
            _("This file is too large: the limit is %(limit)d MB. Keep one class's names in it.")
            % {"limit": MAX_BYTES // MEGABYTE}
        )


def check_sheets(count: int) -> None:
    if count > MAX_SHEETS:
        raise RosterError(
            _("This workbook has too many sheets: the limit is %(limit)d.") % {"limit": MAX_SHEETS}
        )


def damaged_workbook() -> RosterError:
    return RosterError(
        _("This workbook is damaged and can't be opened. Save it again as xlsx or CSV.")
    )


def check_shape(rows: int, columns: int, cells: int) -> None:
    for found, limit, message in [
        (rows, MAX_ROWS, _("This list has too many rows: the limit is %(limit)d.")),
        (columns, MAX_COLUMNS, _("This list has too many columns: the limit is %(limit)d.")),
        (cells, MAX_CELLS, _("This list has too many cells: the limit is %(limit)d.")),
    ]:
        if found > limit:
            advice = _("Keep one class's names in it.")
            raise RosterError(f"{message % {'limit': limit}} {advice}")
