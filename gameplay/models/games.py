from datetime import datetime, timedelta
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.models import Classroom, User
from gameplay.engine.bot import Level
from gameplay.names import LEVEL_NAMES, choices
from plumbing.prepared import Blank

from .assignments import Assignment
from .options import GameOptions, new_seed
from .robots import Robot

IDLE_BEFORE_SKIP = timedelta(minutes=2)
# For a child who has the support of longer to play.
LONGER_BEFORE_SKIP = timedelta(minutes=5)
WARNING_BEFORE_SKIP = timedelta(seconds=30)
LONGEST_WAIT_FOR_PLAYERS = timedelta(minutes=10)
# A game that has been still for longer is left over from another lesson.
IN_THIS_LESSON = timedelta(minutes=30)
# Guests' pictures, by seat. None of them is a character that a child can choose.
GUEST_ART = ["mushroom", "rainbow", "cactus", "comet", "sailboat", "sunflower"]


def active_since(moment: datetime | Blank, path: str = "") -> Q:
    """The condition that a game's `still_since` is after this moment."""
    return Q((f"{path}moved_at__gt", moment)) | Q((f"{path}excused_until__gt", moment))


def guest_picture(position: int) -> str:
    return static(f"art/{GUEST_ART[position % len(GUEST_ART)]}.svg")


class Game(GameOptions):
    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for players")
        PLAYING = "playing", _("Playing")
        FINISHED = "finished", _("Finished")
        # A teacher stopped it. The open turn is kept, so that a reopened game has the same dice.
        STOPPED = "stopped", _("Stopped")

    UNDER_WAY = (Status.WAITING, Status.PLAYING)

    classroom = models.ForeignKey(
        Classroom, models.CASCADE, null=True, blank=True, related_name="games"
    )
    assignment = models.ForeignKey(
        Assignment, models.SET_NULL, null=True, blank=True, related_name="games"
    )
    title = models.CharField(max_length=80, blank=True)
    # Who started it: someone signed in, or a visitor known by the token in their cookie.
    host = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="games_hosted"
    )
    visitor = models.CharField(max_length=32, blank=True)
    one_device = models.BooleanField(default=False)
    # What classmates type to join, while the table is waiting.
    code = models.CharField(max_length=8, blank=True)
    # Who starts is drawn by lot when the wait ends. Otherwise it is `current`.
    random_start = models.BooleanField(default=False)
    rematch = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch_of"
    )
    # Secret: every face follows from it.
    seed = models.CharField(max_length=32, default=new_seed, editable=False)

    status = models.CharField(max_length=8, choices=Status, default=Status.PLAYING)
    # Goes up with every change to the game, its seats or its turns. See `actions.versions`.
    version = models.PositiveIntegerField(default=0)
    # The position of the seat whose move it is.
    current = models.PositiveSmallIntegerField(default=0)
    # While the current player is working out the last turn's points: their wrong tries so far.
    check_tries = models.PositiveSmallIntegerField(null=True, blank=True)
    handing_over = models.BooleanField(default=False)
    computer_moves_at = models.DateTimeField(null=True, blank=True)
    # A copy of the current seat's `wait_before_skip`, so that a poll need not read the seats.
    skip_after = models.DurationField(default=IDLE_BEFORE_SKIP)
    # When the current player last laid a die or typed. Writing it does not raise the version.
    touched_at = models.DateTimeField(null=True, blank=True)
    # A copy of the class's pause, so that the version guards it like any other change.
    paused_until = models.DateTimeField(null=True, blank=True)
    # Until then its players are with their teacher, in a class game or a pause. No wait counts
    # that time. See `actions.pausing.excuse_games`.
    excused_until = models.DateTimeField(null=True, blank=True)

    created_at = models.DateTimeField(default=timezone.now)
    moved_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(rounds__isnull=False) | Q(limit__isnull=False), name="game_ends"
            ),
            models.UniqueConstraint(
                fields=["classroom", "code"], condition=~Q(code=""), name="one_table_a_code"
            ),
        ]
        indexes = [
            models.Index(fields=["classroom", "status"], name="games_of_a_class"),
            models.Index(fields=["classroom", "finished_at"], name="games_just_ended"),
            models.Index(fields=["visitor"], name="games_of_a_visitor"),
        ]

    def __str__(self) -> str:
        return self.title or self.format.title(self.skill)

    def get_absolute_url(self) -> str:
        page = "gameplay:sit_check" if self.format.gives_a_mark else "gameplay:table"
        return reverse(page, args=[self.pk])

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.STOPPED)

    @property
    def is_paused(self) -> bool:
        return self.paused_until is not None and self.paused_until > timezone.now()

    @property
    def still_since(self) -> datetime:
        """When its wait began: at the last move, or when its players came back from the teacher."""
        return max(self.moved_at, self.excused_until or self.moved_at)

    @property
    def closes_at(self) -> datetime:
        """When a table that is waiting for players gives up."""
        return self.still_since + LONGEST_WAIT_FOR_PLAYERS

    @property
    def takes_players(self) -> bool:
        """Whether the table is waiting for players, and has not yet timed out."""
        return self.status == self.Status.WAITING and timezone.now() < self.closes_at

    @cached_property
    def open_rematch(self) -> "Game | None":
        """The table that follows this one, while its players can still join."""
        if self.rematch_id is None or self.one_device:
            return None
        rematch = Game.objects.filter(pk=self.rematch_id).first()
        is_open = rematch and (rematch.takes_players or rematch.status == self.Status.PLAYING)
        return rematch if is_open else None

    @property
    def idle_at(self) -> datetime:
        still_since = max(filter(None, (self.still_since, self.paused_until, self.touched_at)))
        return still_since + self.skip_after

    @property
    def nearly_idle_at(self) -> datetime:
        return self.idle_at - WARNING_BEFORE_SKIP

    @property
    def held_up_at(self) -> datetime:
        """When the teacher is told that this table is held up.

        Only a move puts that off: laying dice and typing don't.
        """
        still_since = max(self.still_since, self.paused_until or self.moved_at)
        return still_since + max(self.skip_after, IDLE_BEFORE_SKIP)

    @property
    def is_idle(self) -> bool:
        """Whether the others have waited long enough to skip the current player."""
        return self._has_waited_until(self.idle_at)

    @property
    def is_nearly_idle(self) -> bool:
        return self._has_waited_until(self.nearly_idle_at)

    @property
    def is_held_up(self) -> bool:
        return self._has_waited_until(self.held_up_at)

    def _has_waited_until(self, time: datetime) -> bool:
        waits_for_a_person = self.format.has_opponents and not self.computer_moves_at
        return self.status == self.Status.PLAYING and waits_for_a_person and timezone.now() >= time


