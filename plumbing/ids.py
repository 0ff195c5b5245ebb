"""Reading a row's ID from text that a browser or a platform sent."""

import re

from django.urls.converters import IntConverter

# Eighteen digits always fit the databases' 64-bit integers.
_AN_ID = re.compile("[0-9]{1,18}")


def read_id(text: str) -> int | None:
    """Return the ID that the text spells, or None if it is anything else."""
    return int(text) if _AN_ID.fullmatch(text) else None


class IdConverter(IntConverter):
    """Reads `<id:name>` in a route. A number too large for the database matches no route."""

    def to_python(self, value: str) -> int:
        if (number := read_id(value)) is None:
            raise ValueError(value)
        return number
