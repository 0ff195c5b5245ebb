"""How a student or a visitor sets up a versus game."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classroom.codes import read_code
from classroom.models import User
from gameplay.actions.games import Sitter
from gameplay.engine.bot import Level
from gameplay.engine.hints import HIGHEST_HINT
from gameplay.engine.rules import MOST_PLAYERS, USUAL_LIMIT
from gameplay.models import Game, Mode
from gameplay.models.options import HIGHEST_LIMIT, LOWEST_LIMIT, MOST_ROUNDS
from gameplay.models.robots import ROBOTS
from gameplay.names import LEVEL_NAMES, choices

ME, GUEST, RANDOM = "me", "guest", "random"


class TableForm(forms.Form):
    first = forms.ChoiceField(
        label=_("Who starts?"),
        choices=[(RANDOM, _("Pick at random")), ("first", _("I do"))],
        initial=RANDOM,
        widget=forms.RadioSelect,
    )
    limit = forms.IntegerField(
        label=_("Out at how many points?"),
        min_value=LOWEST_LIMIT,
        max_value=HIGHEST_LIMIT,
        initial=USUAL_LIMIT,
    )
    rounds = forms.IntegerField(
        label=_("How many rounds?"),
        help_text=_("Leave it empty to play until one player is left."),
        min_value=1,
        max_value=MOST_ROUNDS,
        required=False,
    )
    hint_cap = forms.TypedChoiceField(
        label=_("Hints in a turn"),
        choices=[(0, _("None")), *((level, level) for level in range(1, HIGHEST_HINT + 1))],
        coerce=int,
        initial=HIGHEST_HINT,
        widget=forms.RadioSelect,
    )
    score_checks = forms.BooleanField(
        label=_("We work out each other’s points"), initial=True, required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def set_up(self, game: Game) -> Game:
        chosen = self.cleaned_data
        game.mode = Mode.VERSUS
        game.limit, game.rounds = chosen["limit"], chosen["rounds"]
        game.hint_cap, game.coach = chosen["hint_cap"], chosen["hint_cap"] > 0
        game.score_checks = chosen["score_checks"]
        game.random_start = chosen["first"] == RANDOM
        return game


class OneDeviceForm(TableForm):
    """Picks the players for one device. Names come from a list, so nobody can type a rude one."""

    # How many guests to add, after the players who are picked seat by seat.
    guests = forms.IntegerField(min_value=1, max_value=MOST_PLAYERS - 1, required=False)

    def __init__(
        self, host: User | None, classmates: Sequence[User], *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.sitters: dict[str, Sitter] = {ME: host, GUEST: None}
        self.sitters |= {level.value: level for level in Level}
        self.sitters |= {str(classmate.pk): classmate for classmate in classmates}
        label = gettext("%(robot)s (%(level)s)")
        robots = [(it.level, label % {"robot": it, "level": it.strength}) for it in ROBOTS]
        who: list[Any] = [
            ("", gettext("Nobody")),
            (ME, gettext("Me")),
            (GUEST, gettext("A guest")),
            (gettext("Computer players"), robots),
        ]
        if classmates:
            who.append((gettext("Classmates"), [(str(mate.pk), mate) for mate in classmates]))
        for number in range(1, MOST_PLAYERS + 1):
            self.fields[f"seat_{number}"] = forms.ChoiceField(
                label=gettext("Seat %(number)s") % {"number": number}, choices=who, required=False
            )
        self.initial = {"seat_1": ME, "seat_2": GUEST}
        self.fields["first"].choices = [  # type: ignore[attr-defined]
            (RANDOM, gettext("Pick at random")),
            ("first", gettext("Seat 1")),
        ]

    def seats(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("seat_")]

    def clean(self) -> None:
        if "guests" in self.errors:
            raise forms.ValidationError(gettext("Choose two to six players."))
        picked = [who for seat in self.seats() if (who := self.cleaned_data.get(seat.name))]
        picked += [GUEST] * (self.cleaned_data.get("guests") or 0)
        sitters = [self.sitters[who] for who in picked]
        named = [sitter for sitter in sitters if isinstance(sitter, User)]
        if len(sitters) < 2:
            raise forms.ValidationError(gettext("Fill at least two seats."))
        if len(sitters) > MOST_PLAYERS:
            raise forms.ValidationError(gettext("A table has only six seats."))
        if all(isinstance(sitter, Level) for sitter in sitters):
            raise forms.ValidationError(gettext("Give a seat to at least one person."))
        if len(set(named)) < len(named):
            raise forms.ValidationError(gettext("Someone has two seats. Give each player one."))
        self.cleaned_data["sitters"] = sitters


class TableCodeForm(forms.Form):
    code = forms.CharField(max_length=20)

    def clean_code(self) -> str:
        if code := read_code(self.cleaned_data["code"]):
            return code
        raise forms.ValidationError(gettext("Type the table’s code."))


class LobbyForm(forms.Form):
    """What a button in the lobby sends."""

    seat = forms.IntegerField(min_value=0, required=False)
    level = forms.TypedChoiceField(choices=choices(LEVEL_NAMES), coerce=Level, required=False)