class Seat(models.Model):
    class Kind(models.TextChoices):
        STUDENT = "student"
        # A visitor, a friend with no account, or a teacher trying the game.
        GUEST = "guest"
        COMPUTER = "computer"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    # 0, 1, 2 and so on with no gaps, in the order of play.
    position = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=8, choices=Kind)
    player = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="seats")
    level = models.CharField(max_length=8, choices=choices(LEVEL_NAMES), blank=True)
    # Which of its level's names a computer player has.
    robot_number = models.PositiveSmallIntegerField(default=0)
    # A student's copy of the game's assignment, for the constraint below.
    assignment = models.ForeignKey(
        Assignment, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    # Whether this seat's play is in the figures.
    counted = models.BooleanField(default=False)

    # A latecomer starts with some points and turns. See `engine.moves.join`.
    points = models.PositiveIntegerField(default=0)
    turns_played = models.PositiveIntegerField(default=0)
    left = models.BooleanField(default=False)
    # False once the player is out or has left, or the game is over.
    playing = models.BooleanField(default=True)
    won = models.BooleanField(default=False)
    # From a skip until the player comes back or stops playing.
    away = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "position"], name="one_player_a_seat"),
            models.UniqueConstraint(
                fields=["game", "player"], condition=Q(left=False), name="one_seat_a_player"
            ),
            models.UniqueConstraint(
                fields=["assignment", "player"],
                condition=Q(playing=True),
                name="one_open_game_an_assignment",
            ),
        ]

    def __str__(self) -> str:
        """The name on the scorepad. Select `player` with the seat, or this costs a query."""
        if self.player is not None:
            return str(self.player)
        if self.robot:
            return str(self.robot)
        if self.kind == self.Kind.STUDENT:
            return gettext("A former student")
        return gettext("Player %(number)s") % {"number": self.position + 1}

    @property
    def is_computer(self) -> bool:
        return self.kind == self.Kind.COMPUTER

    @property
    def robot(self) -> Robot | None:
        return Robot(Level(self.level), self.robot_number) if self.is_computer else None

    @property
    def picture(self) -> str:
        if self.robot:
            return self.robot.picture
        if self.player is not None and self.kind == self.Kind.STUDENT:
            return self.player.character.picture
        return guest_picture(self.position)

    @property
    def wait_before_skip(self) -> timedelta:
        """How long this player may be still on their turn before the others can skip them."""
        if self.player and self.player.longer_to_play:
            return IDLE_BEFORE_SKIP if self.away else LONGER_BEFORE_SKIP
        return timedelta(0) if self.away else IDLE_BEFORE_SKIP
