"""The least that tells a child from their classmates: "Ada", "Sam K.", "Sam K. (2)"."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import count

from classroom.models import User
from classroom.rosters.text import plain


def display_name(student: User, classmates: Sequence[User]) -> str:
    """A name that no classmate has. A child keeps their number for as long as they need one."""
    given, family = plain(student.first_name), plain(student.last_name)
    namesakes = [plain(mate.last_name) for mate in classmates if plain(mate.first_name) == given]
    name = student.first_name
    if namesakes and family:
        name += " " + _shortened(student.last_name, set(namesakes) - {family})

    taken = {plain(mate.display_name) for mate in classmates}
    if family not in namesakes and plain(name) not in taken:
        return name
    taken_numbers = {
        _number(mate)
        for mate in classmates
        if (plain(mate.first_name), plain(mate.last_name)) == (given, family)
    }
    number = _number(student)
    spare = count(1)
    while not number or number in taken_numbers or plain(f"{name} ({number})") in taken:
        number = next(spare)
    return f"{name} ({number})"


def _shortened(family: str, others: set[str]) -> str:
    for length in range(1, len(family)):
        start, rest = family[:length], family[length:]
        splits_a_letter = unicodedata.category(rest[0]).startswith("M")
        if splits_a_letter or start[-1] in " -'’" or rest == ".":
            continue
        if not any(other.startswith(plain(start)) for other in others):
            return f"{start}."
    return family


def _number(student: User) -> int:
    found = re.search(r" \((\d+)\)$", student.display_name.removeprefix(student.first_name))
    return int(found[1]) if found else 0
