"""The large dice of a puzzle: `{% die face %}`."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from gameplay.engine.puzzles.hidden_die import HIDDEN
from gameplay.engine.typed import SPELLINGS, read_face
from gameplay.views.table.turn import Die, spoken

register = template.Library()


@register.filter
def as_die(face: object) -> Die:
    """Give a face the classes and the spoken name that it has at the table."""
    text = str(face)
    if text == HIDDEN:
        return Die(0, text, gettext("hidden die"), is_sign=False, mark="face-down")
    return Die(0, text, spoken(read_face(text)), is_sign=text in SPELLINGS)


@register.simple_tag
def die(face: object) -> SafeString:
    drawn = as_die(face)
    html = '<span class="{}" role="img" aria-label="{}">{}</span>'
    return format_html(html, drawn.classes, drawn.name, drawn.face)
