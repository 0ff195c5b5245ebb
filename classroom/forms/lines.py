"""A name or a title that a teacher types."""

from typing import Any

from django import forms

from classroom.rosters.text import INVISIBLE


class LineField(forms.CharField):
    """One line, without the marks that could turn the words around it back to front."""

    def clean(self, value: Any) -> str:
        line = " ".join(super().clean(value).split())
        return super().clean(INVISIBLE.sub("", line))
