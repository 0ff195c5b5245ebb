"""The shortest name that tells a child from their classmates: "Ada", "Sam K.", "Sam K. (2)"."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from classroom.models import User
from classroom.rosters.text import plain


def display_name(student: User, classmates: Sequence[User]) -> str:
    """Return a name for the child that no classmate has.

    A child who has a number, as in "Sam K. (2)", keeps the same number for as long as they need
    one.
    """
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


def first_word(student: User) -> str:
    """Return the first word of the given name. Only names that share it can be confused."""
    return plain(student.first_name).split(" ")[0]


def name_everyone(students: Sequence[User], classes: Sequence[Sequence[User]] = ()) -> None:
    """Give students their display names, without saving them.

    `classes` lists the students of each class. Without it, they are all taken to be classmates.
    """
    # Keyed by `id()`, because a student who is not saved yet can't be hashed.
    namesakes: dict[int, list[User]] = defaultdict(list)
    for classmates in classes or [students]:
        alike = defaultdict(list)
        for student in classmates:
            alike[first_word(student)].append(student)
        for student in classmates:
            namesakes[id(student)] += alike[first_word(student)]
    # The second pass drops a number that was only needed while a classmate had their old name.
    for student in [*students, *students]:
        others = [other for other in namesakes[id(student)] if other is not student]
        student.display_name = display_name(student, others)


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
