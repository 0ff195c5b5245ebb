"""How a game is played. An assignment holds these options, and each of its games copies them."""

import secrets
from typing import TypedDict, cast

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from gameplay.engine.dice import CLASSIC, DiceSet
from gameplay.engine.focus import LONGEST_FOCUS, Focus
from gameplay.engine.hints import HIGHEST_HINT
from gameplay.engine.rules import BOX, RULE_SETS, Rules
from gameplay.engine.table import Setup
from gameplay.names import RULE_NAMES, choices

from .formats import FORMATS, Format, Mode, mode_choices

MOST_ROUNDS = 50
LOWEST_LIMIT, HIGHEST_LIMIT = 5, 500


class Options(TypedDict):
    mode: str
    rules: str
    dice: str
    rounds: int | None
    limit: int | None
    hint_cap: int
    coach: bool
    score_checks: bool
    skill: str


def new_seed() -> str:
    return secrets.token_hex(16)


class GameOptions(models.Model):
    mode = models.CharField(max_length=8, choices=mode_choices, default=Mode.SOLO.value)
    rules = models.CharField(
        _("rule set"), max_length=8, choices=choices(RULE_NAMES), default=BOX.name
    )
    # The faces themselves, as `DiceSet` writes them.
    dice = models.CharField(max_length=160, default=str(CLASSIC))
    # Turns for each player. A game has these, a limit, or both.
    rounds = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(MOST_ROUNDS)]
    )
    limit = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(LOWEST_LIMIT), MaxValueValidator(HIGHEST_LIMIT)],
    )
    hint_cap = models.PositiveSmallIntegerField(
        _("highest hint level"), default=HIGHEST_HINT, validators=[MaxValueValidator(HIGHEST_HINT)]
    )
    coach = models.BooleanField(_("roll coach"), default=True)
    score_checks = models.BooleanField(_("opponents keep the score"), default=True)
    # What to practise, as `Focus` writes it. For a check, the key of its paper.
    skill = models.CharField(max_length=LONGEST_FOCUS, blank=True)

    class Meta:
        abstract = True

    def options(self) -> Options:
        """Return the options that another game needs in order to be played the same way."""
        return cast(Options, {name: getattr(self, name) for name in Options.__annotations__})

    @property
    def format(self) -> Format:
        return FORMATS[self.mode]

    @property
    def rule_set(self) -> Rules:
        return self.setup.rules

    @property
    def dice_set(self) -> DiceSet:
        return DiceSet.parse(self.dice)

    @property
    def focus(self) -> Focus:
        """What the game practises. Use it only with a format that `has_a_skill`."""
        return Focus.parse(self.skill)

    @property
    def setup(self) -> Setup:
        rules, format = RULE_SETS[self.rules], self.format
        usual = Setup(
            rules,
            self.limit,
            self.rounds,
            format.rolls,
            self.hint_cap,
            self.coach,
            self.score_checks,
        )
        return format.setup_on(self.dice, usual)
