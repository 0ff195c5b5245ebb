"""Compares a list of children with their class, and then with the rest of the school.

A line is recognised without asking only as a child of its own class. Any other likeness becomes a
question for the teacher: see `classroom.candidates`.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from classroom.candidates import find_candidates
from classroom.comparison import Comparison, Line, Replies
from classroom.known_children import Known, children_of
from classroom.likeness import Identity
from classroom.models import Classroom, User
from classroom.rosters import Entry, LeftOut

# A child who is on such a line is still offered for removal.
NOT_IN_THE_CLASS = (LeftOut.GONE, LeftOut.HIDDEN)

Fits = Callable[[Identity, Identity], bool]


def compare(
    classroom: Classroom,
    entries: list[Entry],
    replies: Replies | None = None,
    seen_by: User | None = None,
) -> Comparison:
    """Compare a list for one class. With no `seen_by`, every class of the school is searched."""
    found = recognise(classroom, entries)
    find_candidates([found], replies or {}, seen_by)
    return found


def recognise(classroom: Classroom, entries: list[Entry]) -> Comparison:
    """Pair entries with the class's children one to one, so that a second Sam Kim is still new."""
    lines = [Line(entry) for entry in entries]
    pairing = _Pairing([line for line in lines if not line.entry.left_out], children_of(classroom))
    pairing.pair(lambda one, other: one.has_id_of(other) and one.has_name_of(other))
    ids_have_changed = pairing.ids_have_changed()

    def ids_allow(one: Identity, other: Identity) -> bool:
        return ids_have_changed or not (one.id and other.id) or one.id == other.id

    if ids_have_changed:
        pairing.free_namesakes()
    else:
        pairing.pair(lambda one, other: one.has_id_of(other) and _id_is_enough(one, other))
    pairing.pair_by_name(ids_allow)

    left_out = [line for line in lines if line.entry.left_out and line.can_be_added]
    _Pairing(left_out, pairing.unpaired()).pair_by_name(ids_allow)
    for line in left_out:
        if line.known and line.entry.left_out not in NOT_IN_THE_CLASS:
            # "Will Total" looks like a total, but the teacher has ticked him in before.
            line.entry = replace(line.entry, left_out=None)

    listed = {line.known for line in lines if not line.entry.left_out}
    unlisted = [child for child in pairing.children if child.is_here and child not in listed]
    unlisted.sort(key=lambda child: child.student.sort_name)
    return Comparison(classroom.name, classroom, lines, unlisted, ids_have_changed)


def _id_is_enough(one: Identity, other: Identity) -> bool:
    """Under one ID, Sam Kim is Samuel Kim. Ada Kim is too, but only if the ID is long."""
    short, long = sorted([one.listed_as[0], other.listed_as[0]], key=len)
    return one.shares_a_word_with(other) and (long.startswith(short) or one.has_sure_id)


class _Pairing:
    """Gives each line at most one of the children, as its `known`."""

    def __init__(self, lines: list[Line], children: list[Known]) -> None:
        self.lines = lines
        self.children = children

    def open_lines(self) -> Iterable[Line]:
        return (line for line in self.lines if line.known is None)

    def unpaired(self) -> list[Known]:
        paired = {line.known for line in self.lines}
        return [child for child in self.children if child not in paired]

    def pair(self, fits: Fits) -> None:
        free = self.unpaired()
        for line in self.open_lines():
            line.known = next((one for one in free if fits(line.identity, one.identity)), None)
            if line.known:
                free.remove(line.known)

    def pair_by_name(self, may: Fits) -> None:
        """Pair the closest names first, so that Tavi James is not taken for James Tavi."""
        self.pair(lambda one, other: one.listed_as == other.listed_as and may(one, other))
        self.pair(lambda one, other: one.is_written_as(other) and may(one, other))
        self.pair(lambda one, other: one.has_name_of(other) and may(one, other))

    def ids_have_changed(self) -> bool:
        """Say whether the IDs are places in a register, or come from another system than before."""
        new = [line.identity for line in self.open_lines() if line.identity.id]
        known = [child.identity for child in self.unpaired() if child.identity.id]
        renumbered = [(one, old) for one in new for old in known if one.has_name_of(old)]
        new_ids, old_ids = {one.id for one in new}, {old.id for old in known}
        if any(one.id in old_ids or old.id in new_ids for one, old in renumbered):
            return True
        agreeing = len(self.children) - len(self.unpaired())
        return len({one.listed_as for one, _old in renumbered}) > max(1, agreeing)

    def free_namesakes(self) -> None:
        """Undo the pairs of children who share a name, so that they are paired again in order.

        When two Sam Smiths move down a place, the first has the number that the second had.
        """
        unsettled = {line.identity.listed_as for line in self.open_lines()}
        unsettled &= {child.identity.listed_as for child in self.unpaired()}
        for line in self.lines:
            if line.identity.listed_as in unsettled:
                line.known = None
