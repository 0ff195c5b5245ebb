"""Picking a dice set and a rule set, and writing one's own faces."""

import re
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.forms.lines import LineField
from classroom.models import User
from gameplay.engine.dice import DICE, DICE_SETS, DiceSet, read_die
from gameplay.engine.faces import Face
from gameplay.engine.refusals import Unreadable
from gameplay.engine.rules import BOX, RULE_SETS
from gameplay.engine.solver import lowest_points
from gameplay.engine.trail.stop_dice import STOP_DICE
from gameplay.names import DICE_NAMES, RULE_NAMES, RULES_EXPLAINED
from gameplay.trail_names import stop_dice_name


def dice_names(teacher: User, in_use: str = "") -> dict[str, str]:
    """Return the names of the dice sets that a teacher can pick, keyed by their faces.

    The set `in_use` is always included, as it may be a colleague's.
    """
    names = {str(dice): str(DICE_NAMES[key]) for key, dice in DICE_SETS.items()}
    for own in teacher.dice_sets.order_by("name", "pk"):
        names.setdefault(own.dice, own.name)
    for faces, it in STOP_DICE.items():
        names.setdefault(faces, stop_dice_name(it))
    if in_use:
        names.setdefault(in_use, gettext("The dice in use now"))
    return names


class RulesField(forms.ChoiceField):
    def __init__(self) -> None:
        explained = [(rules, (RULE_NAMES[rules], RULES_EXPLAINED[rules])) for rules in RULE_SETS]
        super().__init__(
            label=_("Rule set"),
            initial=BOX.name,
            widget=forms.RadioSelect({"class": "explained"}),
            choices=lambda: [
                (rules, format_html("<span><b>{}</b> {}</span>", name, _unbroken(str(about))))
                for rules, (name, about) in explained
            ],
        )


def _unbroken(text: str) -> str:
    """Put non-breaking spaces around the signs, so that each equation stays on one line."""
    return re.sub(r"(?<=[\d)]) ([+−×÷]) (?=[\d(])", "\N{NBSP}\\1\N{NBSP}", text)


def check_dice(dice: DiceSet, rules: str) -> None:
    """Refuse dice that make no equation."""
    rule_set = RULE_SETS[rules]
    if all(lowest_points(hand, rule_set) is None for hand in dice.hands()):
        raise forms.ValidationError(
            _(
                "No roll of these dice makes an equation under %(rules)s. An equation needs two "
                "numbers and a sign, on three different dice, and a whole answer of 0 or more."
            ),
            params={"rules": RULE_NAMES[rules]},
        )


class DieField(forms.CharField):
    def __init__(self, number: int) -> None:
        super().__init__(
            label=gettext("Die %(number)d") % {"number": number},
            max_length=60,
            widget=forms.TextInput(
                {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
            ),
        )

    def clean(self, value: Any) -> tuple[Face, ...]:
        try:
            return read_die(super().clean(value))
        except Unreadable as unreadable:
            raise forms.ValidationError(unreadable.reason.translated(gettext)) from None


class OwnDiceForm(forms.Form):
    """A teacher's own dice. Once it is valid, `dice` is the set. A preview needs no name."""

    name = LineField(label=_("Name of the set"), max_length=40, required=False)
    dice: DiceSet

    def __init__(self, *args: Any, rules: str, start_from: DiceSet, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = rules
        for number, faces in enumerate(start_from.dice, 1):
            self.fields[f"die{number}"] = DieField(number)
            self.initial[f"die{number}"] = " ".join(map(str, faces))

    def die_fields(self) -> list[forms.BoundField]:
        return [self[f"die{number}"] for number in range(1, DICE + 1)]

    @property
    def is_to_be_kept(self) -> bool:
        """Whether the teacher asked to save the dice, as a new set or as a change to one."""
        return "save" in self.data or "change" in self.data

    def clean(self) -> None:
        if self.is_to_be_kept and self.cleaned_data.get("name") == "":
            self.add_error("name", _("Give the set a name to keep it."))
        dice = [self.cleaned_data.get(field.name, ()) for field in self.die_fields()]
        if all(dice):
            self.dice = DiceSet(tuple(dice))
            check_dice(self.dice, self.rules)
