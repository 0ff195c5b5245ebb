"""The computer players' names and faces."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.templatetags.static import static
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from gameplay.engine.bot import Level
from gameplay.names import LEVEL_NAMES

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Enough for a table to be filled from one level. None is a child's name.
NAMES = {
    Level.EASY: [
        pgettext_lazy("a robot’s name", "Beep"),
        pgettext_lazy("a robot’s name", "Doodle"),
        pgettext_lazy("a robot’s name", "Wobble"),
        pgettext_lazy("a robot’s name", "Tinny"),
        pgettext_lazy("a robot’s name", "Fizz"),
    ],
    Level.MEDIUM: [
        pgettext_lazy("a robot’s name", "Gizmo"),
        pgettext_lazy("a robot’s name", "Cog"),
        pgettext_lazy("a robot’s name", "Rivet"),
        pgettext_lazy("a robot’s name", "Widget"),
        pgettext_lazy("a robot’s name", "Sprocket"),
    ],
    Level.HARD: [
        pgettext_lazy("a robot’s name", "Turbo"),
        pgettext_lazy("a robot’s name", "Volt"),
        pgettext_lazy("a robot’s name", "Laser"),
        pgettext_lazy("a robot’s name", "Quark"),
        pgettext_lazy("a robot’s name", "Zap"),
    ],
}
HOW_IT_PLAYS = {
    Level.EASY: _("Takes any equation"),
    Level.MEDIUM: _("Finds the best equation"),
    Level.HARD: _("Knows what to keep, too"),
}


@dataclass(frozen=True)
class Robot:
    level: Level
    # Tells apart two robots of the same level.
    number: int = 0

    def __str__(self) -> str:
        names = NAMES[self.level]
        return str(names[self.number % len(names)])

    @property
    def picture(self) -> str:
        return static(f"art/robot-{self.level}.svg")

    @property
    def strength(self) -> StrOrPromise:
        return LEVEL_NAMES[self.level]

    @property
    def how_it_plays(self) -> StrOrPromise:
        return HOW_IT_PLAYS[self.level]


ROBOTS = [Robot(level) for level in Level]
