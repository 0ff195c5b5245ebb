"""The one form for solo, practice and versus assignments."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.forms.lines import LineField
from classroom.models import Classroom, User
from gameplay.engine.dice import DiceSet
from gameplay.engine.focus import WEAK_SPOTS
from gameplay.engine.rules import USUAL_LIMIT
from gameplay.models import Assignment
from gameplay.models.formats import FORMATS, assignable_mode_choices
from gameplay.models.options import HIGHEST_LIMIT, LOWEST_LIMIT, MOST_ROUNDS

from .clock import ClockTimeField
from .dice_sets import RulesField, check_dice, dice_names
from .focus import PicksAFocus
from .groups import LONGEST_NAME

HINT_CAPS = {
    0: _("No hints"),
    1: _("1: the best score"),
    2: _("2: which dice to use"),
    3: _("3: the first step"),
    4: _("4: the whole equation"),
}
FOLDED_AWAY = {"rules", "hint_cap", "coach", "score_checks", "limit", "opens_at", "classes"}


class TitleForm(forms.Form):
    title = LineField(
        label=_("Title"),
        max_length=80,
        required=False,
        help_text=_("Leave it empty, and we name it."),
    )


class AssignmentForm(PicksAFocus, TitleForm, forms.ModelForm):
    mode = forms.ChoiceField(
        label=_("Kind of session"), choices=assignable_mode_choices, widget=forms.RadioSelect
    )
    dice = forms.ChoiceField(label=_("Dice"))
    rules = RulesField()
    rounds = forms.IntegerField(
        label=_("Turns each"), min_value=1, max_value=MOST_ROUNDS, required=False
    )
    limit = forms.IntegerField(
        label=_("Points limit"),
        min_value=LOWEST_LIMIT,
        max_value=HIGHEST_LIMIT,
        required=False,
        help_text=_(
            "A player who reaches it is out. A solo session uses it only if “Turns each” is empty."
        ),
    )
    hint_cap = forms.TypedChoiceField(label=_("Highest hint level"), choices=HINT_CAPS, coerce=int)
    whole_class = forms.TypedChoiceField(
        label=_("Who is it for?"),
        choices={"True": _("The whole class"), "False": _("Chosen students")},
        coerce=lambda choice: choice == "True",
        widget=forms.RadioSelect,
    )
    students = forms.TypedMultipleChoiceField(
        label=_("Students"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": _("One of those students is not in this class now.")},
    )
    saved_group = forms.ChoiceField(
        label=_("A saved group"),
        required=False,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("That group has been deleted.")},
    )
    new_group = LineField(
        label=_("Save them as a group called"),
        max_length=LONGEST_NAME,
        required=False,
        help_text=_("Optional. Children never see the name."),
    )
    classes = forms.TypedMultipleChoiceField(
        label=_("Also assign it to"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": _("One of those is not a class of yours now.")},
    )
    opens_at = ClockTimeField(label=_("Opens"), fold=0, help_text=_("Empty means now."))
    due_at = ClockTimeField(
        label=_("Due"), fold=1, help_text=_("Optional. Late work is kept, and marked.")
    )

    class Meta:
        model = Assignment
        fields = [
            *("title", "mode", "skill", "dice", "rules", "rounds", "limit", "hint_cap", "coach"),
            *("score_checks", "same_dice", "whole_class", "opens_at", "due_at"),
        ]

    def __init__(self, *args: Any, teacher: User, repeats: bool = False, **kwargs: Any) -> None:
        """Where the session `repeats`, `RepeatForm` gives its times and this form ignores them."""
        super().__init__(*args, **kwargs)
        assignment, self.repeats = self.instance, repeats
        self._offer_groups_and_classes(teacher)
        self.members = {student.pk: student for student in assignment.classroom.students()}
        self.fields["students"].choices = {pk: str(s) for pk, s in self.members.items()}  # type: ignore[attr-defined]
        self.fields["dice"].choices = dice_names(teacher, assignment.dice)  # type: ignore[attr-defined]
        # A callable default would otherwise be compared with a hidden copy of itself.
        self.fields["opens_at"].show_hidden_initial = False
        if assignment.pk:
            self.initial["students"] = [student.pk for student in assignment.chosen_students.all()]
            self.fields["mode"].disabled = assignment.games.exists()
        else:
            self.initial["opens_at"] = None
        if not assignment.format.has_opponents or not assignment.pk:
            self.initial["limit"] = assignment.limit or USUAL_LIMIT

    def _offer_groups_and_classes(self, teacher: User) -> None:
        assignment = self.instance
        self.groups = {str(group.pk): group for group in assignment.classroom.groups.all()}
        self.fields["saved_group"].choices = {**self.groups, "": _("No, I’ll tick them")}  # type: ignore[attr-defined]
        self.initial["saved_group"] = str(assignment.group_id or "")
        theirs = Classroom.objects.taught_by(teacher).filter(archived_at=None)
        others = theirs.none() if assignment.pk else theirs.exclude(pk=assignment.classroom_id)
        self.classes_on_offer = {classroom.pk: classroom for classroom in others.by_name()}
        self.fields["classes"].choices = self.classes_on_offer  # type: ignore[attr-defined]

    def start_with_group(self, group_id: str) -> None:
        if group_id in self.groups:
            self.initial.update(whole_class=False, saved_group=group_id)

    @property
    def other_classes(self) -> list[Classroom]:
        return [self.classes_on_offer[pk] for pk in sorted(set(self.cleaned_data["classes"]))]

    @property
    def chosen_students(self) -> list[User]:
        return list(User.objects.filter(pk__in=self.cleaned_data["students"]))

    @property
    def must_unfold(self) -> bool:
        return not FOLDED_AWAY.isdisjoint(self.errors) or "classes" in self.data

    def clean(self) -> None:
        if self.repeats:
            for name in ("opens_at", "due_at"):
                self.errors.pop(name, None)
                self.cleaned_data[name] = getattr(self.instance, name)
        if self.errors:
            return
        self._drop_what_the_format_ignores()
        self._clean_length()
        self._clean_times()
        self._clean_who()
        data = self.cleaned_data
        try:
            if not data["skill"]:
                check_dice(DiceSet.parse(data["dice"]), data["rules"])
        except forms.ValidationError as error:
            self.add_error("dice", error)

    def wants_a_focus(self) -> bool:
        mode = self.cleaned_data.get("mode")
        return mode is not None and FORMATS[mode].has_a_skill

    def _drop_what_the_format_ignores(self) -> None:
        data = self.cleaned_data
        format = FORMATS[data["mode"]]
        data["skill"] = (data["skill"] or WEAK_SPOTS) if format.has_a_skill else ""
        data["same_dice"] = data["same_dice"] and format.allows_same_dice(data["skill"])
        data["limit"] = format.limit_that_ends_it(data["rounds"], data["limit"])

    def _clean_who(self) -> None:
        data = self.cleaned_data
        group = None if data["whole_class"] else self.groups.get(data["saved_group"])
        self.instance.group = group
        if data["whole_class"]:
            data.update(students=[], new_group="")
        elif data["classes"]:
            self.add_error("classes", _("Other classes can share only work for the whole class."))
        elif group:
            members = group.members.values_list("pk", flat=True)
            data.update(students=[pk for pk in members if pk in self.members], new_group="")
            if not data["students"]:
                self.add_error("saved_group", _("Nobody in that group is in the class now."))
        elif not data["students"]:
            self.add_error("students", _("Tick at least one student, or pick the whole class."))

    def _clean_length(self) -> None:
        data = self.cleaned_data
        if not data["rounds"] and not data["limit"]:
            self.add_error("rounds", _("Say how many turns each student plays."))

    def _clean_times(self) -> None:
        data, assignment = self.cleaned_data, self.instance
        # Keep the stored value of a time that was not touched. The form shows no seconds, and can't
        # say which of a repeated hour is meant when the clocks go back.
        for name in {"opens_at", "due_at"} - set(self.changed_data):
            data[name] = getattr(assignment, name)
        opens = data["opens_at"] = data["opens_at"] or min(assignment.opens_at, timezone.now())
        due = data["due_at"]
        if due and due <= opens:
            self.add_error("due_at", _("The due time has to come after the session opens."))
