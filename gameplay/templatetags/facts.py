"""Drawing what children know."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from gameplay.engine.facts import ALL_FACTS
from gameplay.reports.children import Child
from gameplay.reports.facts import Square
from gameplay.trail_names import stop_name, visit_name

register = template.Library()
register.filter(stop_name)
register.filter(visit_name)


@register.simple_tag
def fact_square(square: Square) -> SafeString:
    label = f"{square.fact} = {square.fact.answer}: {'. '.join(square.words)}"
    return format_html(
        '<td class="{}" title="{}"><span role="img" aria-label="{}">'
        "{}<small>{}</small></span></td>",
        *(" ".join(square.looks), label, label, square.number, square.mark),
    )


@register.simple_tag
def known_bar(child: Child) -> SafeString:
    """Draw how many of all the facts a child knows, and within that how many by heart."""
    figures = {**child.counts._asdict(), "all": len(ALL_FACTS)}
    if child.is_timed:
        label = _("Knows about %(known)d of %(all)d facts, %(by_heart)d by heart") % figures
    else:
        label = _("Knows about %(known)d of %(all)d facts") % figures
    # Until the Trail has placed a child, whole kinds of fact may never have been asked.
    shown = str(child.counts.known) if child.stop else _("%(known)d so far") % figures
    return format_html(
        '<span class="known-bar" role="img" aria-label="{label}" title="{label}">'
        '<svg viewBox="0 0 {all} 10" preserveAspectRatio="none">'
        '<rect class="known" width="{known}" height="10"/>'
        '<rect class="by_heart" width="{by_heart}" height="10"/></svg><b>{shown}</b></span>',
        label=label,
        shown=shown,
        **figures,
    )


@register.filter
def day_dots(days: int, goal: int | None) -> str:
    """Draw a full dot for each day, and an empty one for each day still short of the goal."""
    return "●" * days + "○" * ((goal or 0) - days) or "–"
