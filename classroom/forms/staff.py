"""An administrator's forms about teachers."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from classroom.actions.staff import all_teachers
from classroom.models import Classroom, User
from classroom.models.classes import ClassroomQuerySet


def _open_classes() -> ClassroomQuerySet:
    return Classroom.objects.filter(archived_at=None)


def _choices(classes: ClassroomQuerySet) -> list[tuple[int, str]]:
    current_first = sorted(classes.by_name(), key=lambda classroom: bool(classroom.archived_at))
    return [(classroom.pk, _label(classroom)) for classroom in current_first]


def _label(classroom: Classroom) -> str:
    """Return the class's name, with the month if it is archived.

    After a new year, last year's 5B and this year's have the same name.
    """
    if not classroom.archived_at:
        return classroom.name
    month = date_format(timezone.localdate(classroom.archived_at), "YEAR_MONTH_FORMAT")
    archived = _("Archived in %(month)s") % {"month": month}
    return f"{classroom.name} · {archived}"


def _offer(field: Any, classes: ClassroomQuerySet) -> None:
    field.queryset = classes
    field.widget.choices = [("", field.empty_label), *_choices(classes)]


class SchoolInvitationForm(forms.Form):
    email = forms.EmailField(
        label=_("Email address"), max_length=254, widget=forms.EmailInput({"autocomplete": "off"})
    )
    classroom = forms.ModelChoiceField(
        Classroom.objects.none(),
        label=_("Class to teach"),
        required=False,
        empty_label=_("None for now"),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _offer(self.fields["classroom"], _open_classes())


class GiveClassForm(forms.Form):
    classroom = forms.ModelChoiceField(
        Classroom.objects.none(), label=_("Another class"), empty_label=_("Choose…")
    )

    def __init__(self, *args: Any, teacher: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _offer(self.fields["classroom"], _open_classes().exclude(teachers=teacher))


class TeacherField(forms.ModelChoiceField):
    def label_from_instance(self, teacher: User) -> str:
        """Show the address beside the name, as anyone can give themselves any name."""
        return teacher.email if str(teacher) == teacher.email else f"{teacher} · {teacher.email}"


class HandOverForm(forms.Form):
    classes = forms.TypedMultipleChoiceField(
        coerce=int,
        label=_("Classes to hand over"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": _("Tick the classes to hand over."),
            "invalid_choice": _("They no longer teach one of those classes."),
        },
    )
    heir = TeacherField(None, label=_("New teacher"), empty_label=_("Choose…"))

    def __init__(self, *args: Any, teacher: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.taught = Classroom.objects.taught_by(teacher)
        self.fields["classes"].choices = _choices(self.taught)  # type: ignore[attr-defined]
        self.initial["classes"] = [classroom.pk for classroom in self.taught]
        others = all_teachers().filter(is_active=True).exclude(pk=teacher.pk)
        self.fields["heir"].queryset = others  # type: ignore[attr-defined]

    def clean_classes(self) -> list[Classroom]:
        return [one for one in self.taught if one.pk in self.cleaned_data["classes"]]
