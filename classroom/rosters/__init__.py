"""Reading class lists as teachers have them. Nothing here touches the database or the disk.

`read_file` and `read_text` give a `Table`, whose columns' meanings a teacher may correct, and
`read_entries` gives the children in it. Whatever can't be read raises `RosterError`.
"""

from .entries import Entry
from .limits import RosterError
from .not_students import LeftOut
from .reader import read_entries, read_file, read_text
from .table import Meaning, Row, Table

__all__ = [
    "Entry",
    "LeftOut",
    "Meaning",
    "RosterError",
    "Row",
    "Table",
    "read_entries",
    "read_file",
    "read_text",
]
