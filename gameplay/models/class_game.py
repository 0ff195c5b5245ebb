"""A game that a whole class plays at once, a hand at a time, led by the teacher.

These rows last only a day. What counts is each student's own `Game`, which a reveal adds a turn to.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import models
from django.db.models import Count, Q, Sum, TextField, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Concat
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy

from classroom.looks import CHARACTERS, Character
from classroom.models import Classroom, User
from gameplay.engine.dice import Hand
from gameplay.engine.focus import LONGEST_FOCUS
from gameplay.engine.judging import Answer
from gameplay.engine.rules import RULE_SETS, Rules
from plumbing.news import Source

from .games import Game
from .turns import stored_answer

FORGOTTEN_AFTER = timedelta(minutes=15)
KEPT_FOR = timedelta(days=1)


class Team(NamedTuple):
    name: object
    art: str

    @property
    def picture(self) -> str:
        return static(f"art/{self.art}.svg")


TEAMS = (
    Team(pgettext_lazy("team", "Comets"), "comet"),
    Team(pgettext_lazy("team", "Rainbows"), "rainbow"),
    Team(pgettext_lazy("team", "Volcanoes"), "volcano"),
    Team(pgettext_lazy("team", "Sunflowers"), "sunflower"),
)


def forgotten_from_now() -> datetime:
    return timezone.now() + FORGOTTEN_AFTER


class ClassGameQuerySet(models.QuerySet["ClassGame"]):
    def not_ended(self) -> "ClassGameQuerySet":
        return self.filter(ended_at=None)

    def on_now(self) -> "ClassGameQuerySet":
        """The games that are on now.

        A forgotten game is left out, even if nothing has ended it yet.
        """
        return self.not_ended().filter(forgotten_at__gt=timezone.now())

    def on_devices(self, classroom: Combinable, now: Combinable) -> "ClassGameQuerySet":
        """The game that a class's children are called to, for the prepared queries of polls."""
        return self.not_ended().filter(classroom=classroom, has_devices=True, forgotten_at__gt=now)


class ClassGame(models.Model):
    class Stage(models.TextChoices):
        GATHERING = "gathering"
        ANSWERING = "answering"
        # The ways of playing and the commonest slip show, but not which way is best.
        REVEALED = "revealed"
        BEST_SHOWN = "best_shown"
        OVER = "over"

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="class_games")
    rules = models.CharField(max_length=8)
    # What the hands were made for, as `Focus` writes it. Empty if they were rolled.
    skill = models.CharField(max_length=LONGEST_FOCUS, blank=True)
    # The faces of every hand. Those still to come are secret.
    hands = models.JSONField()
    # False where the class answers on whiteboards. Then nobody joins, and nobody is fetched.
    has_devices = models.BooleanField(default=True)
    # Whether someone with the class code and no account may join.
    door_open = models.BooleanField(default=False)
    team_count = models.PositiveSmallIntegerField(default=0)

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.ANSWERING)
    # The first hand is 1.
    hand_number = models.PositiveSmallIntegerField(default=1)
    hands_revealed = models.PositiveSmallIntegerField(default=0)
    # Goes up whenever the children's pages must be redrawn. Sending an answer does not raise it.
    version = models.PositiveIntegerField(default=0)
    stars = models.PositiveIntegerField(default=0)
    # Set by the first reveal that anyone is there for.
    target = models.PositiveIntegerField(default=0)
    # When the teacher's timer runs out, which reveals the hand.
    reveal_at = models.DateTimeField(null=True, blank=True)
    # A copy of the class's pause.
    paused_until = models.DateTimeField(null=True, blank=True)
    # The game ends by itself at this time. Each thing that a teacher does puts it off.
    forgotten_at = models.DateTimeField(default=forgotten_from_now)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = ClassGameQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["classroom"], condition=Q(ended_at=None), name="one_class_game_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return gettext("Class game")

    def get_absolute_url(self) -> str:
        return reverse("gameplay:class_game", args=[self.pk])

    @property
    def rule_set(self) -> Rules:
        return RULE_SETS[self.rules]

    def hand_numbered(self, number: int) -> Hand:
        return Hand.parse(self.hands[number - 1])

    @property
    def hand(self) -> Hand:
        return self.hand_numbered(self.hand_number)

    @property
    def hand_count(self) -> int:
        return len(self.hands)

    @property
    def is_last_hand(self) -> bool:
        return self.hand_number == self.hand_count

    @property
    def is_over(self) -> bool:
        return self.stage == self.Stage.OVER

    @property
    def is_paused(self) -> bool:
        return self.paused_until is not None and self.paused_until > timezone.now()

    @property
    def place(self) -> str:
        """The hand and stage that the game has reached.

        A teacher's page sends this with each press, so that a repeat can be ignored.
        """
        return f"{self.hand_number}.{self.stage}"

    @property
    def time_left(self) -> timedelta | None:
        """What the timer shows, if there is one. It stands still during a pause."""
        if self.reveal_at is None:
            return None
        runs_from = max(filter(None, (timezone.now(), self.paused_until)))
        return max(self.reveal_at - runs_from, timedelta(0))

    @property
    def seconds_left(self) -> int:
        return round((self.time_left or timedelta(0)).total_seconds())

    @property
    def changes_by_itself_at(self) -> list[datetime | None]:
        return [] if self.is_over else [self.reveal_at, self.paused_until, self.forgotten_at]


