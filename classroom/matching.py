"""Comparing a list of children with a class: who is new, who is known, and who is missing."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from django.utils.translation import gettext as _

from classroom.history import last_places
from classroom.models import Classroom, User
from classroom.rosters import Entry, LeftOut
from classroom.rosters.entries import SHORTEST_SURE_ID, id_key
from classroom.rosters.text import plain, words


class Whereabouts(StrEnum):
    ENROLLED = "enrolled"
    WAITING = "waiting"
    MOVED = "moved"
    REMOVED = "removed"
    # In another class. Only a whole school's list looks there.
    ELSEWHERE = "elsewhere"


class Identity:
    """What a child is recognised by: an ID, the name on the list, and the name they use."""

    def __init__(self, roster_id: str, listed_as: str, name: str) -> None:
        self.id = id_key(roster_id)
        self.listed_as = plain(listed_as or name)
        self.names = {self.listed_as, plain(name)}
        self.in_any_order = {tuple(sorted(name.split())) for name in self.names}
        self.words = {word for name in self.names for word in words(name)}

    @property
    def has_sure_id(self) -> bool:
        return len(self.id) >= SHORTEST_SURE_ID

    def has_name_of(self, other: "Identity") -> bool:
        return not self.in_any_order.isdisjoint(other.in_any_order)

    def has_id_of(self, other: "Identity") -> bool:
        return bool(self.id) and self.id == other.id

    def is_like(self, other: "Identity") -> bool:
        """Sam Kim and Samuel Kim are. Ada Kim may be their sister, so she needs a long ID."""
        if self.words.isdisjoint(other.words):
            return False
        short, long = sorted((one.listed_as.split(" ")[0] for one in (self, other)), key=len)
        return long.startswith(short) or self.has_sure_id


@dataclass(eq=False)
class Known:
    """A child who is in the class, or was."""

    student: User
    whereabouts: Whereabouts
    roster_id: str = ""
    roster_name: str = ""
    other_class: str = ""

    @cached_property
    def identity(self) -> Identity:
        return Identity(self.roster_id, self.roster_name, self.student.get_full_name())

    @property
    def is_here(self) -> bool:
        return self.whereabouts == Whereabouts.ENROLLED


@dataclass(eq=False)
class Line:
    """An entry of the list, and the child whom it seems to be."""

    entry: Entry
    known: Known | None = None
    # A child with this line's ID or its name, but not both. Only the teacher can pair them.
    maybe: Known | None = None

    @cached_property
    def identity(self) -> Identity:
        return Identity(self.entry.roster_id, self.entry.listed_as, self.entry.name)

    @property
    def is_new(self) -> bool:
        return self.known is None and not self.entry.left_out

    @property
    def can_be_added(self) -> bool:
        return self.entry.left_out not in (LeftOut.TOO_LONG, LeftOut.NO_CLASS)

    @property
    def changes_id(self) -> bool:
        known = self.known
        return bool(known and known.is_here and self.identity.id not in ("", known.identity.id))

    @property
    def question(self) -> str:
        """What the teacher should check, if anything."""
        if other := self.maybe or self.known:
            child = {"name": other.student.get_full_name(), "id": other.roster_id}
            if self.identity.has_name_of(other.identity):
                return _("%(name)s has another ID: %(id)s") % child if self.maybe else ""
            if self.maybe:
                return _("This is the ID of %(name)s") % child
            return _("Taken to be %(name)s, who has this ID") % child
        return self.entry.doubt.label if self.entry.doubt and self.is_new else ""


@dataclass(frozen=True)
class Comparison:
    lines: list[Line]
    # Children of the class who are not on the list.
    leavers: list[Known]
    ids_have_changed: bool

    @property
    def is_whole_class(self) -> bool:
        """A few names typed to add them say nothing of who has left."""
        here = sum(bool(line.known and line.known.is_here) for line in self.lines)
        return here >= len(self.leavers)


@dataclass(frozen=True)
class Part:
    """One class's share of a list."""

    name: str
    # None for a class that is still to be made.
    classroom: Classroom | None
    found: Comparison


