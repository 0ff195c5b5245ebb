"""Pieces of sentences, in the reader's language."""

from collections.abc import Iterable
from datetime import date

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def names(people: Iterable[object]) -> SafeString:
    """Join names with commas.

    Each is isolated, so that a name written from right to left can't reorder its neighbours.
    """
    return format_html_join(", ", "<bdi>{}</bdi>", ([person] for person in people))


@register.filter(expects_localtime=True)
def day(when: date) -> str:
    return date_format(when, "MONTH_DAY_FORMAT")
