from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.models import Classroom


class ClassLanguageForm(forms.ModelForm):
    class Meta:
        model = Classroom
        fields = ["language", "signs"]
        labels = {"language": _("Language"), "signs": _("Signs for multiplying and dividing")}
        help_texts = {
            "language": _("For the children’s pages, the projector and the words on new cards.")
        }
