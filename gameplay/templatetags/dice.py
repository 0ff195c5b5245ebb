"""Dice in running text: `{{ turn.equation|dice }}`, `{{ turn.faces|dice }}`."""

import re
from functools import lru_cache

from django import template
from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from gameplay.engine.stars import MOST_STARS
from gameplay.engine.typed import SPELLINGS, tokens
from gameplay.names import left_to_right
from gameplay.views.table.messages import written_zero_note

register = template.Library()

# Finds a sign that is between two numbers or makes one negative, or else a sign that stands alone.
_SIGN = re.compile(r"(?<=[\d)]) ?[+−×÷] ?(?=[\d(−])|−(?=\d)|(?P<alone>[+−×÷])")
register.filter(left_to_right)


@lru_cache(maxsize=256)
def _face(token: str) -> SafeString:
    kind = "face sign" if token in SPELLINGS else "face" if token.isdigit() else "bracket"
    return format_html('<span class="{}">{}</span>', kind, token)


@lru_cache(maxsize=2048)
def _draw(text: str) -> SafeString:
    return SafeString(f'<span class="dice">{" ".join(map(_face, tokens(text)))}</span>')


@register.filter
def dice(faces: object) -> SafeString:
    """Draw a hand, an equation or a step."""
    return _draw(str(faces))


@register.filter
def signs_as_dice(sentence: object) -> SafeString:
    """Draw each sign that stands alone as a die, as a bare · or : would read as punctuation."""

    def drawn(sign: re.Match[str]) -> str:
        return _face(sign[0]) if sign["alone"] else sign[0]

    return SafeString(_SIGN.sub(drawn, conditional_escape(str(sentence))))


@register.filter
def zero_note(equation: object) -> str:
    """What must be said beside an equation that divides by zero. Empty for any other."""
    return signs_as_dice(written_zero_note(str(equation or "")))


@register.simple_tag
def stars(earned: int) -> SafeString:
    said = ngettext("%(earned)s star of %(most)s", "%(earned)s stars of %(most)s", earned)
    kinds = (["earned" if star < earned else "missed"] for star in range(MOST_STARS))
    return format_html(
        '<span class="stars" role="img" aria-label="{}">{}</span>',
        said % {"earned": earned, "most": MOST_STARS},
        format_html_join("", '<i class="{}"></i>', kinds),
    )
