"""Brings a class into line with a list, as far as the teacher has agreed."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db import transaction
from django.dispatch import Signal
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop

from classroom.comparison import Comparison, Line, Replies
from classroom.known_children import Known, Situation
from classroom.matching import compare
from classroom.models import Classroom, Place, User
from classroom.rosters import Entry
from plumbing.refusals import Refusal

from .holding import hold_students
from .students import (
    check_room,
    enrol_all,
    make_student,
    move_students,
    remove_students,
    tell_apart_everywhere,
)

# Sent with `classroom` and `made`, each new account with its entry, inside the transaction.
students_made = Signal()


@dataclass(frozen=True)
class Choices:
    """The teacher's ticks and replies. With none, only children who are clearly new are added."""

    # The rows that are ticked. Ticking a child who is here already adds a namesake.
    add: Collection[int] | None = None
    replies: Replies = field(default_factory=dict)
    # The accounts of the unlisted children who are to be removed.
    remove: Collection[int] = ()

    def adds(self, line: Line) -> bool:
        """Say whether the line gets a new account."""
        is_ticked = line.is_new if self.add is None else line.entry.row in self.add
        return is_ticked and line.can_be_added and not (line.same or line.needs_a_reply)

    def lacks_a_reply(self, line: Line) -> bool:
        return line.needs_a_reply and line.entry.row in (self.add or ())

    def removed_from(self, found: Comparison) -> list[User]:
        return [child.student for child in found.unlisted if child.student.pk in self.remove]

    def growth_of(self, found: Comparison) -> int:
        """Count the children who would come into the class, less those who would be removed."""
        coming = sum(map(self.adds, found.lines)) + len(_arrivals(found))
        return coming - len(self.removed_from(found))

    def change_anything(self, found: Comparison) -> bool:
        """Say whether saving these choices again would change anything.

        A ticked child who is already in the class doesn't count, as the first save just added them.
        """
        absent = [line for line in found.lines if not (line.known and line.known.is_here)]
        return (
            any(self.adds(line) or self.lacks_a_reply(line) for line in absent)
            or any(_updated_child(line) for line in found.lines)
            or bool(self.removed_from(found))
        )


@dataclass(frozen=True)
class Imported:
    added: int = 0
    restored: int = 0
    removed: int = 0
    # Those who were here, and have another ID now or another name.
    updated: int = 0
    # Those who came from another class with their accounts.
    brought: int = 0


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
    by: User | None = None,
) -> Imported:
    """Save a list for one class. `by` is the teacher, or None for a command."""
    choices = choices or Choices()
    hold_for_import(classroom, choices.replies)
    classroom = Classroom.objects.get(pk=classroom.pk)
    if version is not None and version != class_version(classroom):
        raise ClassChanged(
            gettext_noop("The class has changed since that preview. Check the list again.")
        )
    found = compare(classroom, entries, choices.replies, by)
    check_replies(found, choices)
    return save_comparison(classroom, found, choices)


def hold_for_import(classroom: Classroom, replies: Replies) -> None:
    """Hold the class and the classes that children may come from, so that two imports queue."""
    named = User.objects.filter(pk__in=[reply.student_id for reply in replies.values()])
    homes = Classroom.objects.filter(home_students__in=named)
    hold_students([*classroom.students(), *named], classroom, *homes)


def check_replies(found: Comparison, choices: Choices) -> None:
    if line := next(filter(choices.lacks_a_reply, found.lines), None):
        raise Refusal(
            gettext_noop(
                "Nothing is saved yet. Say whether %(name)s on line %(line)d is the same child, "
                "or untick that line."
            ),
            name=line.entry.name,
            line=line.entry.line,
        )


def save_comparison(classroom: Classroom, found: Comparison, choices: Choices) -> Imported:
    """Make the changes that were chosen. Call `hold_for_import` first, in the same transaction."""
    check_room(classroom, choices.growth_of(found))
    leaving, arrivals = choices.removed_from(found), _arrivals(found)
    remove_students(classroom, leaving)
    restored = sum(_is_restored(child, classroom) for _line, child in arrivals)
    _bring_in(classroom, arrivals)
    updated = _update(classroom, [line for line in found.lines if not choices.adds(line)])
    made = [
        (
            entry,
            make_student(classroom, entry.given, entry.family, entry.roster_id, entry.listed_as),
        )
        for entry in (line.entry for line in found.lines if choices.adds(line))
    ]
    students_made.send(Classroom, classroom=classroom, made=made)
    tell_apart_everywhere(updated, also_in=classroom)
    return Imported(
        added=len(made),
        restored=restored,
        removed=len(leaving),
        updated=len(updated) - len(arrivals),
        brought=len(arrivals) - restored,
    )


def _arrivals(found: Comparison) -> list[tuple[Line, Known]]:
    """List the lines that the teacher says are a child from outside the class, with that child."""
    named = [(line, line.same) for line in found.lines if line.same]
    return [(line, child) for line, child in named if child.can_be_placed and not child.is_here]


def _is_restored(child: Known, classroom: Classroom) -> bool:
    return child.whereabouts == Situation.GONE and child.student.home_class_id == classroom.pk


def _bring_in(classroom: Classroom, arrivals: list[tuple[Line, Known]]) -> None:
    """Restore, share or move these children. They keep their accounts, cards and work."""
    joining: list[Place] = []
    moving: dict[int | None, list[User]] = defaultdict(list)
    for line, child in arrivals:
        is_elsewhere = child.whereabouts == Situation.ELSEWHERE
        if _is_restored(child, classroom) or (is_elsewhere and line.reply and line.reply.in_both):
            joining.append(child.place)
        else:
            source = child.place.classroom_id if is_elsewhere else child.student.home_class_id
            moving[source].append(child.student)
    enrol_all(classroom, joining)
    for old_class in Classroom.objects.filter(pk__in=[pk for pk in moving if pk]):
        move_students(old_class, moving[old_class.pk], classroom)


def _updated_child(line: Line) -> Known | None:
    if line.same and line.same.can_be_placed:
        return line.same
    return line.known if line.changes_id else None


def _update(classroom: Classroom, lines: list[Line]) -> list[User]:
    """Store the list's IDs and the paired names, so that the same list asks nothing again."""
    changing = [(line, child) for line in lines if (child := _updated_child(line))]
    places = {place.student_id: place for place in classroom.places.listed()}
    at_home = set(classroom.home_students.values_list("pk", flat=True))
    changed, renamed = [], []
    for line, child in changing:
        entry, student = line.entry, child.student
        if place := places.get(student.pk):
            place.roster_id = entry.roster_id or place.roster_id
            if line.same:
                place.roster_name = entry.listed_as or entry.name
            changed.append(place)
        if student.pk in at_home and line.takes_the_listed_name:
            student.first_name, student.last_name = entry.given, entry.family
            renamed.append(student)
    Place.objects.bulk_update(changed, ["roster_id", "roster_name"], batch_size=100)
    User.objects.bulk_update(renamed, ["first_name", "last_name"], batch_size=100)
    return [child.student for _line, child in changing]
