"""The days and times of a session that repeats."""

from dataclasses import asdict
from datetime import date, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from gameplay.models import Assignment, Series
from gameplay.models.plans import Pattern, monday_of

LONGEST = timedelta(days=365)
# One more than the weeks that a year can touch, for a page that was drawn last week.
WEEKS_OFFERED = 55
USUAL_OPENING = time(7)
USUAL_WEEKS = 12
MOST_DAYS_TO_DO_IT = 6
THIS_ONE, THE_REST = "this", "rest"


def _day_field(label: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, required=False)


def _due_choices() -> list[tuple[int | str, Any]]:
    later = [
        (days, ngettext("%(count)s day later", "%(count)s days later", days) % {"count": days})
        for days in range(1, MOST_DAYS_TO_DO_IT + 1)
    ]
    return [("", _("No due time")), (0, _("That same day")), *later]


class WeeksField(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        """Accept any week, as one may have passed since the page was drawn."""
        return True


class RepeatForm(forms.Form):
    applies_to = forms.ChoiceField(
        label=_("This session repeats. What should change?"),
        choices={THIS_ONE: _("Only this one"), THE_REST: _("This one, and all after it")},
        initial=THIS_ONE,
        required=False,
        widget=forms.RadioSelect,
    )
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Repeat every week on"),
        choices=WEEKDAYS_ABBR,
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Each time has new dice, and takes the place of the one before."),
    )
    first_day = _day_field(_("First day"))
    last_day = _day_field(_("Last day"))
    opening_time = forms.TimeField(
        label=_("Each opens at"), widget=forms.TimeInput({"type": "time"}, "%H:%M"), required=False
    )
    days_to_do_it = forms.TypedChoiceField(
        label=_("Each is due by midnight"),
        choices=_due_choices,
        coerce=int,
        empty_value=None,
        required=False,
    )
    weeks = WeeksField(
        label=_("In the weeks that start on"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Untick the holidays."),
    )

    def __init__(self, *args: Any, assignment: Assignment, **kwargs: Any) -> None:
        """Plan a series for a new assignment, or change a saved one's from its day on.

        Today is by the current time zone.
        """
        super().__init__(*args, **kwargs)
        self.series = series = assignment.series or Series(classroom=assignment.classroom)
        self.today = timezone.localdate()
        start = self._start(assignment)
        first_monday = monday_of(self.today)
        mondays = [first_monday + timedelta(weeks=n) for n in range(WEEKS_OFFERED)]
        if self.fields["first_day"].disabled:
            mondays = [monday for monday in mondays if monday >= monday_of(start)]
        self.mondays = {day.isoformat(): date_format(day, "MONTH_DAY_FORMAT") for day in mondays}
        self.fields["weeks"].choices = self.mondays  # type: ignore[attr-defined]
        pattern = assignment.pattern or Pattern([], USUAL_OPENING, None)
        self.initial = {
            **asdict(pattern),
            "first_day": start,
            "last_day": series.last_day or first_monday + timedelta(weeks=USUAL_WEEKS, days=-1),
            "weeks": [monday for monday in self.mondays if monday not in series.skipped_weeks],
        }

    def _start(self, assignment: Assignment) -> date:
        """Return the day that a change starts on. Only a series yet to begin can move it."""
        if not self.series.pk:
            return self.today
        earlier = self.series.assignments.filter(opens_at__lt=assignment.opens_at)
        if assignment.opens_at > timezone.now() and not earlier.exists():
            return min(self.series.first_day, assignment.day)
        self.fields["first_day"].disabled = True
        self.fields["first_day"].label = _("Changes start on")
        return assignment.day

    @property
    def is_wanted(self) -> bool:
        if self.series.pk:
            return self.data.get("applies_to") == THE_REST
        return "weekdays" in self.data

    def clean(self) -> None:
        if not self.is_wanted:
            self.errors.clear()  # Its fields are hidden, so their errors don't matter.
            return
        data = self.cleaned_data
        for name in ("weekdays", "first_day", "last_day", "opening_time"):
            if name in data and data[name] in (None, []):
                self.add_error(name, _("A session that repeats needs this."))
        if self.errors:
            return
        self._check_days(data["first_day"], data["last_day"])
        if not self.errors:
            self._fill_in_series()

    def _fill_in_series(self) -> None:
        data, series = self.cleaned_data, self.series
        if not self.fields["first_day"].disabled:
            series.first_day = max(data["first_day"], self.today)
        series.last_day = data["last_day"]
        opening_time = data["opening_time"].replace(second=0, microsecond=0)
        pattern = Pattern(sorted(set(data["weekdays"])), opening_time, data["days_to_do_it"])
        series.change_pattern(pattern, from_day=max(data["first_day"], series.first_day))
        earlier = [monday for monday in series.skipped_weeks if monday not in self.mondays]
        unticked = [monday for monday in self.mondays if monday not in data["weeks"]]
        series.skipped_weeks = earlier + unticked

    def _check_days(self, first: date, last: date) -> None:
        if last < first:
            self.add_error("last_day", _("The last day can’t come before the first."))
        elif last > self.today + LONGEST:
            self.add_error("last_day", _("Pick a day within a year from today."))
