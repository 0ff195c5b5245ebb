"""Adds to `{% csrf_token %}`, so that every form says whom its page was drawn for."""

from django.template import Context, Library
from django.utils.html import format_html

from classroom.devices import DRAWN_FOR_FIELD
from plumbing.templatetags import sending_twice

register = Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: Context) -> str:
    fields = sending_twice.csrf_token(context)
    # An error page is drawn with no request, and is given its user.
    request = getattr(context, "request", None)
    user = getattr(request, "user", None) or context.get("user")
    # A visitor's form needs no name: signing in changes the CSRF token, which stops it.
    if not (fields and user and user.is_authenticated):
        return fields
    hidden = '{}<input type="hidden" name="{}" value="{}">'
    return format_html(hidden, fields, DRAWN_FOR_FIELD, user.pk)
