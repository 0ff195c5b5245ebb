"""The forms with which a teacher gives a class list."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.rosters import RosterError, read_file, read_text
from classroom.rosters.limits import MAX_BYTES, MAX_SCHOOL_STUDENTS, MAX_STUDENTS, MEGABYTE


class RosterForm(forms.Form):
    names = forms.CharField(
        label=_("Type or paste names"),
        help_text=_("One child on each line. A given name is enough."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "dir": "auto", "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or upload your class list"),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.tab,.txt,.xlsx,.xls,.ods,text/*"}),
    )

    def __init__(self, *args: Any, has_classes: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)  # type: ignore[misc]
        self.fields["file"].help_text = _(
            "Excel, LibreOffice, CSV or text, up to %(size)d MB and %(students)d students. "
            "Only names and an ID are kept."
        ) % {"size": MAX_BYTES // MEGABYTE, "students": MAX_STUDENTS}
        self.has_classes = has_classes
        if has_classes:
            self.fields["names"].help_text = _("Headings first, such as “Name, Class”.")
            self.fields["file"].label = _("Or upload the school’s list")
            self.fields["file"].help_text = _(
                "Excel, LibreOffice, CSV or text, up to %(size)d MB and %(students)d students. "
                "Only names, an ID and the class are kept."
            ) % {"size": MAX_BYTES // MEGABYTE, "students": MAX_SCHOOL_STUDENTS}

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        names, file = self.cleaned_data["names"], self.cleaned_data["file"]
        if file and names.strip():
            raise forms.ValidationError(_("Give either names or a file, one list at a time."))
        if not file and not names.strip():
            raise forms.ValidationError(_("Type some names, or choose a file."))
        data = file.read(MAX_BYTES + 1) if file else b""
        try:
            sheet = (
                read_file(data, has_classes=self.has_classes)
                if file
                else read_text(names, self.has_classes)
            )
        except RosterError as error:
            raise forms.ValidationError({"file" if file else "names": str(error)}) from error
        return {"sheet": sheet, "file": data if sheet.encoding else b""}
