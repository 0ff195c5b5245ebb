"""What a class and its teachers have chosen about the game."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.models import Classroom, User
from gameplay.engine.dice import CLASSIC
from gameplay.engine.rules import BOX
from gameplay.engine.years import YEAR_BY_KEY, Year
from gameplay.names import RULE_NAMES, choices
from gameplay.year_names import class_year_choices, year_name


class ClassSettings(models.Model):
    classroom = models.OneToOneField(
        Classroom, models.CASCADE, primary_key=True, related_name="game_settings"
    )
    # A year's key, or `MIXED`. It is empty until the class has been asked.
    year = models.CharField(
        _("year or grade"),
        max_length=8,
        choices=class_year_choices,
        blank=True,
        default="",
        db_default="",
    )
    rules = models.CharField(
        _("rule set"), max_length=8, choices=choices(RULE_NAMES), default=BOX.name
    )
    # The dice of games that students start for themselves.
    dice = models.CharField(max_length=160, default=str(CLASSIC))
    student_tables = models.BooleanField(_("students may open tables"), default=True)
    # A pause runs out, so that a forgotten one never blocks homework.
    paused_until = models.DateTimeField(null=True, blank=True)
    # The weekly goal: on how many days each child is to finish a visit to the Trail.
    days_a_week = models.PositiveSmallIntegerField(null=True, blank=True)
    # Times tables that the Trail favours until the end of `times_tables_until`.
    times_tables = models.JSONField(default=list, blank=True)
    times_tables_until = models.DateField(null=True, blank=True)
    # The school day of the latest class game, as the game itself is deleted a day after it ends.
    last_class_game_on = models.DateField(null=True, blank=True)
    # The class's page does not ask for a check before this Monday.
    check_put_off_until = models.DateField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Game settings of {self.classroom}"

    @classmethod
    def of(cls, classroom: Classroom) -> "ClassSettings":
        """The class's settings, or unsaved defaults if it has never changed any."""
        try:
            return classroom.game_settings
        except cls.DoesNotExist:
            return cls(classroom=classroom)

    @property
    def school_year(self) -> Year | None:
        return YEAR_BY_KEY.get(self.year)

    @property
    def year_name(self) -> str:
        """Such as "Year 4". It is empty for a class that is mixed, or has not been asked."""
        return year_name(self.school_year) if self.school_year else ""

    @property
    def is_paused(self) -> bool:
        return self.paused_until is not None and self.paused_until > timezone.now()

    @property
    def this_weeks_tables(self) -> list[int]:
        last_day = self.times_tables_until
        in_force = last_day and timezone.localdate(timezone=self.classroom.zone) <= last_day
        return self.times_tables if in_force else []


class TeacherDice(models.Model):
    """A teacher's own dice set."""

    teacher = models.ForeignKey(User, models.CASCADE, related_name="dice_sets")
    name = models.CharField(_("name"), max_length=40)
    dice = models.CharField(max_length=160)

    def __str__(self) -> str:
        return self.name
