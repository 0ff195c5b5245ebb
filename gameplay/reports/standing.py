"""Where a child stands with an assignment. Every page that says so asks `standings`."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db import models
from django.db.models import Count, Exists, Max, OuterRef, Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext, ngettext, pgettext_lazy

from classroom.models import Place
from gameplay.models import Assignment, Game, Seat, Turn
from gameplay.models.assignments import HOLDS_A_GAME
from plumbing.prepared import BlankIds, PreparedValues


class Stage(models.TextChoices):
    NOT_STARTED = "not-started", pgettext_lazy("a child’s standing", "Not started")
    # They can go on with it. Whether they are at it just now is for the live board to say.
    STARTED = "started", pgettext_lazy("a child’s standing", "Started")
    FINISHED = "finished", pgettext_lazy("a child’s standing", "Finished")
    # They began, and can't go on until the teacher reopens it or gives them a table.
    STOPPED = "stopped", pgettext_lazy("a child’s standing", "Stopped")


@dataclass(frozen=True)
class Standing:
    stage: Stage
    # The length of their game, which a later edit of the assignment does not change.
    rounds: int | None
    # False for a child who was not chosen, and has it only because they hold a game of it.
    is_given: bool = True
    # The game that they can move in now. A child who has finished may have one too.
    under_way: int | None = None
    # The game to report: the first that they finished, or else the one that they played last.
    game_id: int | None = None
    # The turns that they played to a score. Skipped turns and a latecomer's start don't count.
    turns: int = 0
    finished_at: datetime | None = None
    late: bool = False
    # Turns in their other games of it, played alone. These count in every figure but `turns`.
    other_turns: int = 0

    @property
    def started(self) -> bool:
        return self.stage is not Stage.NOT_STARTED

    @property
    def finished(self) -> bool:
        return self.stage is Stage.FINISHED

    @property
    def turns_in_words(self) -> str:
        return turns_in_words(self.turns, self.rounds)


def turns_in_words(turns: int, rounds: int | None) -> str:
    """Write "3 of 8", or "9 turns" if a second table took a child past the number asked for."""
    if rounds and turns <= rounds:
        return gettext("%(turns)s of %(rounds)s") % {"turns": turns, "rounds": rounds}
    return ngettext("%(count)s turn", "%(count)s turns", turns) % {"count": turns}


class Part(NamedTuple):
    """One child's part in one game."""

    game_id: int
    status: str
    rounds: int | None
    limit: int | None
    ended_at: datetime | None
    counted: bool
    playing: bool
    left: bool
    points: int
    turns: int
    last_turn_at: datetime | None
    # This also counts skipped turns and a latecomer's start.
    turns_gone: int
    someone_left: bool
    someone_is_out: bool

    @property
    def was_left_alone(self) -> bool:
        """Whether the game ended early, and only because the other players left."""
        had_turns_left = self.rounds is None or self.turns_gone < self.rounds
        return had_turns_left and self.someone_left and not self.someone_is_out

    @property
    def was_seen_through(self) -> bool:
        """Whether they played, and stayed until the game ended or they were out."""
        if self.playing or self.left or not self.turns:
            return False
        is_out = self.limit is not None and self.points >= self.limit
        return is_out or (self.status == Game.Status.FINISHED and not self.was_left_alone)


_SCORED = Q(turns__status=Turn.Status.SCORED)
_SAME_TABLE = Seat.objects.filter(game=OuterRef("game"))
# These two are prepared, because every poll of a live board or a home page runs them.
_CHOSEN = PreparedValues(
    Assignment.chosen_students.through.objects.filter(
        assignment__in=BlankIds("assignments"), user__in=BlankIds("students")
    ).values_list("assignment", "user")
)
_PARTS = PreparedValues(
    Seat.objects.filter(
        HOLDS_A_GAME, assignment__in=BlankIds("assignments"), player__in=BlankIds("students")
    )
    .values("pk")
    .annotate(
        # A check's questions count as its turns.
        scored=Coalesce(Max("sitting__answered"), Count("turns", filter=_SCORED)),
        last_turn_at=Coalesce(
            Max("sitting__answered_at"), Max("turns__finished_at", filter=_SCORED)
        ),
    )
    .annotate(
        someone_left=Exists(_SAME_TABLE.filter(left=True)),
        someone_is_out=Exists(_SAME_TABLE.filter(points__gte=OuterRef("game__limit"))),
    )
    .order_by("pk")
    .values_list(
        *("assignment", "player"),
        # In the order of `Part`.
        *("game", "game__status", "game__rounds", "game__limit", "game__finished_at"),
        *("counted", "playing", "left", "points", "scored", "last_turn_at"),
        *("turns_played", "someone_left", "someone_is_out"),
    )
)


