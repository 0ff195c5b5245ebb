"""Narrowing a report, and what a teacher can do from one."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.models import Classroom, User
from classroom.rosters.limits import MAX_STUDENTS
from gameplay.models import Assignment
from gameplay.models.formats import all_formats
from gameplay.reports.school_days import today_in
from gameplay.reports.scope import Scope
from plumbing.ids import read_id

from .focus import FocusField

EARLIEST, LATEST = date(2000, 1, 1), date(2199, 12, 31)
USUAL_LOOK_BACK = timedelta(weeks=4)


def _day(label: Any) -> forms.DateField:
    limits = {"type": "date", "min": EARLIEST.isoformat(), "max": LATEST.isoformat()}
    out_of_range = _("Choose a day between the years 2000 and 2199.")
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput(limits),
        validators=[
            MinValueValidator(EARLIEST, out_of_range),
            MaxValueValidator(LATEST, out_of_range),
        ],
    )


class NarrowingForm(forms.Form):
    start = _day(_("From"))
    end = _day(_("To"))
    mode = forms.ChoiceField(
        label=_("Games"),
        required=False,
        choices=lambda: [
            ("", _("All games")),
            *((str(it.mode), it.name) for it in all_formats() if not it.gives_a_mark),
        ],
        error_messages={"invalid_choice": _("Choose one of the kinds of game in the list.")},
    )
    practice = forms.BooleanField(label=_("Count every kind of game in the trend"), required=False)

    def __init__(self, *args: Any, assignment: Assignment | None = None) -> None:
        super().__init__(*args)
        self.label_suffix = ""
        self.assignment = assignment
        if assignment:
            del self.fields["mode"]

    def clean_end(self) -> date | None:
        start, end = self.cleaned_data.get("start"), self.cleaned_data["end"]
        if start and end and end < start:
            raise forms.ValidationError(gettext("The last day comes before the first."))
        return end

    def scope(self, classroom: Classroom, student: User | None = None) -> Scope:
        """Return the play that the report covers. A field with an error is ignored."""
        self.is_valid()
        chosen = self.cleaned_data.get
        mode = chosen("mode", "")
        return Scope(classroom, student, self.assignment, mode, chosen("start"), chosen("end"))


class SinceForm(forms.Form):
    """Picks the earlier day that the grid of facts is compared with."""

    since = _day(_("Compare with"))

    def __init__(self, *args: Any, classroom: Classroom) -> None:
        super().__init__(*args)
        self.label_suffix = ""
        self.today = today_in(classroom)

    def clean_since(self) -> date | None:
        since: date | None = self.cleaned_data["since"]
        if since and since > self.today:
            raise forms.ValidationError(gettext("That day has not come yet."))
        return since

    @property
    def day(self) -> date:
        self.is_valid()
        return self.cleaned_data.get("since") or self.today - USUAL_LOOK_BACK


class PracticeForm(forms.Form):
    """What the button that assigns practice sends. It names the students whom the teacher saw."""

    skill = FocusField()
    # Their IDs, with spaces between. No ID is longer than 19 characters.
    students = forms.CharField(max_length=MAX_STUDENTS * 20)

    def __init__(self, *args: Any, classroom: Classroom) -> None:
        super().__init__(*args)
        self.classroom = classroom

    def clean_students(self) -> list[User]:
        wanted = {read_id(word) for word in self.cleaned_data["students"].split()}
        if None in wanted:
            problem = gettext("That advice is out of date. Nothing has been assigned.")
            raise forms.ValidationError(problem)
        return [student for student in self.classroom.students() if student.pk in wanted]


class MoveGameForm(forms.Form):
    to = forms.ModelChoiceField(
        User.objects.none(), label=_("Who really played it?"), empty_label=_("Choose a student")
    )

    def __init__(self, *args: Any, classroom: Classroom, student: User) -> None:
        super().__init__(*args)
        _offer(self.fields["to"], classroom.students().exclude(pk=student.pk))


def _offer(field: forms.Field, options: QuerySet[Any]) -> None:
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = options
