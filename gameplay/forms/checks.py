"""Choosing a check, a device's reply to a question, and marks from paper."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.models import User
from gameplay.actions.answers import read_time_taken
from gameplay.actions.sitting import DeviceReply
from gameplay.engine.checks import QUESTIONS, TABLES_CHECK
from gameplay.engine.years import Year
from gameplay.models.checks import CheckAnswer, Ended
from gameplay.reports.check_rows import CheckRow
from gameplay.year_names import year_choices

YEARS_FACTS = "facts"


class RunCheckForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Which check?"),
        choices={
            YEARS_FACTS: _("Facts for this year"),
            TABLES_CHECK: _("England’s multiplication tables check"),
        },
        initial=YEARS_FACTS,
        widget=forms.RadioSelect,
    )
    year = forms.ChoiceField(
        label=_("Which year or grade is the class?"),
        choices=lambda: [("", "—"), *year_choices()],
        required=False,
    )

    def __init__(self, *args: Any, year: Year | None, **kwargs: Any) -> None:
        """Only a class that has no year is asked for one."""
        super().__init__(*args, **kwargs)
        self.class_year = year
        if year:
            del self.fields["year"]

    def clean(self) -> None:
        if not self.errors and not self.paper:
            self.add_error("year", _("Choose the year, so that we know which facts to ask."))

    @property
    def paper(self) -> str:
        if self.cleaned_data["kind"] == TABLES_CHECK:
            return TABLES_CHECK
        return self.class_year.key if self.class_year else self.cleaned_data["year"]


class ReplyForm(forms.Form):
    place = forms.IntegerField(min_value=0)
    question = forms.CharField(max_length=12)
    typed = forms.RegexField(r"\A[0-9]{1,3}\Z", required=False)
    ended = forms.ChoiceField(choices=[(ended.value, ended.value) for ended in Ended])
    spoken = forms.BooleanField(required=False)

    @property
    def reply(self) -> DeviceReply:
        data, took_ms = self.cleaned_data, read_time_taken(self.data.get("took_ms", ""))
        answer = CheckAnswer(data["question"], data["typed"], data["ended"], took_ms)
        return DeviceReply(data["place"], answer, data["spoken"])


class PaperMarksForm(forms.Form):
    """A box for each child who has no mark from a device."""

    def __init__(self, data: Any, rows: Iterable[CheckRow]) -> None:
        super().__init__(data)
        self.students = {}
        out_of_range = _("A mark is a whole number from 0 to 25. Leave it empty if they were away.")
        for row in rows:
            mark, name = row.after.mark, f"mark_{row.student.pk}"
            is_from_a_device = mark and not mark.sitting.on_paper
            # A mark that was typed for such a child keeps its box, to be refused with the reason.
            if is_from_a_device and not self.data.get(name):
                continue
            self.students[name] = row.student
            self.fields[name] = forms.IntegerField(
                label=str(row.student),
                min_value=0,
                max_value=QUESTIONS,
                required=False,
                initial=mark.value if mark and not is_from_a_device else None,
                # So that a box which was left alone never undoes a colleague's newer mark.
                show_hidden_initial=True,
                error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), out_of_range),
            )

    @property
    def changed_marks(self) -> dict[User, int | None]:
        return {self.students[name]: self.cleaned_data[name] for name in self.changed_data}
