"""A quick fact's picture, and what is said of a miss."""

from django import template

from gameplay.actions.trail_items.quick_fact import QuickFactShown
from gameplay.engine.diagnosis import diagnose_step
from gameplay.models.turns import stored_number
from gameplay.views.table.messages import what_went_wrong
from gameplay.views.trail.fact_pictures import fact_picture

register = template.Library()
register.filter("picture", fact_picture)


@register.filter
def slip(missed: QuickFactShown) -> str:
    if not missed.typed_value:
        return ""
    diagnosis = diagnose_step(missed.step, stored_number(missed.typed_value))
    return what_went_wrong(missed.step, diagnosis) if diagnosis else ""
