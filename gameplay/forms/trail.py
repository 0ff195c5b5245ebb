"""What a teacher chooses on the Trail's page."""

from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from classroom.access import card_holders
from classroom.models import Classroom, User
from gameplay.engine.facts import ALL_FACTS, FACTORS
from gameplay.engine.learning import STOP_BY_KEY, STOPS
from gameplay.engine.ways import ways_to
from gameplay.trail_names import stop_name

SCHOOL_DAYS = 5


def stop_choices() -> list[tuple[str, str]]:
    return [(stop.key, stop_name(stop)) for stop in STOPS]


def _goals() -> list[tuple[int | str, str]]:
    return [
        ("", gettext("No goal")),
        *(
            (days, ngettext("%(days)d day a week", "%(days)d days a week", days) % {"days": days})
            for days in range(1, SCHOOL_DAYS + 1)
        ),
    ]


class GoalForm(forms.Form):
    days_a_week = forms.TypedChoiceField(
        label=_("Each child finishes a visit on"),
        choices=_goals,
        coerce=int,
        empty_value=None,
        required=False,
        error_messages={"invalid_choice": _("Choose a goal from the list.")},
    )


class TimesTablesForm(forms.Form):
    times_tables = forms.TypedMultipleChoiceField(
        label=_("Which times tables?"),
        choices=[(number, number) for number in FACTORS],
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": _("The times tables go from 2 to 12.")},
    )


class MoveOnTrailForm(forms.Form):
    students = forms.TypedMultipleChoiceField(
        error_messages={
            "required": _("Tick the children to move."),
            "invalid_choice": _("One of those children is not in this class any more."),
        }
    )
    stop = forms.TypedChoiceField(
        label=_("Move the ticked children to"),
        choices=lambda: [("", gettext("Choose a stop")), *stop_choices()],
        coerce=STOP_BY_KEY.__getitem__,
        error_messages={
            "required": _("Choose the stop to move them to."),
            "invalid_choice": _("The Trail has no such stop."),
        },
    )

    def __init__(self, *args: Any, classroom: Classroom, teacher: User) -> None:
        super().__init__(*args)
        self.label_suffix = ""
        self.members = {str(student.pk): student for student in card_holders(classroom, teacher)}
        field = self.fields["students"]
        assert isinstance(field, forms.TypedMultipleChoiceField)
        field.choices, field.coerce = list(self.members.items()), self.members.__getitem__

    def clean_students(self) -> list[Any]:
        return list(dict.fromkeys(self.cleaned_data["students"]))


class GiveWayForm(MoveOnTrailForm):
    way = forms.ChoiceField(
        choices=lambda: {way.key: way.key for fact in ALL_FACTS for way in ways_to(fact.step)},
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), _("That way is not one that the Trail teaches.")
        ),
    )
