"""The one record of what children have answered. All that they know is worked out from it."""

from django.db import models

from classroom.models import Classroom, User
from gameplay.engine.learning import LOOKED_AWAY_SECONDS

from .games import Seat

BETWEEN_STEPS = "; "


class FirstAnswerQuerySet(models.QuerySet["FirstAnswer"]):
    def counted(self) -> "FirstAnswerQuerySet":
        return self.filter(counted=True)

    def first_tries(self) -> "FirstAnswerQuerySet":
        """The answers that accuracy counts: to arithmetic, and before any hint or verdict.

        Led steps are left out, or a child would gain two right answers by missing one fact. So
        are checks: their clock cuts off the hard questions, and the rest would flatter.
        """
        helps = FirstAnswer.Help
        unaided = self.filter(skill="", help__in=(helps.NONE, helps.SUPPORT, helps.ON_A_DIE))
        return unaided.without_checks().exclude(asked=FirstAnswer.Asked.LED_STEP)

    def without_checks(self) -> "FirstAnswerQuerySet":
        asked = FirstAnswer.Asked
        return self.exclude(asked__in=(asked.CHECK, asked.OUT_OF_TIME, asked.PART_OF_A_CHECK))


class FirstAnswer(models.Model):
    """A player's first answer to one step, however it was asked.

    Rows are read in the order of their IDs, so that a wrong clock can hide none of them.
    """

    class Asked(models.TextChoices):
        QUICK_FACT = "quick_fact"
        HAND = "hand"
        CALL = "call"
        SCORE_CHECK = "score_check"
        CLASS_GAME = "class_game"
        PUZZLE = "puzzle"
        # A step of a way to a fact, or the fact at the end of it.
        LED_STEP = "led_step"
        CHECK = "check"
        # A check's question that had no right answer when its time ran out. It is not a miss.
        OUT_OF_TIME = "out_of_time"
        # A right answer in a check that speaks only for its own fact. See `Answers.in_a_check`.
        PART_OF_A_CHECK = "part_check"

    class Help(models.TextChoices):
        NONE = ""
        # A picture that this child always has.
        SUPPORT = "support"
        # A hint, or a picture that they don't always have.
        HINT = "hint"
        # They had seen a verdict on an equation with this step in it.
        SECOND_TRY = "second_try"
        # Another die showed the answer. Accuracy counts it, but it is no evidence of recall.
        ON_A_DIE = "on_a_die"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="first_answers")
    # These three are copied from the seat and its game, so that reading needs no join.
    student = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="first_answers", db_index=False
    )
    classroom = models.ForeignKey(
        Classroom, models.CASCADE, null=True, blank=True, related_name="first_answers"
    )
    counted = models.BooleanField()
    # The date at the school when it was given. A later change of time zone does not move it.
    day = models.DateField()
    asked = models.CharField(max_length=12, choices=Asked)
    # Such as "7 × 8". A miss that can't be traced to one step lists each step that it may have
    # been in, and none if the steps were only done in the wrong order.
    step = models.CharField(max_length=100, blank=True)
    # In place of a step, a skill that was shown: reading brackets, or a kind of puzzle.
    skill = models.CharField(max_length=24, blank=True)
    # For a puzzle, how hard the solver rated it then. Other rows take the hardness of their step or
    # skill.
    hardness = models.FloatField(null=True, blank=True)
    # Empty where only a later step's result was typed.
    typed = models.CharField(max_length=64, blank=True)
    right = models.BooleanField()
    help = models.CharField(max_length=12, choices=Help, blank=True)
    # The key of the way along which the child was led to this answer, if any.
    way = models.CharField(max_length=24, blank=True)
    # By the device's clock, without speech, pauses or time while the page was hidden. A step in a
    # hand has none, as a child works it out while they are still choosing the dice.
    took_ms = models.PositiveIntegerField(null=True, blank=True)

    objects = FirstAnswerQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["student", "id"], name="answers_of_a_student"),
            models.Index(fields=["student", "day"], name="answers_by_day"),
        ]

    def __str__(self) -> str:
        return f"{self.step or self.skill} = {self.typed}"

    @property
    def seconds(self) -> float | None:
        """The time taken, or None if it was not timed or the child looked away."""
        seconds = (self.took_ms or 0) / 1000
        return seconds if 0 < seconds <= LOOKED_AWAY_SECONDS else None
