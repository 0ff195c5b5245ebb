from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.forms.lines import LineField


def teacher_name_field() -> forms.CharField:
    return LineField(
        label=_("Your name (optional)"),
        help_text=_("Co-teachers see it in place of your address."),
        max_length=60,
        required=False,
        widget=forms.TextInput({"autocomplete": "name"}),
    )


class TeacherNameForm(forms.Form):
    display_name = teacher_name_field()


class InvitationForm(forms.Form):
    email = forms.EmailField(max_length=254)