def compare(classroom: Classroom, entries: list[Entry], same: Collection[int] = ()) -> Comparison:
    """Pair entries with known children one to one, so that a second Sam Kim is still new.

    `same` has the rows that the teacher says are the child whom they may be.
    """
    pairing = _Pairing([Line(entry) for entry in entries], _known_children(classroom))
    pairing.pair(lambda one, other: one.has_id_of(other) and one.has_name_of(other))
    ids_have_changed = pairing.ids_have_changed()
    if ids_have_changed:
        pairing.free_namesakes()
        pairing.pair_by_name(lambda one, other: True)
    else:
        pairing.pair(lambda one, other: one.has_id_of(other) and one.is_like(other))
        pairing.pair_by_name(lambda one, other: not (one.id and other.id))
        pairing.ask(same)
    leavers = [known for known in pairing.unpaired if known.is_here]
    leavers.sort(key=lambda known: known.student.sort_name)
    return Comparison(pairing.lines, leavers, ids_have_changed)


Fits = Callable[[Identity, Identity], bool]


class _Pairing:
    def __init__(self, lines: list[Line], known: list[Known]) -> None:
        self.lines = lines
        self.everyone = known
        self.unpaired = list(known)

    def new_lines(self) -> list[Line]:
        return [line for line in self.lines if line.is_new]

    def pair(self, fits: Fits) -> None:
        for line in self.new_lines():
            fitting = (one for one in self.unpaired if fits(line.identity, one.identity))
            if known := next(fitting, None):
                line.known = known
                self.unpaired.remove(known)

    def pair_by_name(self, may: Fits) -> None:
        """The closest names first, so that Tavi James is not taken for James Tavi."""
        self.pair(lambda one, other: one.listed_as == other.listed_as and may(one, other))
        self.pair(lambda one, other: not one.names.isdisjoint(other.names) and may(one, other))
        self.pair(lambda one, other: one.has_name_of(other) and may(one, other))

    def ids_have_changed(self) -> bool:
        """Whether the IDs are places in a register, or come from another system than before."""
        new = [line.identity for line in self.new_lines() if line.identity.id]
        known = [one.identity for one in self.unpaired if one.identity.id]
        renumbered = [(one, old) for one in new for old in known if one.has_name_of(old)]
        new_ids, old_ids = {one.id for one in new}, {old.id for old in known}
        if any(one.id in old_ids or old.id in new_ids for one, old in renumbered):
            return True
        agreeing = len(self.everyone) - len(self.unpaired)
        return len({one.listed_as for one, _old in renumbered}) > max(1, agreeing)

    def free_namesakes(self) -> None:
        """When two Sam Smiths move down a place, the first has the number that the second had."""
        unsettled = {line.identity.listed_as for line in self.new_lines()}
        unsettled &= {known.identity.listed_as for known in self.unpaired}
        for line in self.lines:
            if line.identity.listed_as in unsettled:
                line.known = None
        paired = {line.known for line in self.lines}
        self.unpaired = [known for known in self.everyone if known not in paired]

    def ask(self, same: Collection[int]) -> None:
        free = [known for known in self.unpaired if known.is_here]
        for fits in (Identity.has_id_of, Identity.has_name_of):
            for line in self.new_lines():
                known = next((one for one in free if fits(line.identity, one.identity)), None)
                if known and not line.maybe:
                    line.maybe = known
                    free.remove(known)
                    if line.entry.row in same:
                        line.known = known
                        self.unpaired.remove(known)


def _known_children(classroom: Classroom) -> list[Known]:
    known = {}
    here = classroom.places.not_left().select_related("student").order_by("student")
    for one in sorted(here, key=lambda place: not place.is_listed):
        whereabouts = Whereabouts.ENROLLED if one.is_listed else Whereabouts.WAITING
        known[one.student_id] = Known(one.student, whereabouts, one.roster_id, one.roster_name)
    for student, gone in last_places(classroom).items():
        has_moved = gone.is_a_move
        # A removed guest is out of this class's reach.
        if has_moved or gone.student.home_class_id == classroom.pk:
            whereabouts = Whereabouts.MOVED if has_moved else Whereabouts.REMOVED
            known.setdefault(
                student, Known(gone.student, whereabouts, gone.roster_id, gone.roster_name)
            )
    return list(known.values())
