"""The forms with which a child signs in."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from classroom import lookups
from classroom.forms.proof import AS_TYPED, check_secret, words_field
from classroom.forms.students import NameField
from plumbing.refusals import Refusal
from plumbing.telling import reason_for


class _LookupForm(forms.Form):
    def __init__(self, request: HttpRequest, data: Any) -> None:
        super().__init__(data, label_suffix="")
        self.request = request


class ClassCodeForm(_LookupForm):
    code = forms.CharField(
        label=_("Your class code"),
        max_length=40,
        widget=forms.TextInput({**AS_TYPED, "autocapitalize": "characters", "class": "class-code"}),
    )

    def clean_code(self) -> str:
        try:
            return lookups.class_by_code(self.request, self.cleaned_data["code"]).code
        except Refusal as refusal:
            raise forms.ValidationError(reason_for(refusal)) from None


class WordsForm(_LookupForm):
    username = forms.CharField(
        label=_("Your username"), max_length=40, widget=forms.TextInput(AS_TYPED)
    )
    password = words_field()

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.student = lookups.student_by_username(self.request, self.cleaned_data["username"])
        except Refusal as refusal:
            raise forms.ValidationError({"username": reason_for(refusal)}) from None
        check_secret(self.student, self.cleaned_data["password"], pictures=False)
        try:
            lookups.refuse_if_in_no_class(self.student)
        except Refusal as refusal:
            raise forms.ValidationError(reason_for(refusal)) from None


class JoinForm(forms.Form):
    given = NameField(label=_("Your first name"))
    family = NameField(label=_("Your family name"), required=False)
