from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.models import Classroom


class ClassLanguageForm(forms.ModelForm):
    """A class's language and signs. A field that a post leaves out keeps its value."""

    class Meta:
        model = Classroom
        fields = ["language", "signs"]
        labels = {"language": _("Language"), "signs": _("Signs for multiplying and dividing")}
        help_texts = {
            "language": _("For the children’s pages, the projector and the words on new cards.")
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["language"].required = False

    def clean_language(self) -> str:
        return self.cleaned_data["language"] or self.instance.language
