"""What happened in each turn. Points are stored as they were scored, and never worked out again."""

from fractions import Fraction
from typing import Protocol

from django.db import models
from django.db.models import Q
from django.utils import timezone

from classroom.models import Classroom, User
from gameplay.engine.equation import Equation, Number, Step
from gameplay.engine.faces import Sign
from gameplay.engine.judging import Answer
from gameplay.engine.practice import SKILL_OF_SIGN, Skill
from gameplay.engine.rules import Rules
from gameplay.engine.stars import stars_for_hand
from gameplay.names import OUTCOME_NAMES, SKILL_NAMES, SLIP_NAMES, choices

from .assignments import Assignment
from .formats import LED_BY_THE_TEACHER, mode_choices
from .games import Game, Seat

RIGHT_BY_SIGN = {
    Sign.ADD: "add_right",
    Sign.SUBTRACT: "subtract_right",
    Sign.MULTIPLY: "multiply_right",
    Sign.DIVIDE: "divide_right",
}
RIGHT_BY_SKILL = {
    **{SKILL_OF_SIGN[sign]: field for sign, field in RIGHT_BY_SIGN.items()},
    Skill.BRACKETS: "brackets_right",
    Skill.LEFTOVERS: "leftovers_right",
}


def finished(path: str = "") -> Q:
    """The condition on a turn that is scored, or has had its only try."""
    return Q((f"{path}status", Turn.Status.SCORED)) | Q((f"{path}mode__in", LED_BY_THE_TEACHER))


class Credited(models.Model):
    """Whose work this is, copied from the seat and the game so that reports need no join."""

    student = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, db_index=False)
    classroom = models.ForeignKey(Classroom, models.CASCADE, null=True, blank=True, db_index=False)
    assignment = models.ForeignKey(Assignment, models.SET_NULL, null=True, blank=True)
    mode = models.CharField(max_length=8, choices=mode_choices)
    # False for computers, guests, teachers, skipped turns and games left out of the figures.
    counted = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        default_related_name = "%(class)ss"
        indexes = [
            models.Index(fields=["classroom", "created_at"], name="%(class)ss_of_a_class"),
            models.Index(fields=["student", "created_at"], name="%(class)ss_of_a_student"),
        ]


class Turn(Credited):
    class Status(models.TextChoices):
        OPEN = "open"
        SCORED = "scored"
        SKIPPED = "skipped"
        # The player left, or the game was decided, before the turn ended.
        ABANDONED = "abandoned"

    game = models.ForeignKey(Game, models.CASCADE)
    seat = models.ForeignKey(Seat, models.CASCADE, db_index=False)
    # The seat's first turn is 1.
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN)
    # In practice, the skill that the hand was dealt for.
    skill = models.CharField(max_length=12, choices=choices(SKILL_NAMES), blank=True)

    # The engine's `TurnState`.
    faces = models.CharField(max_length=24)
    rolls_made = models.PositiveSmallIntegerField(default=1)
    latest = models.CharField(max_length=8)
    hint_level = models.PositiveSmallIntegerField(default=0)
    highest_hint = models.PositiveSmallIntegerField(default=0)
    coached = models.BooleanField(default=False)
    wrong_answers = models.PositiveIntegerField(default=0)
    no_equation = models.BooleanField(default=False)
    # The last equation that was checked on these dice. In a scored turn, it is the one played, if
    # any.
    equation = models.CharField(max_length=32, blank=True)
    typed_value = models.CharField(max_length=64, blank=True)
    typed_total = models.CharField(max_length=64, blank=True)
    # The value of the brackets, if it was typed.
    typed_first = models.CharField(max_length=64, blank=True, default="")
    # The die that is waiting to be called, and the step that was, such as "7 × 8".
    calling = models.PositiveSmallIntegerField(null=True, blank=True)
    called = models.CharField(max_length=16, blank=True, db_default="", default="")

    # Set when the turn is scored. The best equation is empty where the dice had none.
    points = models.PositiveIntegerField(null=True, blank=True)
    best_points = models.PositiveIntegerField(null=True, blank=True)
    best_equation = models.CharField(max_length=32, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    # Expected points lost by choices of what to keep and when to stop.
    points_given_away = models.FloatField(default=0)

    # Set by the turn's first checked equation that counts towards accuracy. Empty if there was
    # none.
    accurate = models.BooleanField(null=True, blank=True)
    # That equation came after a hint, so the turn is kept out of accuracy.
    kept_out = models.BooleanField(default=False)
    add_right = models.BooleanField(null=True, blank=True)
    subtract_right = models.BooleanField(null=True, blank=True)
    multiply_right = models.BooleanField(null=True, blank=True)
    divide_right = models.BooleanField(null=True, blank=True)
    brackets_right = models.BooleanField(null=True, blank=True)
    leftovers_right = models.BooleanField(null=True, blank=True)
    slip = models.CharField(max_length=16, choices=choices(SLIP_NAMES), blank=True)

    class Meta(Credited.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["game"], condition=Q(status="open"), name="one_open_turn_a_game"
            ),
            models.UniqueConstraint(fields=["seat", "number"], name="each_turn_once"),
        ]

    def __str__(self) -> str:
        return f"Turn {self.number}: {self.faces}"

    @property
    def had_its_only_try(self) -> bool:
        """Whether the turn had no second try.

        In a class game, a wrong answer ends it with no score.
        """
        return self.mode in LED_BY_THE_TEACHER

    @property
    def called_step(self) -> Step | None:
        return Step.parse(self.called) if self.called else None

    @property
    def is_best(self) -> bool:
        return self.status == self.Status.SCORED and self.points == self.best_points

    @property
    def stars(self) -> int:
        """What the turn earns in a game that keeps no total."""
        if self.status != self.Status.SCORED:
            # In a class game, a right equation with a wrong total earns one star.
            return int(self.had_its_only_try and bool(self.accurate))
        return stars_for_hand(
            self.points or 0,
            self.best_points or 0,
            right_first_time=not self.wrong_answers,
            hint_level=self.highest_hint,
        )


