from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.models import User
from gameplay.engine.dice import DiceSet
from gameplay.models import ClassSettings

from .dice_sets import RulesField, check_dice, dice_names


class ClassRulesForm(forms.ModelForm):
    """The one choice about the game that a new class has to make."""

    rules = RulesField()

    class Meta:
        model = ClassSettings
        fields = ["rules"]


class ClassSettingsForm(ClassRulesForm):
    dice = forms.ChoiceField(
        label=_("Dice for free play"),
        help_text=_("For the games that students start themselves. A session has its own dice."),
    )

    class Meta:
        model = ClassSettings
        fields = ["rules", "dice", "student_tables"]
        labels = {"student_tables": _("Students may open their own tables and play each other")}

    def __init__(self, *args: Any, teacher: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["dice"].choices = dice_names(teacher, self.instance.dice)  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not self.errors:
            check_dice(DiceSet.parse(self.cleaned_data["dice"]), self.cleaned_data["rules"])
