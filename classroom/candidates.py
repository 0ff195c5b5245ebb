"""Finds whom each unrecognised line of a list may be, so that the teacher can be asked."""

from collections import defaultdict
from dataclasses import replace

from classroom.comparison import Comparison, Line, Replies
from classroom.known_children import Known, Situation, children_of, children_of_the_school
from classroom.likeness import Identity
from classroom.models import User
from classroom.rosters import LeftOut

MOST_CANDIDATES = 5
# These lines were left out only because they don't look like names. If a child has exactly that
# name, the line is that child.
LEFT_OUT_BY_LOOKS = (LeftOut.TITLE, LeftOut.FIGURES, LeftOut.NOT_A_NAME)


def find_candidates(parts: list[Comparison], replies: Replies, seen_by: User | None) -> None:
    """Give the parts' lines their candidates and replies. Nobody is two lines' child."""
    lines = [line for part in parts for line in part.lines]
    asking = [line for line in lines if not line.known and line.can_be_added]
    if not asking:
        return
    listed = [line.known for line in lines if line.known and not line.entry.left_out]
    recognised = {child.student.pk for child in listed if child.is_here}
    search = _Search(parts, seen_by, recognised)
    for part in parts:
        search.suggest_for(part)

    taken: set[int] = set()
    for line in asking:
        line.reply = replies.get(line.entry.row)
        if line.same and line.same.student.pk not in taken:
            taken.add(line.same.student.pk)
        elif line.same:
            line.candidates.remove(line.same)
    for line in asking:
        same = line.same
        free = [one for one in line.candidates if one is same or one.student.pk not in taken]
        line.candidates = free[:MOST_CANDIDATES]

    undecided = [line for line in asking if line.needs_a_reply and not line.entry.left_out]
    spoken_for = taken | {one.student.pk for line in undecided for one in line.candidates}
    for part in parts:
        part.unlisted = [child for child in part.unlisted if child.student.pk not in spoken_for]


class _Search:
    """The school's children who are on no line, indexed by the starts of their names."""

    def __init__(self, parts: list[Comparison], seen_by: User | None, recognised: set[int]) -> None:
        self.unlisted = {child.student.pk for part in parts for child in part.unlisted}
        self.by_stem: dict[str, list[Known]] = defaultdict(list)
        for child in children_of_the_school(seen_by):
            is_another_demo_child = child.is_simulated and child.student.pk not in self.unlisted
            if child.student.pk not in recognised and not is_another_demo_child:
                for stem in child.identity.stems:
                    self.by_stem[stem].append(child)

    def suggest_for(self, part: Comparison) -> None:
        asking = [line for line in part.lines if not line.known and line.can_be_added]
        if not asking:
            return
        own = children_of(part.classroom) if part.classroom else []
        own_ids = {child.student.pk for child in own}
        paired = {line.known.student.pk for line in part.lines if line.known}
        free = [child for child in own if child.student.pk not in paired]
        for line in asking:
            near = {child for stem in line.identity.stems for child in self.by_stem[stem]}
            others = [child for child in near if child.student.pk not in own_ids]
            line.candidates = sorted(
                [
                    *(child for child in free if _may_be_a_classmate(line, child, part)),
                    *(child for child in others if self._may_be(line, child, part)),
                ],
                key=lambda child: _unlikeliness(line.identity, child),
            )
            is_named = any(line.identity.has_name_of(one.identity) for one in line.candidates)
            if is_named and line.entry.left_out in LEFT_OUT_BY_LOOKS:
                line.entry = replace(line.entry, left_out=None)

    def _may_be(self, line: Line, child: Known, part: Comparison) -> bool:
        """Say whether a line may be a child who is not in its class."""
        listed, known = line.identity, child.identity
        if listed.has_sure_id and known.has_sure_id and not part.ids_have_changed:
            is_alike = listed.shares_a_word_with(known) or listed.resembles(known)
            return listed.has_id_of(known) and is_alike
        is_missed = child.student.pk in self.unlisted or child.place.classroom == part.classroom
        # Every school has several Adas. A given name alone points only to a child who is missed
        # from this list, or who never had a family name and is now in no class.
        if not known.has_family_name:
            is_missed = is_missed or child.whereabouts == Situation.GONE
        are_full_names = listed.has_family_name and known.has_family_name
        return (is_missed or are_full_names) and listed.resembles(known)


def _may_be_a_classmate(line: Line, child: Known, part: Comparison) -> bool:
    listed, known = line.identity, child.identity
    if part.ids_have_changed or not (listed.id and known.id):
        return listed.resembles(known)
    if listed.has_id_of(known):
        # A short ID may be only a place in the register, which a newcomer has taken over.
        return listed.has_sure_id or listed.shares_a_word_with(known) or listed.resembles(known)
    return listed.has_name_of(known) or (not listed.has_sure_id and listed.resembles(known))


def _unlikeliness(listed: Identity, child: Known) -> tuple[bool, int, int]:
    has_the_name = listed.has_name_of(child.identity)
    return not has_the_name, list(Situation).index(child.whereabouts), child.student.pk
