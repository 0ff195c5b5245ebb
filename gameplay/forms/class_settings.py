"""What a teacher chooses about a class's game: when making it, and in its settings."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.models import User
from gameplay.engine.dice import DiceSet
from gameplay.models import ClassSettings
from gameplay.year_names import class_year_choices

from .dice_sets import RulesField, check_dice, dice_names


class YearField(forms.ChoiceField):
    def __init__(self, *, required: bool = True) -> None:
        super().__init__(
            label=_("Year or grade"),
            choices=lambda: [("", gettext("Choose one")), *class_year_choices()],
            help_text=_("The Trail, checks and new sessions start from it."),
            error_messages={"required": _("Choose the class’s year or grade, or “Mixed years”.")},
            required=required,
        )


class YearForm(forms.Form):
    year = YearField()


class NewClassForm(YearForm):
    """Its cleaned data are the arguments of `start_class`."""

    rules = RulesField()

    def __init__(self, *args: Any, asks_the_year: bool = True, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not asks_the_year:
            del self.fields["year"]


class ClassSettingsForm(forms.ModelForm):
    year = YearField(required=False)
    rules = RulesField()
    dice = forms.ChoiceField(
        label=_("Dice for free play"),
        help_text=_("For the games that students start themselves. A session has its own dice."),
    )

    class Meta:
        model = ClassSettings
        fields = ["year", "rules", "dice", "student_tables"]
        labels = {"student_tables": _("Students may open their own tables and play each other")}

    def __init__(self, *args: Any, teacher: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["dice"].choices = dice_names(teacher, self.instance.dice)  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not self.errors:
            check_dice(DiceSet.parse(self.cleaned_data["dice"]), self.cleaned_data["rules"])
