"""Bringing a class into line with a list, as far as the teacher has agreed."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction
from django.dispatch import Signal
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop

from classroom.matching import Comparison, Line, Whereabouts, compare
from classroom.models import Classroom, Place, User
from classroom.rosters import Entry
from plumbing.refusals import Refusal

from .holding import hold_students
from .students import check_room, enrol_all, make_student, remove_students, tell_apart_everywhere

# Sent with `classroom` and `made`, each new account with its entry, inside the transaction.
students_made = Signal()


@dataclass(frozen=True)
class Choices:
    """The teacher's ticks. With none given, the new children are added and nobody is removed."""

    # Rows to add. A removed child is restored; for any other known child, a namesake is added.
    add: Collection[int] | None = None
    # Rows that are the child whom they may be.
    same: Collection[int] = ()
    # The accounts of leavers.
    remove: Collection[int] = ()

    def adds(self, line: Line) -> bool:
        is_ticked = line.is_new if self.add is None else line.entry.row in self.add
        return is_ticked and line.can_be_added and not (line.maybe and line.known)

    def change_anything(self, found: Comparison) -> bool:
        """Asked of a class that has changed. A ticked child who is here was added just now."""
        absent = [line for line in found.lines if not (line.known and line.known.is_here)]
        return (
            any(map(self.adds, absent))
            or any(line.changes_id or (line.maybe and line.known) for line in found.lines)
            or any(known.student.pk in self.remove for known in found.leavers)
        )


@dataclass(frozen=True)
class Imported:
    added: int
    restored: int
    removed: int
    # Those who have another ID now, or another name.
    updated: int


class ClassChanged(Refusal):
    """The class is no longer as it was in the preview: a second click, or a second teacher."""


def class_version(classroom: Classroom) -> str:
    places = list(classroom.places.not_left().order_by("pk").values_list("pk", flat=True))
    return salted_hmac("class version", str(places)).hexdigest()


@transaction.atomic
def import_students(
    classroom: Classroom,
    entries: list[Entry],
    choices: Choices | None = None,
    version: str | None = None,
) -> Imported:
    choices = choices or Choices()
    # Two imports at once queue here on PostgreSQL, as they do anyway on SQLite.
    hold_students(classroom.students(), classroom)
    classroom = Classroom.objects.get(pk=classroom.pk)
    if version is not None and version != class_version(classroom):
        raise ClassChanged(
            gettext_noop("The class has changed since that preview. Check the list again.")
        )
    found = compare(classroom, entries, choices.same)
    chosen = [line for line in found.lines if choices.adds(line)]
    leavers = [known.student for known in found.leavers if known.student.pk in choices.remove]
    check_room(classroom, len(chosen) - len(leavers))

    remove_students(classroom, leavers)
    updated = _update(classroom, [line for line in found.lines if not choices.adds(line)])
    restored, made = [], []
    for line in chosen:
        entry, known = line.entry, line.known
        if known and known.whereabouts == Whereabouts.REMOVED:
            restored.append(Place(student=known.student, roster_id=entry.roster_id))
        else:
            about = entry.given, entry.family, entry.roster_id, entry.listed_as
            made.append((entry, make_student(classroom, *about)))
    students_made.send(Classroom, classroom=classroom, made=made)
    enrol_all(classroom, restored)
    tell_apart_everywhere(updated, also_in=classroom)
    return Imported(len(chosen) - len(restored), len(restored), len(leavers), len(updated))


def _update(classroom: Classroom, lines: list[Line]) -> list[User]:
    """Known children take the list's IDs. One whom the teacher paired takes its name too."""
    updated = []
    for line in lines:
        entry, known = line.entry, line.known
        if known is None or not (line.changes_id or line.maybe):
            continue
        student, changes = known.student, {"roster_id": entry.roster_id}
        if line.maybe:
            changes["roster_name"] = entry.listed_as or entry.name
            if student.home_class_id == classroom.pk:
                student.first_name, student.last_name = entry.given, entry.family
                student.save(update_fields=["first_name", "last_name"])
        classroom.places.not_left().filter(student=student).update(**changes)
        updated.append(student)
    return updated
