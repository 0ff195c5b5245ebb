"""How a teacher seats a class, and moves one student."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.models import User
from gameplay.actions.versus.seating import LARGEST_TABLE, SMALLEST_TABLE


class SeatingForm(forms.Form):
    present = forms.TypedMultipleChoiceField(
        label=_("Who is here? Untick anyone who is absent."),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": _("Tick at least one student."),
            "invalid_choice": _("The class list has changed. Check the ticks and seat them again."),
        },
    )
    size = forms.TypedChoiceField(
        label=_("Players at a table"),
        choices=[(size, size) for size in range(SMALLEST_TABLE, LARGEST_TABLE + 1)],
        coerce=int,
        initial=SMALLEST_TABLE,
        widget=forms.RadioSelect,
    )
    order = forms.ChoiceField(
        label=_("Who sits together"),
        choices=[("random", _("At random")), ("accuracy", _("Similar accuracy"))],
        initial="random",
        widget=forms.RadioSelect,
    )
    odd = forms.ChoiceField(
        label=_("An odd one out among pairs"),
        choices=[("trio", _("Makes a trio")), ("computer", _("Plays the computer"))],
        initial="trio",
        widget=forms.RadioSelect,
    )

    def __init__(self, students: Sequence[User], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.students = {student.pk: student for student in students}
        self.fields["present"].choices = list(self.students.items())  # type: ignore[attr-defined]

    def clean_present(self) -> list[User]:
        return [self.students[pk] for pk in set(self.cleaned_data["present"])]


class MoveStudentForm(forms.Form):
    """Where to move a student. `to="table"` needs `table`, and `to="partner"` needs `partner`."""

    to = forms.ChoiceField(choices=[(to, to) for to in ("table", "partner", "computer", "nowhere")])
    table = forms.IntegerField(required=False)
    partner = forms.IntegerField(required=False)
