"""The confirmations that come before anything is erased."""

import unicodedata
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _


class EraseStudentForm(forms.Form):
    confirm = forms.BooleanField(
        label=_("I understand that this cannot be undone"),
        error_messages={"required": _("Tick the box to confirm. Nothing has been erased.")},
    )


class TypedConfirmationForm(forms.Form):
    """Asks for a typed confirmation before erasing a class or an account.

    A stray click could otherwise cost a year's work.
    """

    confirm = forms.CharField(
        max_length=300, widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "off"})
    )
    erase_shared = forms.BooleanField(
        required=False, label=_("Erase these children too, with their work in every class")
    )
    erase_history = forms.BooleanField(
        required=False, label=_("Erase those games too. Their new teachers will not see them")
    )

    def __init__(self, *args: Any, name: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.name = name
        self.fields["confirm"].label = gettext("To confirm, type “%(name)s”") % {"name": name}

    def clean_confirm(self) -> str:
        typed: str = self.cleaned_data["confirm"]
        if _plain(typed) != _plain(self.name):
            raise forms.ValidationError(
                gettext("That is not “%(name)s”. Nothing has been erased."),
                params={"name": self.name},
            )
        return typed


def _plain(text: str) -> list[str]:
    return unicodedata.normalize("NFKC", text).casefold().split()
