"""The live board: each child's standing, and whether they are playing just now."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from classroom.models import Classroom
from classroom.models.classes import students_of
from gameplay.engine.table import WRONG_ANSWERS_BEFORE_HELP
from gameplay.models import Assignment, Game
from gameplay.models.assignments import open_at
from gameplay.reports.school_days import today_in
from gameplay.reports.standing import Stage, Standing, standings, turns_in_words
from plumbing.prepared import Blank, BlankIds, Prepared, PreparedValues

from .activity import LESSON_LENGTH, Activity, activity_in
from .trail_visits import OnTheTrail, visits_in

LONG_SILENCE = timedelta(minutes=3)


class State(models.TextChoices):
    STUCK = "stuck", _("Stuck")
    WORKING = "working", _("Working")
    # In a class game: before its first hand, and then with the hand that is showing.
    WAITING = "waiting", _("Waiting to start")
    ANSWERED = "answered", _("Answered")
    NO_ANSWER = "no-answer", _("No answer")
    DONE = "done", _("Done")
    STOPPED = "stopped", Stage.STOPPED.label
    STARTED = "started", Stage.STARTED.label
    NOT_STARTED = "not-started", Stage.NOT_STARTED.label
    # On the board of one session: they have not begun it, but have played in this lesson.
    PLAYED_ANOTHER = "played-another", _("Played something else")
    NOT_IN_THE_GAME = "not-in-the-game", _("Not in the game")
    NOT_SIGNED_IN = "not-signed-in", _("Not signed in")


STATE_OF_STAGE = {
    Stage.NOT_STARTED: State.NOT_STARTED,
    Stage.STARTED: State.STARTED,
    Stage.FINISHED: State.DONE,
    Stage.STOPPED: State.STOPPED,
}


class Child(NamedTuple):
    pk: int
    display_name: str
    signed_in_until: datetime | None
    last_login: datetime | None
    at_a_table: bool | None
    changed_page_at: datetime | None

    def is_signed_in(self, now: datetime) -> bool:
        return self.signed_in_until is not None and self.signed_in_until > now

    def has_left_the_page_of(self, activity: Activity) -> bool:
        """Whether they have gone to a page with no game on it, and not moved in this one since."""
        if self.at_a_table is not False or self.changed_page_at is None:
            return False
        others_move_it = activity.is_at_a_table and not activity.one_device
        return others_move_it or activity.touched_at < self.changed_page_at


_CHILDREN = PreparedValues(students_of(Blank("classroom")).values_list(*Child._fields))
_OPEN_OR_PLAYED: Prepared[Any] = Prepared(
    Assignment.objects.filter(
        open_at(Blank("now")) | Q(pk__in=BlankIds("played")), classroom=Blank("classroom")
    ).annotate(chosen=F("chosen_students"))
)


@dataclass(frozen=True)
class Tile:
    student_id: int
    name: str
    state: State
    # The assignment's title; empty in free play, or with nothing to do.
    title: str = ""
    rounds: int | None = None
    game_id: int | None = None
    turns: int = 0
    trail: OnTheTrail | None = None
    in_class_game: bool = False
    in_a_check: bool = False
    # A child is stuck after too many wrong answers, or too many quiet minutes.
    wrong_answers: int = 0
    quiet_minutes: int = 0
    needs_a_table: bool = False
    # They have finished, and the teacher has seated them again.
    plays_again: bool = False
    # They have a place at a table, and have not rolled there yet.
    is_only_seated: bool = False
    # They have a game to go on with, but are on some other page.
    is_browsing: bool = False
    # The title of another session of this lesson, which they have not started.
    to_do: str = ""
    # When they will be stuck if they stay quiet. It does not affect how the tile looks now.
    changes_at: datetime | None = field(default=None, compare=False, repr=False)

    @property
    def state_in_words(self) -> str:
        if count := self.wrong_answers:
            stuck = ngettext("Stuck: %(count)s wrong", "Stuck: %(count)s wrong", count)
            return stuck % {"count": count}
        if self.quiet_minutes:
            return gettext("Stuck: quiet %(minutes)s min") % {"minutes": self.quiet_minutes}
        if self.is_only_seated and self.state is State.STARTED:
            return gettext("Seated, no roll yet")
        if self.is_browsing and self.state is State.STARTED:
            return gettext("On another page")
        return gettext("Done, playing again") if self.plays_again else str(self.state.label)

    @property
    def turns_in_words(self) -> str:
        if self.in_class_game or (self.in_a_check and self.state is State.DONE):
            return ""
        if self.in_a_check:  # "25 of 25" would be read as a mark.
            answered = ngettext("%(count)s answered", "%(count)s answered", self.turns)
            return answered % {"count": self.turns}
        return turns_in_words(self.turns, self.rounds) if self.rounds or self.game_id else ""


def live_tiles(classroom: Classroom, only: Assignment | None = None) -> list[Tile]:
    """Make a tile for each student, about the assignment `only` if one is given.

    Otherwise a child who has played in this lesson is shown with what they played, and anyone else
    with their newest session. Either way, nobody who has played is "Not started".
    """
    now = timezone.now()
    children = [Child(*row) for row in _CHILDREN.values(classroom=classroom.pk)]
    everyone = [child.pk for child in children]
    activity = defaultdict(list)
    for each in activity_in(classroom, now):
        activity[each.student_id].append(each)
    if only:
        found = standings([only], everyone)[only.pk]
        return [
            _narrowed_tile(child, only, found[child.pk], activity[child.pk], now)
            for child in children
            if child.pk in found
        ]
    sessions = _Sessions(classroom, everyone, activity, now)
    visits = visits_in(theirs[0] for theirs in activity.values() if theirs)
    return [_latest_tile(child, activity[child.pk], sessions, visits, now) for child in children]


def count_states(tiles: list[Tile]) -> list[tuple[State, int]]:
    counts = Counter(tile.state for tile in tiles)
    return [(state, counts[state]) for state in State if counts[state]]


class _Sessions:
    """The assignments that are open, or were played in this lesson, and who stands where."""

    def __init__(
        self,
        classroom: Classroom,
        students: list[int],
        activity: dict[int, list[Activity]],
        now: datetime,
    ) -> None:
        self._now = now
        self._played = {each.assignment_id for theirs in activity.values() for each in theirs}
        played_ids = [pk for pk in self._played if pk]
        by_id, given = {}, defaultdict(list)
        for row in _OPEN_OR_PLAYED.all(classroom=classroom.pk, now=now, played=played_ids):
            row.classroom, by_id[row.pk] = classroom, row
            for student in students if row.whole_class else [row.chosen]:
                given[student].append(row)
        # Both are by student ID.
        self.newest = {
            student: max(theirs, key=self._priority) for student, theirs in given.items()
        }
        played = [by_id[pk] for pk in played_ids if pk in by_id]
        self._found = standings({*self.newest.values(), *played}, students)
        self.played_last = {}
        for student, theirs in activity.items():
            sessions = [by_id[each.assignment_id] for each in theirs if each.assignment_id in by_id]
            # A game that was left out starts nothing, so it must not hide one that counts.
            begun = [one for one in sessions if (at := self.standing(one, student)) and at.started]
            if sessions:
                self.played_last[student] = (begun or sessions)[0]

    def standing(self, assignment: Assignment | None, student: int) -> Standing | None:
        return self._found[assignment.pk].get(student) if assignment else None

    def shown_before_play(self, student: int) -> Assignment | None:
        """Return the session for the tile of a child who has not played in this lesson.

        A check stays open for weeks, for those who were away. Once its day is over it is not shown
        for the others, or they would be "Done" before they had begun today's work.
        """
        newest = self.newest.get(student)
        standing = self.standing(newest, student)
        if newest and newest.format.gives_a_mark and standing and standing.finished:
            return newest if newest.day == today_in(newest.classroom) else None
        return newest

    def to_do(self, student: int) -> str:
        """The title of their newest session, if it is for this lesson and they haven't begun."""
        newest = self.newest.get(student)
        standing = self.standing(newest, student)
        is_waiting = newest and newest.is_open and self._is_for_this_lesson(newest)
        return str(newest) if is_waiting and standing and not standing.started else ""

    def _is_for_this_lesson(self, assignment: Assignment) -> bool:
        """False for homework: it is due after the lesson, and nobody has been playing it."""
        due = assignment.due_at
        return assignment.pk in self._played or due is None or due <= self._now + LESSON_LENGTH

    def _priority(self, assignment: Assignment) -> tuple[bool, datetime, int]:
        opened = min(assignment.open_since, self._now)
        return self._is_for_this_lesson(assignment), opened, assignment.pk


