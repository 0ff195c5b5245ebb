"""What a player has to do, has under way, and has just finished."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import F, Q
from django.utils import timezone
from django.utils.formats import date_format, time_format
from django.utils.translation import gettext, ngettext

from classroom.access import classes_of
from classroom.models import User
from gameplay.models import Assignment, Game, Seat
from gameplay.models.formats import LISTED_AT_HOME, WITH_OPPONENTS
from gameplay.reports.standing import Stage, Standing, standings

GAMES_LISTED = 4
ASSIGNMENTS_LISTED = 30
DAYS_IN_A_WEEK = 7


@dataclass(frozen=True)
class Task:
    assignment: Assignment
    standing: Standing

    @property
    def is_done(self) -> bool:
        return self.standing.finished

    @property
    def can_play(self) -> bool:
        """Whether its button leads to a game, or to the wait for a table."""
        standing = self.standing
        if self.assignment.format.has_opponents:
            return bool(standing.under_way) or (standing.is_given and not standing.finished)
        return not standing.finished

    @property
    def button(self) -> str:
        if self.standing.under_way or self.standing.stage is Stage.STARTED:
            return gettext("Carry on")
        return gettext("My next table") if self.standing.started else gettext("Start")

    @property
    def due(self) -> str:
        """The due time in words, in the class's time zone. Within a week it names the weekday."""
        if self.is_done or not self.assignment.due_at:
            return ""
        zone = self.assignment.classroom.zone
        due = self.assignment.due_at.astimezone(zone)
        if 0 <= (due.date() - timezone.localdate(timezone=zone)).days < DAYS_IN_A_WEEK:
            return f"{date_format(due, 'l')}, {time_format(due)}"
        return date_format(due, "SHORT_DATETIME_FORMAT")

    @property
    def length(self) -> str:
        turns, rounds = self.standing.turns, self.standing.rounds
        if self.assignment.format.gives_a_mark:
            return gettext("%(answered)s of 25 questions answered") % {"answered": turns}
        if not self.standing.started and rounds:
            return ngettext("%(count)s turn", "%(count)s turns", rounds) % {"count": rounds}
        if not self.standing.started:
            limit = self.assignment.limit or 0
            goal = ngettext("Stay under %(limit)s point", "Stay under %(limit)s points", limit)
            return goal % {"limit": limit}
        if rounds and turns <= rounds:
            so_far = ngettext(
                "%(played)s of %(turns)s turn", "%(played)s of %(turns)s turns", rounds
            )
            return so_far % {"played": turns, "turns": rounds}
        return ngettext("%(turns)s turn played", "%(turns)s turns played", turns) % {"turns": turns}


def tasks_of(student: User) -> list[Task]:
    """List the student's open assignments. Those still to play come first, soonest due first.

    A check comes before those, as the class is sitting it now and it has no due time.
    """
    given = Assignment.objects.given_to(student).open().select_related("classroom")
    assignments = list(given.order_by(F("due_at").asc(nulls_last=True), "-pk"))
    found = standings(assignments, [student.pk])
    tasks = [
        Task(assignment, standing)
        for assignment in assignments
        if (standing := found[assignment.pk].get(student.pk))
    ]
    to_play = [task for task in tasks if task.can_play]
    to_play.sort(key=lambda task: not task.assignment.format.gives_a_mark)
    over = sorted((t for t in tasks if not t.can_play), key=lambda task: -task.assignment.pk)
    return to_play[:ASSIGNMENTS_LISTED] + over[:GAMES_LISTED]


def games_under_way(
    player: User | None, visitor: str = "", tasks: Iterable[Task] = ()
) -> list[Game]:
    """List the games that a player can go back to, latest first, except those in `tasks`."""
    games = Game.objects.filter(status=Game.Status.PLAYING, mode__in=LISTED_AT_HOME)
    if player:
        seated = Q(pk__in=player.seats.filter(playing=True).values("game"), one_device=False)
        games = games.filter(seated | Q(host=player, one_device=True))
        games = games.filter(Q(assignment=None) | Q(classroom__in=classes_of(player)))
        left = player.places.left().exclude(classroom=None)
        games = games.exclude(classroom__in=left.values("classroom"))
    else:
        games = games.filter(visitor=visitor) if visitor else games.none()
    listed = [game for task in tasks if task.can_play and (game := task.standing.under_way)]
    return _told_apart(games.exclude(pk__in=listed).order_by("-moved_at")[:GAMES_LISTED])


def _told_apart(games: Iterable[Game]) -> list[Game]:
    """Keep only the first of the free games played alone that have the same name.

    A child could not tell them apart. The next one is listed when that one is over.
    """
    kept: dict[object, Game] = {}
    for game in games:
        matters_to_others = game.format.has_opponents or game.assignment_id
        kept.setdefault(game.pk if matters_to_others else str(game), game)
    return list(kept.values())


def games_finished(student: User) -> list[Seat]:
    seats = student.seats.filter(playing=False, turns_played__gt=0, counted=True)
    seats = seats.filter(game__mode__in=LISTED_AT_HOME)
    can_go_on = Q(game__status=Game.Status.STOPPED, assignment__in=Assignment.objects.open())
    seats = seats.exclude(can_go_on & ~Q(game__mode__in=WITH_OPPONENTS))
    return list(seats.select_related("game").order_by("-pk")[:GAMES_LISTED])
