"""What comparing a list with the school finds: who is known, who is new, and who may be either."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from classroom.known_children import Known
from classroom.likeness import Identity
from classroom.models import Classroom, Ending
from classroom.rosters import Entry, LeftOut
from plumbing.ids import read_id


@dataclass(frozen=True)
class Reply:
    """A teacher's answer to "Is this the same child?"."""

    # The account that the line is. None says that it is a different child from all of them.
    student_id: int | None = None
    # The child also stays in the class that they are in now.
    in_both: bool = False

    def __str__(self) -> str:
        """Write the reply as a form sends it: "no", "41" or "41-both"."""
        return f"{self.student_id or 'no'}{'-both' if self.in_both else ''}"

    @classmethod
    def read(cls, text: str) -> "Reply | None":
        if text == "no":
            return cls()
        student_id = read_id(text.removesuffix("-both"))
        return cls(student_id, text.endswith("-both")) if student_id else None


# By the row of the list.
Replies = Mapping[int, Reply]


@dataclass(eq=False)
class Line:
    """An entry of the list, and the child whom it is or may be."""

    entry: Entry
    # The child of this class who was recognised without asking.
    known: Known | None = None
    # Otherwise the children whom it may be, likeliest first. Only the teacher can say.
    candidates: list[Known] = field(default_factory=list)
    reply: Reply | None = None

    @cached_property
    def identity(self) -> Identity:
        return Identity(self.entry.roster_id, self.entry.listed_as, self.entry.name)

    @property
    def same(self) -> Known | None:
        """The candidate whom the teacher says that this line is."""
        chosen = self.reply and self.reply.student_id
        return next((one for one in self.candidates if one.student.pk == chosen), None)

    @property
    def needs_a_reply(self) -> bool:
        """Say whether the teacher must still say who this is.

        A reply that names a child who is no longer a candidate has to be given again.
        """
        if self.reply is None:
            return bool(self.candidates)
        return self.reply.student_id is not None and self.same is None

    @property
    def likely_child(self) -> Known | None:
        """The only candidate, for "Yes to all". Someone who left is too likely to be a namesake."""
        if len(self.candidates) != 1 or not self.candidates[0].can_be_placed:
            return None
        has_left = self.candidates[0].place.ending in (Ending.REMOVED, Ending.LEFT_SCHOOL)
        return None if has_left else self.candidates[0]

    @property
    def takes_the_listed_name(self) -> bool:
        """Say whether the paired child is renamed. Ada becomes Ada Lind, but not the other way."""
        if self.same is None or self.identity.has_name_of(self.same.identity):
            return False
        is_shorter = len(self.entry.name) < len(self.same.student.get_full_name())
        return not (is_shorter and self.identity.resembles(self.same.identity))

    @property
    def is_unrecognised(self) -> bool:
        return self.known is None and not self.entry.left_out

    @property
    def is_new(self) -> bool:
        return self.is_unrecognised and not self.needs_a_reply and not self.same

    @property
    def can_be_added(self) -> bool:
        return self.entry.left_out not in (LeftOut.TOO_LONG, LeftOut.NO_CLASS)

    @property
    def changes_id(self) -> bool:
        if not (self.known and self.known.is_here) or self.entry.left_out:
            return False
        return self.identity.id not in ("", self.known.identity.id)

    @property
    def to_check(self) -> str:
        """Say what was guessed about this line, if anything was."""
        if self.known and not self.identity.has_name_of(self.known.identity):
            name = self.known.student.get_full_name()
            return _("Taken to be %(name)s, who has this ID") % {"name": name}
        return self.entry.doubt.label if self.entry.doubt and self.is_new else ""


@dataclass
class Comparison:
    """One class's share of a list, compared with that class."""

    name: str
    # None for a class that is still to be made.
    classroom: Classroom | None
    lines: list[Line]
    # The children of the class whom no line is, or may be.
    unlisted: list[Known] = field(default_factory=list)
    ids_have_changed: bool = False

    @property
    def is_whole_class(self) -> bool:
        """Say whether the list covers most of the class, and is not just a few names to add."""
        here = sum(
            any(child and child.is_here for child in [line.known, *line.candidates])
            for line in self.lines
        )
        return here >= len(self.unlisted)
