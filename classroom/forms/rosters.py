"""Giving a class list, and checking its preview."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from classroom.models import Classroom
from classroom.rosters import LeftOut, Meaning, RosterError, Row, Table, read_file, read_text
from classroom.rosters.limits import MAX_BYTES, MAX_STUDENTS, MEGABYTE

MEANINGS = [
    (Meaning.IGNORE, _("Don't use")),
    (Meaning.GIVEN, _("Given name")),
    (Meaning.FAMILY, _("Family name")),
    (Meaning.WHOLE, _("Whole name")),
    (Meaning.FAMILY_FIRST, _("Whole name, family first")),
    (Meaning.ID, _("Student ID")),
]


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
        widget=forms.FileInput({"accept": ".csv,.tsv,.tab,.txt,.xlsx,text/*"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)  # type: ignore[misc]
        self.fields["file"].help_text = _(
            "CSV, TSV, text or xlsx, up to %(size)d MB and %(students)d students. "
            "Only names and an ID are kept."
        ) % {"size": MAX_BYTES // MEGABYTE, "students": MAX_STUDENTS}

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        names, file = self.cleaned_data["names"], self.cleaned_data["file"]
        if file and names.strip():
            raise forms.ValidationError(_("Give either names or a file, one list at a time."))
        if not file and not names.strip():
            raise forms.ValidationError(_("Type some names, or choose a file."))
        try:
            return {"table": read_file(file.read(MAX_BYTES + 1)) if file else read_text(names)}
        except RosterError as error:
            raise forms.ValidationError({"file" if file else "names": str(error)}) from error


@dataclass
class Preview:
    """What the teacher was shown. It travels in their page, so the server keeps nothing."""

    table: Table
    class_version: str

    def pack(self, classroom: Classroom) -> str:
        table = self.table
        rows = [(row.line, row.cells, row.left_out) for row in table.rows]
        parts = [table.headings, table.meanings, rows, table.notes, self.class_version]
        return signing.dumps(parts, salt=f"roster for {classroom.pk}", compress=True)

    @classmethod
    def unpack(cls, packed: str, classroom: Classroom) -> "Preview":
        headings, meanings, rows, notes, version = signing.loads(
            packed, salt=f"roster for {classroom.pk}"
        )
        rows = [Row(line, cells, why and LeftOut(why)) for line, cells, why in rows]
        return cls(Table(headings, list(map(Meaning, meanings)), rows, notes), version)


class ColumnsForm(forms.Form):
    """A choice of meaning for each of a table's columns."""

    def __init__(self, table: Table, data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")
        self.table = table
        rows = [row for row in table.rows if not row.left_out][:20]
        for n, heading in enumerate(table.headings):
            self.fields[f"column_{n}"] = forms.TypedChoiceField(
                label=heading or _("Column %(number)d") % {"number": n + 1},
                choices=MEANINGS,
                coerce=Meaning,
                initial=table.meanings[n],
                # Django trusts help text as HTML, so the template prints this itself.
                help_text=" · ".join([row[n][:30] for row in rows if row[n]][:3]),
            )

    def corrected_table(self) -> Table:
        if not self.is_valid() or not self.has_changed():
            return self.table
        return replace(self.table, meanings=[self.cleaned_data[name] for name in self.fields])