def _latest_tile(
    child: Child,
    activity: list[Activity],
    sessions: _Sessions,
    visits: dict[int, OnTheTrail],
    now: datetime,
) -> Tile:
    """Show the game that they are playing. Between games, a session comes before free play."""
    latest = next(iter(activity), None)
    assignment = (
        sessions.played_last.get(child.pk) if latest else sessions.shown_before_play(child.pk)
    )
    standing = sessions.standing(assignment, child.pk)
    plays_freely = latest and not latest.assignment_id and _is_at_it(child, latest, now)
    if assignment and standing and not plays_freely:
        tile = _assigned_tile(child, assignment, standing, latest, now)
    else:
        tile = _free_tile(child, latest, visits, now)
    is_between_games = latest and tile.state not in (State.WORKING, State.STUCK)
    return replace(tile, to_do=sessions.to_do(child.pk)) if is_between_games else tile


def _narrowed_tile(
    child: Child, only: Assignment, standing: Standing, activity: list[Activity], now: datetime
) -> Tile:
    tile = _assigned_tile(child, only, standing, next(iter(activity), None), now)
    others = [each for each in activity if each.assignment_id != only.pk]
    if tile.state is State.NOT_STARTED and any(each.has_rolled or each.visit for each in others):
        return replace(tile, state=State.PLAYED_ANOTHER)
    return tile


