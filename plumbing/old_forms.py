"""Saving a form that was drawn before someone else changed the same thing.

The page sends back a digest of each value that it was drawn with. A field that its user did not
touch takes today's value, so that saving a new title cannot undo a colleague's new due time.
"""

import json

from django import forms
from django.http import QueryDict

from plumbing.htmx import digest

DRAWN_WITH = "drawn_with"


class ShownValues:
    """What some unbound forms show now, written as a browser would post it."""

    def __init__(self, *unbound: forms.BaseForm) -> None:
        self.values = {field.html_name: _as_posted(field) for form in unbound for field in form}

    def __str__(self) -> str:
        """The text for the page's hidden `drawn_with` field."""
        return json.dumps({name: digest(value) for name, value in self.values.items()})

    def with_changes_from(self, posted: QueryDict) -> QueryDict:
        """Return the posted data, with today's value in each field that its user left alone."""
        merged = posted.copy()
        for name, drawn in _drawn_with(posted).items():
            if name in self.values and drawn == digest(sorted(filter(None, posted.getlist(name)))):
                merged.pop(name, None)
                for value in self.values[name]:
                    merged.appendlist(name, value)
        return merged


def _as_posted(field: forms.BoundField) -> list[str]:
    if field.widget_type == "checkbox":
        return ["on"] if field.value() else []
    shown = field.field.widget.format_value(field.value())
    return sorted(str(each) for each in (shown if isinstance(shown, list) else [shown]) if each)


def _drawn_with(posted: QueryDict) -> dict[str, object]:
    try:
        drawn = json.loads(posted.get(DRAWN_WITH, ""))
    except (ValueError, RecursionError):
        return {}
    return drawn if isinstance(drawn, dict) else {}
