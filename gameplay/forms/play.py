"""What a player fills in to start a game alone, or to check real dice."""

from django import forms
from django.utils.translation import gettext_lazy as _

from gameplay.engine.dice import Hand
from gameplay.engine.rules import USUAL_LIMIT
from gameplay.engine.typed import LONGEST_TEXT
from gameplay.models import Game, Mode
from gameplay.models.options import MOST_ROUNDS
from gameplay.names import RULE_NAMES, choices
from plumbing.refusals import Refusal
from plumbing.telling import reason_for

from .focus import FocusField

PRACTICE_TURNS = 10


class PlayAloneForm(forms.Form):
    """Starts a game alone.

    With a skill it is practice. With no skill and no turns, it runs to the points limit.
    """

    turns = forms.IntegerField(min_value=1, max_value=MOST_ROUNDS, required=False)
    skill = FocusField(required=False)

    def set_up(self, game: Game) -> Game:
        turns, skill = self.cleaned_data["turns"], self.cleaned_data["skill"]
        if skill:
            game.mode, game.skill, game.rounds = Mode.PRACTICE, skill, turns or PRACTICE_TURNS
        else:
            game.rounds, game.limit = turns, None if turns else USUAL_LIMIT
        return game


class RealDiceForm(forms.Form):
    dice = forms.CharField(
        label=_("Your five dice"),
        help_text=_(
            "With spaces between them, like 4 - 6 / 3. Type x to multiply and / to divide."
        ),
        max_length=LONGEST_TEXT,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "off"}),
    )
    rules = forms.ChoiceField(
        label=_("Rules"), choices=choices(RULE_NAMES), widget=forms.RadioSelect
    )

    def clean_dice(self) -> Hand:
        try:
            return Hand.parse(self.cleaned_data["dice"])
        except Refusal as refusal:
            raise forms.ValidationError(reason_for(refusal)) from refusal
