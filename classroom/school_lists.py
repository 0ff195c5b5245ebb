"""Compares a whole school's list with its classes."""

from collections import defaultdict
from collections.abc import Collection

from django.utils.translation import gettext as _

from classroom.alphabet import numbers_in_order
from classroom.candidates import find_candidates
from classroom.comparison import Comparison, Line, Replies
from classroom.matching import recognise
from classroom.models import Classroom
from classroom.rosters import Entry, RosterError
from classroom.rosters.entries import class_key
from classroom.rosters.limits import MAX_CLASSES, MAX_STUDENTS


def compare_with_school(entries: list[Entry], replies: Replies) -> list[Comparison]:
    """Compare each class that the list names. Raises `RosterError`."""
    listed: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        listed[class_key(entry.class_name)].append(entry)
    if len(listed) > MAX_CLASSES:
        raise RosterError(
            _("This list names over %(limit)d classes. Check which column holds the class.")
            % {"limit": MAX_CLASSES}
        )
    classes = list(Classroom.objects.filter(archived_at=None))
    parts = [_part(its_entries, classes) for its_entries in listed.values()]
    find_candidates(parts, replies, seen_by=None)
    return sorted(parts, key=lambda part: numbers_in_order(part.name))


def class_called(name: str, classes: Collection[Classroom]) -> Classroom | None:
    found = [classroom for classroom in classes if class_key(classroom.name) == class_key(name)]
    if len(found) > 1:
        raise RosterError(
            _("More than one class is called %(name)s. Rename one, or archive it, and try again.")
            % {"name": name}
        )
    return found[0] if found else None


def _part(entries: list[Entry], classes: list[Classroom]) -> Comparison:
    name = entries[0].class_name
    if sum(not entry.left_out for entry in entries) > MAX_STUDENTS:
        raise RosterError(
            _("%(name)s would have too many students: the limit for a class is %(limit)d.")
            % {"name": name, "limit": MAX_STUDENTS}
        )
    if name and (classroom := class_called(name, classes)):
        return recognise(classroom, entries)
    return Comparison(name, None, [Line(entry) for entry in entries])
