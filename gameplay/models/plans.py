"""What a teacher plans a term with: saved groups, and sessions that repeat."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.db import models
from django.utils.dates import WEEKDAYS_ABBR

from classroom.models import Classroom, User

END_OF_THE_DAY = time(23, 59)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


class Group(models.Model):
    """Some of a class's students, under a name that only its teachers see."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="groups")
    name = models.CharField(max_length=40)
    # A child who has left the class stays here, in case they come back.
    members = models.ManyToManyField(User, blank=True, related_name="saved_groups")

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["classroom", "name"], name="one_group_of_a_name")
        ]

    def __str__(self) -> str:
        return self.name

    def students(self) -> models.QuerySet[User]:
        return self.classroom.students().filter(saved_groups=self)


@dataclass(frozen=True)
class Pattern:
    """The weekdays and times that a series keeps."""

    weekdays: list[int]
    opening_time: time
    days_to_do_it: int | None

    def __str__(self) -> str:
        return ", ".join(str(WEEKDAYS_ABBR[weekday]) for weekday in self.weekdays)


class Series(models.Model):
    """When a session repeats. Each of its days is an assignment, saved ahead of time.

    A teacher can change its pattern from any date on, so ask `pattern_on` for a given day's.
    """

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="+")
    # Monday is 0.
    weekdays = models.JSONField()
    first_day = models.DateField()
    last_day = models.DateField()
    # The time of day in the class's time zone.
    opening_time = models.TimeField()
    # Each is due at the end of the day, this many days after it opens.
    days_to_do_it = models.PositiveSmallIntegerField(null=True, blank=True)
    # The Monday of each week that is skipped, in ISO format.
    skipped_weeks = models.JSONField(default=list, blank=True)
    # The patterns that came before the one above, oldest first. Each is a list of the day when it
    # was replaced, its weekdays, its opening time and its days to do it.
    earlier_patterns = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return str(self.pattern_on(date.max))

    def pattern_on(self, day: date) -> Pattern:
        for replaced_on, weekdays, opening_time, days_to_do_it in self.earlier_patterns:
            if day < date.fromisoformat(replaced_on):
                return Pattern(weekdays, time.fromisoformat(opening_time), days_to_do_it)
        return Pattern(self.weekdays, self.opening_time, self.days_to_do_it)

    def change_pattern(self, pattern: Pattern, from_day: date) -> None:
        """Keep this pattern from that day on. Earlier days keep theirs. Nothing is saved."""
        day, old = from_day.isoformat(), self.pattern_on(from_day - timedelta(days=1))
        self.earlier_patterns = [each for each in self.earlier_patterns if each[0] < day]
        if from_day > self.first_day and old != pattern:
            ended = [day, old.weekdays, old.opening_time.isoformat(), old.days_to_do_it]
            self.earlier_patterns.append(ended)
        self.weekdays, self.opening_time = pattern.weekdays, pattern.opening_time
        self.days_to_do_it = pattern.days_to_do_it

    def days_from(self, start: date) -> list[date]:
        start = max(self.first_day, start)
        days = (start + timedelta(days=n) for n in range((self.last_day - start).days + 1))
        return [
            day
            for day in days
            if day.weekday() in self.pattern_on(day).weekdays
            and monday_of(day).isoformat() not in self.skipped_weeks
        ]

    def opens_on(self, day: date) -> datetime:
        return self._moment(day, self.pattern_on(day).opening_time)

    def due_for(self, day: date) -> datetime | None:
        days = self.pattern_on(day).days_to_do_it
        return None if days is None else self._moment(day + timedelta(days=days), END_OF_THE_DAY)

    def _moment(self, day: date, on_the_clock: time) -> datetime:
        """Read a day and time on the class's clock. One that the clocks skip is an hour later."""
        return datetime.combine(day, on_the_clock, self.classroom.zone).astimezone(UTC)
