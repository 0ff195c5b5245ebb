"""Drawing figures: a share in a grid, and accuracy by week as a line."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from classroom.models import Classroom
from gameplay.models import Turn
from gameplay.reports.figures import Share
from gameplay.reports.flags import ENOUGH_TRIES, strength
from gameplay.reports.trend import Week

from .words import day

register = template.Library()

# The plot's edges inside the chart's viewBox.
LEFT, RIGHT, TOP, BOTTOM = 58, 388, 12, 108
FLOOR_STEP, HIGHEST_FLOOR = 20, 60
WEEKS_READ_ALOUD = 8
# The first press of any other heading puts the lowest value first.
HIGHEST_FIRST = {"hints", "flags"}


@register.simple_tag
def count_of(share: Share) -> SafeString | str:
    if share:
        return str(share)
    return format_html(
        '<span aria-hidden="true">–</span><span class="visually-hidden">{}</span>', share
    )


@register.simple_tag
def graded(share: Share, untested: bool = False) -> SafeString | str:
    """Draw a share, coloured by its strength. An `untested` student's is never shown as strong."""
    grade = strength(share)
    if not grade or (untested and grade != "weak"):
        return count_of(share)
    if grade == "weak":
        mark = format_html('<span role="img" aria-label="{}">▼</span>', _("Weak:"))
        return format_html('<span class="tag weak">{} {}</span>', mark, share)
    return format_html('<span class="tag {}">{}</span>', grade, share)


@register.simple_tag
def marked_wrong(typed: str) -> SafeString:
    """Mark a wrong answer with a cross. A line through it would make a 6 look like an 8."""
    cross = format_html('<span role="img" aria-label="{}">✗</span>', _("(wrong)"))
    return format_html('<span class="alert-text">{}&nbsp;{}</span>', typed, cross)


@register.simple_tag(takes_context=True)
def sorting(context: template.Context, column: str) -> dict[str, str]:
    """Return how the grid is sorted by this column, and the `sort` that pressing it asks for."""
    if context["sorted_by"] != column:
        return {"now": "", "next": column}
    is_reversed = context["reversed"]
    descends = (column in HIGHEST_FIRST) != is_reversed
    return {
        "now": "descending" if descends else "ascending",
        "next": column if is_reversed else f"-{column}",
    }


@register.simple_tag
def replay_url(classroom: Classroom, turn: Turn) -> str:
    game = reverse("gameplay:student_game", args=[classroom.pk, turn.student_id, turn.game_id])
    return f"{game}?turn={turn.pk}#turn-{turn.pk}"


@dataclass(frozen=True)
class Dot:
    x: int
    y: int
    week: Week

    @property
    def is_thin(self) -> bool:
        return self.week.accuracy.of < ENOUGH_TRIES

    @property
    def label_anchor(self) -> str:
        """How to align the date.

        At either end of the chart it runs inwards, so it is not cut off.
        """
        return {LEFT: "start", RIGHT: "end"}.get(self.x, "middle")


@register.filter
def trend_in_words(dots: list[Dot]) -> str:
    weeks = (f"{day(dot.week.monday)}: {dot.week.accuracy}." for dot in dots[-WEEKS_READ_ALOUD:])
    return " ".join([_("Accuracy by week."), *weeks])


@register.inclusion_tag("gameplay/reports/_trend.html")
def trend_chart(weeks: list[Week]) -> dict[str, Any]:
    percents = {n: week.accuracy.percent or 0 for n, week in enumerate(weeks) if week.accuracy}
    floor = min(min(percents.values(), default=0) // FLOOR_STEP * FLOOR_STEP, HIGHEST_FLOOR)

    def x_of(number: int) -> int:
        across = number / (len(weeks) - 1) if len(weeks) > 1 else 0.5
        return round(LEFT + across * (RIGHT - LEFT))

    def y_of(percent: int) -> int:
        return round(BOTTOM - (percent - floor) / (100 - floor) * (BOTTOM - TOP))

    return {
        "weeks": weeks,
        "dots": [Dot(x_of(n), y_of(percent), weeks[n]) for n, percent in percents.items()],
        "levels": [(percent, y_of(percent)) for percent in (100, (100 + floor) // 2, floor)],
        "left": LEFT,
        "right": RIGHT,
    }
