"""A name or a title that a teacher types."""

from typing import Any

from django import forms

from classroom.rosters.text import INVISIBLE


class LineField(forms.CharField):
    """A field for one line of text.

    It drops invisible characters, as some of them reverse the direction of the words around them.
    """

    def clean(self, value: Any) -> str:
        line = " ".join(super().clean(value).split())
        return super().clean(INVISIBLE.sub("", line))
