"""Picking what to practise."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gameplay.engine.diagnosis import Slip
from gameplay.engine.facts import FACTORS
from gameplay.engine.focus import WEAK_SPOTS, Focus
from gameplay.names import CHALLENGE_NAMES, SKILL_NAMES, SLIP_NAMES, choices, focus_name
from plumbing.refusals import Refusal
from plumbing.telling import reason_for

# This entry in the menu stands for whichever times tables are ticked beside it.
CHOSEN_TABLES = "tables"


class FocusField(forms.CharField):
    """Any `Focus` as text, cleaned to the text that is stored."""

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        try:
            return text and str(Focus.parse(text))
        except Refusal as refusal:
            raise forms.ValidationError(reason_for(refusal)) from refusal


class PicksAFocus(forms.Form):
    """The two fields of gameplay/lesson/_focus.html. The choice is cleaned into `skill`."""

    tables = forms.TypedMultipleChoiceField(
        label=_("Which times tables?"),
        help_text=_("Each comes with its divisions."),
        choices=[(number, number) for number in FACTORS],
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    skill = forms.CharField(label=_("What to practise"), required=False, widget=forms.Select)

    offers_weak_spots = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offered = self._offered()
        picked = (self.data if self.is_bound else self.initial).get("skill") or ""
        try:
            focus = Focus.parse(picked)
        except Refusal:
            focus = Focus()
        if focus.times_tables and not self.is_bound:
            self.initial = {**self.initial, "skill": CHOSEN_TABLES, "tables": focus.times_tables}
        elif not focus.is_weak_spots and not forms.ChoiceField(choices=offered).valid_value(picked):
            # A link or a stored session can name what the list does not offer.
            offered.insert(0, (picked, focus_name(focus)))
        self.fields["skill"].widget.choices = offered

    def _offered(self) -> list[tuple[str, Any]]:
        weak_spots = [(WEAK_SPOTS, gettext("Each student’s weak spots"))]
        mistakes = [(str(Focus(mistake=slip)), SLIP_NAMES[slip]) for slip in Slip]
        return [
            *(weak_spots if self.offers_weak_spots else []),
            (CHOSEN_TABLES, gettext("Times tables that I pick…")),
            (gettext("A skill"), choices(SKILL_NAMES)),
            (gettext("A mistake to put right"), mistakes),
            (gettext("To stretch them"), choices(CHALLENGE_NAMES)),
        ]

    def wants_a_focus(self) -> bool:
        return True

    def clean_skill(self) -> str:
        picked = self.cleaned_data["skill"]
        if picked == WEAK_SPOTS and not self.offers_weak_spots:
            raise forms.ValidationError(
                _("Weak spots differ from child to child. Pick from the list.")
            )
        if picked != CHOSEN_TABLES:
            return FocusField(required=False).clean(picked)
        if not self.wants_a_focus():
            return ""
        if ticked := self.fields["tables"].clean(self["tables"].data):
            return str(Focus.of_times_tables(ticked))
        raise forms.ValidationError(_("Tick at least one times table."))