class ClassGamePlayer(models.Model):
    """A student, or a guest who is known only by the token in their cookie."""

    class_game = models.ForeignKey(
        ClassGame, models.CASCADE, related_name="players", db_index=False
    )
    student = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="class_game_places"
    )
    visitor = models.CharField(max_length=32, blank=True)
    # The first guest is 0. Their character follows from it.
    guest_number = models.PositiveSmallIntegerField(null=True, blank=True)
    team_number = models.PositiveSmallIntegerField(null=True, blank=True)
    removed = models.BooleanField(default=False)
    # The number of the last hand that they sent an answer to.
    last_answered = models.PositiveSmallIntegerField(default=0)
    # A copy of the game's field, so that saving an answer has to hold only this row.
    hands_revealed = models.PositiveSmallIntegerField(default=0)
    # Where a student's answers count.
    record = models.OneToOneField(Game, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["class_game", "student"], name="a_student_joins_once"),
            models.UniqueConstraint(
                fields=["class_game", "visitor"],
                condition=~Q(visitor=""),
                name="a_guest_joins_once",
            ),
        ]

    def __str__(self) -> str:
        """Return the player's name. Select `student` with the player, or this costs a query."""
        if self.guest_number is None:
            return str(self.student)
        namesakes, name = self.guest_number // len(CHARACTERS), self.character.name
        return f"{name} {namesakes + 1}" if namesakes else str(name)

    @property
    def is_guest(self) -> bool:
        return self.guest_number is not None

    @property
    def character(self) -> Character:
        if self.student is not None:
            return self.student.character
        return list(CHARACTERS.values())[(self.guest_number or 0) % len(CHARACTERS)]

    @property
    def team(self) -> Team | None:
        return None if self.team_number is None else TEAMS[self.team_number]


class ClassGameAnswer(models.Model):
    """The latest answer that a player sent for one hand. Nothing judges it before the reveal."""

    player = models.ForeignKey(
        ClassGamePlayer, models.CASCADE, related_name="answers", db_index=False
    )
    hand_number = models.PositiveSmallIntegerField()
    equation = models.CharField(max_length=32)
    typed_first = models.CharField(max_length=64, blank=True)
    typed_value = models.CharField(max_length=64)
    typed_total = models.CharField(max_length=64, blank=True)
    # Set by the reveal.
    stars = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "hand_number"], name="one_answer_a_hand")
        ]

    def __str__(self) -> str:
        return f"{self.equation} = {self.typed_value}"

    def read(self, rules: Rules) -> Answer:
        answer = stored_answer(self, rules)
        assert answer is not None
        return answer


class_game_news = Source(ClassGame.objects.all(), "pk", "version")
# Changes when someone joins, or first answers a hand. Only the teacher's pages wait for it.
class_game_players = Source(
    ClassGamePlayer.objects.filter(removed=False),
    "class_game",
    Concat(Count("pk"), Value(" "), Sum("last_answered"), output_field=TextField()),
    every=0.5,
)