class Roll(models.Model):
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="rolls", db_index=False)
    number = models.PositiveSmallIntegerField()
    # All five faces after the roll, and the dice that were thrown: "024" is dice 1, 3 and 5.
    faces = models.CharField(max_length=24)
    thrown = models.CharField(max_length=5)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "number"], name="each_roll_once")]

    def __str__(self) -> str:
        return self.faces


class Attempt(models.Model):
    """A checked equation, a claim of "no equation", or a sum of the faces."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="attempts")
    faces = models.CharField(max_length=24)
    equation = models.CharField(max_length=32, blank=True)
    typed_value = models.CharField(max_length=64, blank=True)
    typed_total = models.CharField(max_length=64, blank=True)
    # The value of the brackets, if it was typed.
    typed_first = models.CharField(max_length=64, blank=True, default="")
    outcome = models.CharField(max_length=16, choices=choices(OUTCOME_NAMES))
    slip = models.CharField(max_length=16, choices=choices(SLIP_NAMES), blank=True)
    # The one step that a wrong value was traced to, its sign, and the step done in its place.
    missed_step = models.CharField(max_length=32, blank=True)
    missed_sign = models.CharField(max_length=1, blank=True)
    step_instead = models.CharField(max_length=32, blank=True)
    # The highest hint taken earlier in the turn.
    hint_level = models.PositiveSmallIntegerField(default=0)
    decides_accuracy = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.equation} = {self.typed_value}" if self.equation else self.outcome


def stored_number(text: str) -> Number:
    return Fraction(text.replace(Sign.SUBTRACT, "-"))


class TypedAnswer(Protocol):
    """A row that holds an equation and the numbers that were typed for it."""

    @property
    def equation(self) -> str: ...
    @property
    def typed_value(self) -> str: ...
    @property
    def typed_total(self) -> str: ...
    @property
    def typed_first(self) -> str: ...


def stored_answer(row: TypedAnswer, rules: Rules) -> Answer | None:
    if not row.equation:
        return None
    return Answer(
        Equation.parse(row.equation, rules),
        stored_number(row.typed_value),
        total=stored_number(row.typed_total) if row.typed_total else None,
        first=stored_number(row.typed_first) if row.typed_first else None,
    )


class Hint(models.Model):
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="hints")
    # 1 to 4, or empty for the roll coach.
    level = models.PositiveSmallIntegerField(null=True, blank=True)
    faces = models.CharField(max_length=24)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Hint {self.level}" if self.level else "Roll coach"


class ScoreCheck(Credited):
    """One try at the points of an opponent's turn. `seat` and `student` are the checker's."""

    turn = models.ForeignKey(Turn, models.CASCADE, db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE)
    # The first try is 1.
    number = models.PositiveSmallIntegerField()
    typed_points = models.CharField(max_length=64)
    right = models.BooleanField()

    class Meta(Credited.Meta):
        constraints = [models.UniqueConstraint(fields=["turn", "number"], name="each_check_once")]

    def __str__(self) -> str:
        return self.typed_points