def _assigned_tile(
    child: Child, assignment: Assignment, standing: Standing, latest: Activity | None, now: datetime
) -> Tile:
    state = STATE_OF_STAGE[standing.stage]
    if state in (State.NOT_STARTED, State.STARTED) and not child.is_signed_in(now):
        state = State.NOT_SIGNED_IN
    at_tables = assignment.format.has_opponents
    has_a_place = standing.under_way or standing.finished
    tile = Tile(
        child.pk,
        child.display_name,
        state,
        str(assignment),
        standing.rounds,
        standing.under_way or standing.game_id,
        standing.turns,
        in_a_check=assignment.format.gives_a_mark,
        needs_a_table=at_tables and assignment.is_open and not has_a_place,
        plays_again=at_tables and standing.finished and standing.under_way is not None,
    )
    if latest is None or latest.game_id != standing.under_way:
        return tile
    if at_tables and not latest.has_rolled:
        return replace(tile, is_only_seated=True)
    tile = replace(tile, is_browsing=child.has_left_the_page_of(latest))
    # After the teacher reopens a session, a child is active only once they move again.
    is_active = latest.touched_at >= assignment.open_since and _is_at_it(child, latest, now)
    # A child who has finished can be stuck only at a table, where others wait for them.
    if not is_active or (standing.finished and not at_tables):
        return tile
    return _or_stuck(
        tile if standing.finished else replace(tile, state=State.WORKING), child, latest, now
    )


def _free_tile(
    child: Child, latest: Activity | None, visits: dict[int, OnTheTrail], now: datetime
) -> Tile:
    waiting = State.NOT_STARTED if child.is_signed_in(now) else State.NOT_SIGNED_IN
    tile = Tile(child.pk, child.display_name, waiting)
    if latest is None:
        return tile
    if latest.is_class_game:
        tile = replace(tile, title=gettext("Class game"), game_id=latest.game_id)
        return replace(tile, state=State.DONE, in_class_game=True)
    tile = replace(tile, rounds=latest.rounds, game_id=latest.game_id, turns=latest.turns)
    if visit := visits.get(latest.game_id):
        tile = replace(tile, rounds=None, trail=visit)
    if _is_at_it(child, latest, now):
        return _or_stuck(replace(tile, state=State.WORKING), child, latest, now)
    if latest.playing:
        tile = replace(tile, is_browsing=child.has_left_the_page_of(latest))
        return replace(tile, state=State.STARTED) if child.is_signed_in(now) else tile
    stopped = latest.left or latest.status == Game.Status.STOPPED or not (latest.turns or visit)
    return replace(tile, state=State.STOPPED if stopped else State.DONE)


def _is_at_it(child: Child, activity: Activity, now: datetime) -> bool:
    if not activity.playing or child.has_left_the_page_of(activity):
        return False
    if not child.is_signed_in(now):
        # A child at a classmate's device is not signed in. They count as playing while the game
        # keeps moving.
        return activity.one_device and now - activity.touched_at < LONG_SILENCE
    # A child who has signed in since their last move has not come back to this game yet. At a table
    # it counts anyway, as the others are waiting for them.
    return activity.is_at_a_table or not child.last_login or activity.touched_at >= child.last_login


def _or_stuck(tile: Tile, child: Child, activity: Activity, now: datetime) -> Tile:
    if activity.is_their_move:
        wrong = max(activity.wrong_answers, tile.trail.misses_in_a_row if tile.trail else 0)
        if wrong >= WRONG_ANSWERS_BEFORE_HELP:
            return replace(tile, state=State.STUCK, wrong_answers=wrong)
        moments = (
            activity.touched_at,
            activity.excused_until,
            child.last_login,
            child.changed_page_at,
        )
        quiet = now - max(moment for moment in moments if moment)
        if quiet >= LONG_SILENCE:
            return replace(tile, state=State.STUCK, quiet_minutes=quiet // timedelta(minutes=1))
        return replace(tile, changes_at=now - quiet + LONG_SILENCE)
    return tile
