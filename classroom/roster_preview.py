"""Works out what a list's preview shows for each line: its tick, card name, note and question."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.comparison import Comparison, Line, Reply
from classroom.display_names import name_everyone
from classroom.known_children import Known, Situation
from classroom.models import Ending, User
from classroom.rosters import Entry


@dataclass(frozen=True)
class ShownLine:
    line: Line
    is_ticked: bool
    card_name: str

    @property
    def entry(self) -> Entry:
        return self.line.entry

    @property
    def is_unchanged(self) -> bool:
        is_here = bool(self.line.known and self.line.known.is_here)
        return is_here and not (self.line.to_check or self.is_ticked or self.entry.left_out)

    @property
    def is_asked(self) -> bool:
        return self.is_ticked and bool(self.line.candidates)

    @property
    def lacks_a_reply(self) -> bool:
        return self.is_asked and self.line.needs_a_reply

    @property
    def note(self) -> str:
        notes = [f"{self.entry.left_out.label}."] if self.entry.left_out else []
        if self.line.known and self.line.known.is_here:
            notes.append(_("Already here. Tick only for a different child."))
        elif self.line.known:
            notes.append(
                _(
                    "Has asked to join. Approve them on the Students page, "
                    "or tick for a different child."
                )
            )
        return " ".join(notes)

    @property
    def offers(self) -> list[tuple[Known, str, list[tuple[Reply, str]]]]:
        """Each candidate, where they are, and the ways of saying yes to them."""
        return [(child, where_is(child), _ways_to_say_yes(child)) for child in self.line.candidates]


@dataclass(frozen=True)
class ShownPart:
    found: Comparison
    lines: list[ShownLine]

    @property
    def changes(self) -> list[ShownLine]:
        return [shown for shown in self.lines if not shown.is_unchanged]

    @property
    def unchanged(self) -> list[ShownLine]:
        return [shown for shown in self.lines if shown.is_unchanged]

    @property
    def new_ids(self) -> int:
        return sum(shown.line.changes_id for shown in self.lines)


def where_is(child: Known) -> str:
    """Say where a child is now, in words that follow their name."""
    place = child.place
    if child.whereabouts == Situation.HERE:
        return _("is in this class")
    if child.whereabouts == Situation.WAITING:
        return _("has asked to join this class")
    if child.whereabouts == Situation.ELSEWHERE:
        words = _("is in %(name)s")
    elif child.whereabouts == Situation.OUT_OF_REACH:
        words = _("has been in %(name)s, but another teacher looks after their account")
    elif place.ending == Ending.REMOVED:
        words = _("was removed from %(name)s")
    elif place.ending == Ending.LEFT_SCHOOL:
        words = _("left the school with %(name)s")
    else:
        words = _("was in %(name)s, which has ended")
    return words % {"name": place.classroom}


def _ways_to_say_yes(child: Known) -> list[tuple[Reply, str]]:
    yes = Reply(child.student.pk)
    if child.whereabouts == Situation.ELSEWHERE:
        in_both = Reply(child.student.pk, in_both=True)
        return [(yes, _("Yes, move them here")), (in_both, _("Yes, be in both"))]
    if child.whereabouts == Situation.GONE:
        return [(yes, _("Yes, bring them back"))]
    return [(yes, _("Yes, the same child") if child.is_here else _("Yes, so add nobody"))]


def shown_lines(
    found: Comparison, ticked: Collection[int], leaving: Collection[int]
) -> list[ShownLine]:
    """Give each line the name that its card will have, among the classmates that there will be."""
    students = found.classroom.students() if found.classroom else []
    classmates = {one.pk: one for one in students if one.pk not in leaving}
    people, coming = [], []
    for line in found.lines:
        entry, is_ticked = line.entry, line.entry.row in ticked
        if child := line.same or (None if is_ticked else line.known):
            person = classmates.get(child.student.pk, child.student)
            if line.takes_the_listed_name and person.home_class_id == child.place.classroom_id:
                person.first_name, person.last_name = entry.given, entry.family
            is_coming = is_ticked and child.can_be_placed and not child.is_here
        else:
            person = User(first_name=entry.given, last_name=entry.family, display_name=entry.given)
            is_coming = is_ticked and not line.needs_a_reply
        people.append(person)
        if is_coming:
            coming.append(person)
    name_everyone([*sorted(classmates.values(), key=lambda one: one.pk), *coming])
    return [
        ShownLine(line, line.entry.row in ticked, person.display_name)
        for line, person in zip(found.lines, people, strict=True)
    ]
