"""Times as a teacher reads them off the class's clock."""

from datetime import UTC, datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.formats import time_format
from django.utils.translation import gettext_lazy as _

FIRST_YEAR, LAST_YEAR = 2000, 2099


class ClockTimeField(forms.DateTimeField):
    """A time in the current zone. If clocks go back and it comes twice, `fold` 0 is the first."""

    def __init__(self, *, fold: int, **kwargs: Any) -> None:
        limits = {"min": f"{FIRST_YEAR}-01-01T00:00", "max": f"{LAST_YEAR}-12-31T23:59"}
        widget = forms.DateTimeInput({"type": "datetime-local", **limits}, "%Y-%m-%dT%H:%M")
        super().__init__(widget=widget, required=False, **kwargs)
        self.fold = fold

    def to_python(self, value: Any) -> datetime | None:
        if not value:
            return None
        try:
            shown = datetime.fromisoformat(value.strip()).replace(tzinfo=None)
        except ValueError:
            raise forms.ValidationError(_("Give both a date and a time.")) from None
        if not FIRST_YEAR <= shown.year <= LAST_YEAR:
            raise forms.ValidationError(
                _("Pick a year from %(first)d to %(last)d."),
                params={"first": FIRST_YEAR, "last": LAST_YEAR},
            )
        zone = timezone.get_current_timezone()
        moment = shown.replace(tzinfo=zone, fold=self.fold).astimezone(UTC)
        if timezone.make_naive(moment) != shown:
            raise forms.ValidationError(
                _("The clocks go forward that day, so there is no %(time)s. Pick a later time."),
                params={"time": time_format(shown)},
            )
        return moment

    def has_changed(self, initial: Any, data: Any) -> bool:
        return (self.widget.format_value(self.prepare_value(initial)) or "") != (data or "")
