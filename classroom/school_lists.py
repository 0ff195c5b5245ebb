"""Comparing a whole school's list with its classes."""

from collections import defaultdict
from collections.abc import Collection

from django.utils.translation import gettext as _

from classroom.alphabet import numbers_in_order
from classroom.matching import Comparison, Identity, Known, Line, Part, Whereabouts, compare
from classroom.models import Classroom, Place
from classroom.rosters import Entry, RosterError
from classroom.rosters.entries import class_key
from classroom.rosters.limits import MAX_CLASSES, MAX_STUDENTS


def compare_with_school(entries: list[Entry], same: Collection[int] = ()) -> list[Part]:
    """A part for each class that the list names. Raises `RosterError`."""
    listed: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        listed[class_key(entry.class_name)].append(entry)
    if len(listed) > MAX_CLASSES:
        raise RosterError(
            _("This list names over %(limit)d classes. Check which column holds the class.")
            % {"limit": MAX_CLASSES}
        )
    classes = list(Classroom.objects.filter(archived_at=None))
    parts = [_part(its_entries, classes, same) for its_entries in listed.values()]
    _find_in_other_classes(parts)
    return sorted(parts, key=lambda part: numbers_in_order(part.name))


def class_called(name: str, classes: Collection[Classroom]) -> Classroom | None:
    found = [classroom for classroom in classes if class_key(classroom.name) == class_key(name)]
    if len(found) > 1:
        raise RosterError(
            _("More than one class is called %(name)s. Rename one, or archive it, and try again.")
            % {"name": name}
        )
    return found[0] if found else None


def _part(entries: list[Entry], classes: list[Classroom], same: Collection[int]) -> Part:
    name = entries[0].class_name
    if sum(not entry.left_out for entry in entries) > MAX_STUDENTS:
        raise RosterError(
            _("%(name)s would have too many students: the limit for a class is %(limit)d.")
            % {"name": name, "limit": MAX_STUDENTS}
        )
    if name and (classroom := class_called(name, classes)):
        return Part(classroom.name, classroom, compare(classroom, entries, same))
    lines = [Line(entry) for entry in entries]
    return Part(name, None, Comparison(lines, [], ids_have_changed=False))


def _find_in_other_classes(parts: list[Part]) -> None:
    """Next year's list must not give each child a second, empty account."""
    lines = [line for part in parts for line in part.found.lines]
    paired = (line.known or line.maybe for line in lines)
    taken = {known.student.pk for known in paired if known and known.is_here}
    by_word: dict[str, list[Known]] = defaultdict(list)
    places = Place.objects.listed().select_related("student", "classroom")
    for one in places.order_by("-pk"):
        known = Known(
            one.student, Whereabouts.ELSEWHERE, one.roster_id, one.roster_name, str(one.classroom)
        )
        for word in known.identity.words:
            by_word[word].append(known)
    for line in lines:
        if not line.is_new or line.maybe:
            continue
        alike = (known for word in sorted(line.identity.words) for known in by_word[word])
        for known in alike:
            if known.student.pk not in taken and _may_be(line.identity, known.identity):
                line.known = known
                taken.add(known.student.pk)
                break


def _may_be(listed: Identity, child: Identity) -> bool:
    if listed.has_sure_id and child.has_sure_id:
        return listed.has_id_of(child) and listed.is_like(child)
    return listed.has_name_of(child)
