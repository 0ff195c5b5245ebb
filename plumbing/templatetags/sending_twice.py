"""Replaces `{% csrf_token %}` with one that also marks the form to be acted on only once."""

from django.template import Context, Library
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from plumbing.sending_twice import FIELD

register = Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: Context) -> str:
    token = CsrfTokenNode().render(context)
    return token and format_html('{}<input type="hidden" name="{}" value="1">', token, FIELD)