def standings(
    assignments: Collection[Assignment], student_ids: Collection[int]
) -> dict[int, dict[int, Standing]]:
    """Return where each student stands, keyed by assignment ID and then by student ID.

    Pass only students who are in the class now. A student who does not have an assignment is not
    listed under it. It takes two queries, and a third if an assignment has closed, to find who came
    too late for it.
    """
    found = _standings(assignments, student_ids)
    if closed := [assignment for assignment in assignments if assignment.is_closed]:
        classes = {assignment.classroom_id for assignment in closed}
        stays = defaultdict(list)
        for place in Place.objects.filter(classroom__in=classes, student__in=student_ids):
            stays[place.student_id].append(place)
        for assignment in closed:
            found[assignment.pk] = _of_those_there(assignment, found[assignment.pk], stays)
    return found


def _standings(
    assignments: Collection[Assignment], student_ids: Collection[int]
) -> dict[int, dict[int, Standing]]:
    if not (assignments and student_ids):
        return {assignment.pk: {} for assignment in assignments}
    asked = {"assignments": [assignment.pk for assignment in assignments], "students": student_ids}
    chosen = {(assignment_id, student) for assignment_id, student in _CHOSEN.values(**asked)}
    parts = defaultdict(list)
    for assignment_id, student, *part in _PARTS.values(**asked):
        parts[assignment_id, student].append(Part(*part))

    found: dict[int, dict[int, Standing]] = {assignment.pk: {} for assignment in assignments}
    for assignment in assignments:
        for student in student_ids:
            is_given = assignment.whole_class or (assignment.pk, student) in chosen
            theirs = parts[assignment.pk, student]
            if is_given or theirs:
                found[assignment.pk][student] = _standing(assignment, is_given, theirs)
    return found


def class_standings(
    assignments: Collection[Assignment], students: Collection[Any]
) -> dict[int, dict[int, Standing]]:
    """Like `standings`, but also for children who have left.

    See `classroom.history.register_of`.
    """
    stays = {student.pk: student.stays for student in students}
    found = _standings(assignments, list(stays))
    return {each.pk: _of_those_there(each, found[each.pk], stays) for each in assignments}


def _of_those_there(
    assignment: Assignment, found: dict[int, Standing], stays: dict[int, list[Place]]
) -> dict[int, Standing]:
    """Keep the children who were in the class when it closed, or when it fell due.

    So nobody who comes or goes afterwards changes its report, unless a game is credited to them.
    """
    # Archiving a class ends its places, but leaves its assignments open.
    ends = [assignment.closed_since, assignment.classroom.archived_at]
    closed_at = min(filter(None, ends), default=None)
    moments = [closed_at]
    if assignment.due_at and assignment.due_at < (closed_at or timezone.now()):
        moments.append(assignment.due_at)

    def was_there(student: int) -> bool:
        places = [one for one in stays[student] if one.classroom_id == assignment.classroom_id]
        if closed_at and not any(place.had_begun_by(closed_at) for place in places):
            return found[student].started
        return any(place.covers(moment) for place in places for moment in moments)

    return {student: found[student] for student in found if was_there(student)}


def _standing(assignment: Assignment, is_given: bool, parts: list[Part]) -> Standing:
    under_way = next((part.game_id for part in parts if part.playing), None)
    counted = [part for part in parts if part.counted]
    if not counted:
        return Standing(Stage.NOT_STARTED, assignment.rounds, is_given, under_way)

    at_tables = assignment.format.has_opponents
    finishing = _finishing_part(counted, at_tables)
    reported = finishing or _played_last(counted)
    # Turns at several tables are added up. Of two games played alone, only one is reported.
    added_up = counted if at_tables else [reported]
    if finishing:
        stage = Stage.FINISHED
    elif under_way or (assignment.is_open and not at_tables):
        stage = Stage.STARTED
    else:
        stage = Stage.STOPPED
    # Playing on after finishing makes nobody late.
    asked_for = added_up[: added_up.index(finishing) + 1] if finishing else added_up
    last_turn_at = max((part.last_turn_at for part in asked_for if part.last_turn_at), default=None)
    return Standing(
        stage,
        reported.rounds,
        is_given,
        under_way,
        game_id=reported.game_id,
        turns=sum(part.turns for part in added_up),
        finished_at=last_turn_at if finishing else None,
        late=bool(assignment.due_at and last_turn_at and last_turn_at > assignment.due_at),
        other_turns=sum(part.turns for part in counted if part not in added_up),
    )


def _finishing_part(parts: list[Part], at_tables: bool) -> Part | None:
    """Return the game in which the child finished the assignment, or None if they have not.

    It is the first that they played to its end, or that brought their turns up to the number asked
    for.
    """
    turns = 0
    for part in parts:
        turns = turns + part.turns if at_tables else part.turns
        played_enough = part.rounds is not None and turns >= part.rounds and not part.playing
        if part.was_seen_through or played_enough:
            return part
    return None


def _played_last(parts: list[Part]) -> Part:
    """The game under way, or else the one that ended last."""

    def order(part: Part) -> tuple[bool, float, int]:
        return part.playing, part.ended_at.timestamp() if part.ended_at else 0, part.game_id

    return max(parts, key=order)
