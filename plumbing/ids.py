"""Reading a row's ID from text that a browser or a platform sent."""

import re

# Eighteen digits always fit the databases' 64-bit integers.
_AN_ID = re.compile("[0-9]{1,18}")


def read_id(text: str) -> int | None:
    """Return the ID that the text spells, or None if it is anything else."""
    return int(text) if _AN_ID.fullmatch(text) else None
