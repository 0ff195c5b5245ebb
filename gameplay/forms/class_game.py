"""Setting up a class game, and reading an answer in one."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from classroom.models import Classroom
from gameplay.engine.aims import Challenge
from gameplay.engine.dice import Hand
from gameplay.engine.facts import Fact
from gameplay.engine.focus import Focus
from gameplay.engine.judging import Answer
from gameplay.engine.practice import Skill
from gameplay.engine.refusals import Unreadable
from gameplay.engine.rules import SCHOOL, Rules
from gameplay.engine.trail.stop_dice import STOP_DICE
from gameplay.models import ClassGame
from gameplay.models.class_game import TEAMS
from gameplay.names import CHALLENGE_NAMES, RULE_NAMES, SKILL_NAMES, choices, focus_name
from gameplay.trail_names import stop_dice_name

from .focus import CHOSEN_TABLES, PicksAFocus
from .moves import read_equation_answer

USUAL_HANDS, MOST_HANDS = 5, 12
SIGNED_IN, ANYONE, NO_DEVICES = "signed_in", "anyone", "no_devices"


def _dice_to_pick() -> list[tuple[str, str]]:
    on_the_trail = ((faces, stop_dice_name(it)) for faces, it in STOP_DICE.items())
    return [("", gettext("The class’s dice")), *on_the_trail]


class ClassGameForm(PicksAFocus):
    who = forms.ChoiceField(
        label=_("How do the children answer?"),
        widget=forms.RadioSelect,
        choices=[
            (SIGNED_IN, _("Signed in. It comes to their screens, and counts in their reports.")),
            (ANYONE, _("With the class code and no account. Guests are in no report.")),
            (NO_DEVICES, _("On mini whiteboards. It is on the projector alone.")),
        ],
    )
    hands = forms.IntegerField(label=_("Hands"), min_value=1, max_value=MOST_HANDS)
    rules = forms.ChoiceField(label=_("Rule set"), choices=choices(RULE_NAMES))
    dice = forms.ChoiceField(label=_("Dice"), required=False, choices=_dice_to_pick)
    teams = forms.TypedChoiceField(
        label=_("Teams"),
        coerce=int,
        choices=[(0, _("No teams")), *((count, count) for count in range(2, len(TEAMS) + 1))],
    )

    offers_weak_spots = False

    def __init__(
        self, data: QueryDict | None, classroom: Classroom, missed: list[Fact], **wanted: str
    ) -> None:
        self.classroom = classroom
        self.most_missed = Focus.of_facts(missed) if missed else None
        usual = {
            "skill": str(self.most_missed or ""),
            "who": SIGNED_IN if classroom.students().exists() else ANYONE,
            "hands": USUAL_HANDS,
            "rules": SCHOOL.name,
            "teams": 0,
        }
        super().__init__(data, initial=usual | wanted)
        self.fields["skill"].label = gettext("What are the hands for?")
        if self.most_missed:
            self._offer_most_missed(self.most_missed)

    def _offered(self) -> list[tuple[str, Any]]:
        return [
            ("", gettext("Anything: roll the dice")),
            # Its hands have only + and −, and each has a subtraction.
            (Skill.SUBTRACTING.value, gettext("Adding and taking away")),
            (CHOSEN_TABLES, gettext("Times tables that I pick…")),
            (Skill.BRACKETS.value, SKILL_NAMES[Skill.BRACKETS]),
            (Challenge.NOT_OBVIOUS.value, CHALLENGE_NAMES[Challenge.NOT_OBVIOUS]),
        ]

    def _offer_most_missed(self, focus: Focus) -> None:
        widget = self.fields["skill"].widget
        name = gettext("The facts that they miss most: %(facts)s") % {"facts": focus_name(focus)}
        others = [choice for choice in widget.choices if choice[0] != str(focus)]
        widget.choices = [(str(focus), name), *others]

    def game(self) -> ClassGame:
        """Return the class game that was asked for, unsaved and not yet dealt."""
        asked = self.cleaned_data
        has_devices = asked["who"] != NO_DEVICES
        return ClassGame(
            classroom=self.classroom,
            rules=asked["rules"],
            skill=asked["skill"],
            has_devices=has_devices,
            door_open=asked["who"] == ANYONE,
            team_count=asked["teams"] if has_devices else 0,
        )


def read_whole_answer(data: QueryDict, hand: Hand, rules: Rules) -> Answer:
    """Read an answer, and refuse it unless every box is filled.

    This holds even for an equation that doesn't count, as asking for less would give the verdict
    away.
    """
    answer = read_equation_answer(data, hand, rules)
    if answer.equation.uses_all_dice and answer.first is None:
        raise Unreadable(gettext_noop("Work out the brackets first. Type that in the small box."))
    if not answer.equation.uses_all_dice and answer.total is None:
        raise Unreadable(
            gettext_noop("Now add your answer and the two dice left over, and type your total.")
        )
    return answer
