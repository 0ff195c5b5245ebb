"""What a link in a course opens, and how it is marked."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from classroom.forms.lines import LineField
from classroom.models import Classroom, User
from gameplay.forms.assignments import AssignmentForm
from gameplay.forms.usual_session import usual_session
from gameplay.models import Assignment, ClassSettings, Mode
from lms.actions.links import TRAIL
from lms.models import Link, Marking

NEW = "new"
HOME = "home"
MOST_OFFERED = 50


def assignments_of(classroom: Classroom, also: int = 0) -> dict[str, str]:
    """Offer the sessions nearest to today, so that a term of repeats can't hide this week's."""
    kept = classroom.assignments.filter(archived_at=None).not_called_off()
    begun = kept.filter(opens_at__lte=timezone.now()).order_by("-opens_at", "-pk")
    to_come = kept.to_come().order_by("opens_at", "pk")
    offered = [*begun[:MOST_OFFERED], *to_come[:MOST_OFFERED]]
    offered += classroom.assignments.filter(pk=also)
    offered.sort(key=lambda assignment: assignment.is_closed)
    return {str(assignment.pk): name_of(assignment) for assignment in offered}


def name_of(assignment: Assignment) -> str:
    """Name a session, with its date if it repeats. A link opens only one day of a repeat."""
    opens_at = timezone.localtime(assignment.opens_at, assignment.classroom.zone)
    name, day = str(assignment), date_format(opens_at, "MONTH_DAY_FORMAT")
    return f"{name} · {day}" if assignment.series_id and not name.endswith(day) else name


class LinkForm(forms.Form):
    """Changes the work and marking of a link that is already in the course."""

    work = forms.ChoiceField(label=_("It opens"))
    marking = forms.ChoiceField(label=_("Mark in the gradebook"), choices=Marking)

    def __init__(self, data: Any, link: Link, classroom: Classroom) -> None:
        work = link.assignment_id or (TRAIL if link.is_trail else HOME)
        initial = {"work": work, "marking": link.marking}
        super().__init__(data, initial=initial, auto_id=f"link-{link.pk}-%s")
        choices = {HOME: _("Their home page"), TRAIL: _("The Trail")}
        self.fields["work"].choices = choices | assignments_of(classroom, link.assignment_id or 0)  # type: ignore[attr-defined]


class ChoiceForm(forms.Form):
    """Chooses what a new link opens."""

    work = forms.ChoiceField(label=_("What should the link open?"), initial=NEW)
    mode = forms.ChoiceField(
        label=_("Kind of session"),
        choices={
            Mode.SOLO: _("Solo: roll and play"),
            Mode.PRACTICE: _("Practice: dealt hands"),
        },
    )
    rounds = AssignmentForm.base_fields["rounds"]
    title = LineField(label=_("Title"), max_length=80, required=False)
    marking = forms.ChoiceField(
        label=_("Mark in the gradebook"),
        choices=Marking,
        initial=Marking.COMPLETION,
        help_text=_("A check sends its own mark, unless you choose no mark."),
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, classroom: Classroom, teacher: User) -> None:
        self.usual = usual_session(ClassSettings.of(classroom))
        super().__init__(data, initial={"rounds": self.usual["rounds"]})
        self.classroom, self.teacher = classroom, teacher
        choices = {NEW: _("A new session"), TRAIL: _("The Trail (it has no mark)")}
        self.fields["work"].choices = choices | assignments_of(classroom)  # type: ignore[attr-defined]

    def clean(self) -> None:
        """Check a new session with the usual Assign form, so that it meets the usual rules."""
        data = self.cleaned_data
        if self.errors or data["work"] != NEW:
            return
        chosen = {name: data[name] for name in ("mode", "rounds", "title")}
        usual = AssignmentForm(
            {**self.usual, **chosen, "whole_class": "True", "coach": "on"},
            instance=Assignment(classroom=self.classroom, **self.usual),
            teacher=self.teacher,
        )
        for errors in usual.errors.as_data().values():
            self.add_error(None, forms.ValidationError(errors))
        self.new_assignment: Assignment = usual.instance
