from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from gameplay.engine.dice import DiceSet
from gameplay.names import RULE_NAMES, SKILL_NAMES, choices

from .dice_sets import check_dice


class WorksheetForm(forms.Form):
    skill = forms.ChoiceField(label=_("Skill"), choices=choices(SKILL_NAMES))
    dice = forms.ChoiceField(label=_("Dice"))
    rules = forms.ChoiceField(label=_("Rule set"), choices=choices(RULE_NAMES))
    hands = forms.IntegerField(label=_("Hands"), min_value=1, max_value=36)
    sheet = forms.IntegerField(label=_("Sheet number"), min_value=1, max_value=999)

    def __init__(self, *args: Any, dice_names: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["dice"].choices = dice_names  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not self.errors:
            data = self.cleaned_data
            check_dice(DiceSet.parse(data["dice"]), data["rules"], data["skill"])
