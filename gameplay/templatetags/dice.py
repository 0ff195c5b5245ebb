"""Dice in running text: `{{ turn.equation|dice }}`, `{{ turn.faces|dice }}`."""

from functools import lru_cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from gameplay.engine.typed import SPELLINGS, tokens

register = template.Library()


@lru_cache(maxsize=2048)
def _draw(text: str) -> SafeString:
    def kind(token: str) -> str:
        return "face sign" if token in SPELLINGS else "face" if token.isdigit() else "bracket"

    faces = format_html_join(
        " ", '<span class="{}">{}</span>', ((kind(token), token) for token in tokens(text))
    )
    return format_html('<span class="dice">{}</span>', faces)


@register.filter
def dice(faces: object) -> SafeString:
    """Draw a hand, an equation or a step."""
    return _draw(str(faces))
