"""Setting supports for one child or several. What the teacher leaves alone is not changed."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from classroom.languages import language_choices
from classroom.models import User
from classroom.models.supports import Supports

UNCHANGED = "unchanged"
ON_OR_OFF = [(True, _("On")), (False, _("Off"))]
CHOICES: dict[str, list[tuple[Any, Any]]] = {
    "language": [("", _("The class’s language")), *language_choices()],
    "home_language": [("", _("The child’s language")), *language_choices()],
    "reads_aloud": ON_OR_OFF,
    "dice_pictures": list(Supports.DicePictures.choices),
    "picture_with_every_fact": ON_OR_OFF,
    "calm_pages": ON_OR_OFF,
    "own_dice": list(Supports.OwnDice.choices),
    "longer_to_play": ON_OR_OFF,
    "extra_time": ON_OR_OFF,
    "untimed": ON_OR_OFF,
}
LABELS: dict[str, Any] = {
    **{field.name: field.verbose_name for field in Supports._meta.local_fields},
    "language": _("Language"),
    "home_language": _("Language at home"),
}
HELP: dict[str, Any] = {
    "home_language": _("For the page that goes to parents."),
    "reads_aloud": _("It needs a voice on the child’s device."),
    "longer_to_play": _("Five minutes, where others have two."),
    "extra_time": _("Twice as long for each question. Their mark says so."),
    "untimed": _("Their facts show as known, and never as by heart or worked out."),
    "dice_pictures": _(
        "For numbers up to 20. A quick + or − fact with dots is reported as having a picture."
    ),
    "picture_with_every_fact": _(
        "They move along the Trail as usual. Reports say how many of their facts need the picture."
    ),
}


def supports_in_words(student: User) -> list[str]:
    said = []
    for name, choices in CHOICES.items():
        if value := getattr(student, name):
            parts = {"support": LABELS[name], "choice": dict(choices).get(value, value)}
            said.append(
                str(LABELS[name] if value is True else _("%(support)s: %(choice)s") % parts)
            )
    return said


class SupportsForm(forms.Form):
    students = forms.TypedMultipleChoiceField(
        coerce=int,
        error_messages={
            "required": _("Tick at least one child."),
            "invalid_choice": _("One of those children is no longer in this class."),
        },
    )

    def __init__(self, data: Any, students: QuerySet[User]) -> None:
        super().__init__(data, label_suffix="")
        listed = [(student.pk, str(student)) for student in students]
        self.fields["students"].choices = listed  # type: ignore[attr-defined]
        for name, choices in CHOICES.items():
            self.fields[name] = forms.ChoiceField(
                label=LABELS[name],
                help_text=HELP.get(name, ""),
                choices=[(UNCHANGED, _("Leave as it is")), *choices],
                initial=UNCHANGED,
                required=False,
            )

    def supports(self) -> list[forms.BoundField]:
        return [self[name] for name in CHOICES]

    def changes(self) -> dict[str, str]:
        sent = {name: self.cleaned_data[name] for name in CHOICES if name in self.data}
        return {
            name: value
            for name, value in sent.items()
            if value in (str(choice) for choice, _label in CHOICES[name])
        }

    def clean(self) -> None:
        if not self.errors and not self.changes():
            raise forms.ValidationError(_("Choose at least one thing to change."))
