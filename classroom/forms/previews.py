"""A list as the teacher was shown it, and the corrections that they send back."""

from base64 import b64decode, b64encode
from collections import Counter
from dataclasses import astuple, dataclass, field, replace

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from classroom.actions.imports import Choices
from classroom.comparison import Line, Reply
from classroom.rosters import (
    Doubt,
    Entry,
    LeftOut,
    Meaning,
    Order,
    Row,
    Sheet,
    read_entries,
    read_file,
)
from classroom.rosters.encodings import ENCODINGS
from classroom.rosters.entries import read_row
from classroom.rosters.limits import MAX_NAME_LENGTH
from classroom.rosters.text import tidy
from plumbing.ids import read_id

MEANINGS = [
    (Meaning.IGNORE, _("Don't use")),
    (Meaning.GIVEN, _("Given name")),
    (Meaning.FAMILY, _("Family name")),
    (Meaning.WHOLE, _("Whole name")),
    (Meaning.FAMILY_FIRST, _("Whole name, family first")),
    (Meaning.PREFERRED, _("Preferred name")),
    (Meaning.ID, _("Student ID")),
]
CLASS = (Meaning.CLASS, _("Class"))
ORDERS = {
    Order.AS_WRITTEN: _("As written: call them “%(given)s”"),
    Order.ONE_GIVEN: _("One given name, first: “%(given)s”"),
    Order.ONE_FAMILY: _("One family name, last: “%(given)s”"),
    Order.FAMILY_FIRST: _("One family name, first: “%(given)s”"),
    Order.TWO_FAMILY_FIRST: _("Two family names, first: “%(given)s”"),
    Order.ALL_GIVEN: _("No family names: “%(given)s”"),
}
SWAPPED = _("The other way round: “%(given)s”")


@dataclass(frozen=True)
class Preview:
    """A class list and the teacher's changes to it.

    Rows count from 0. It is sent in the teacher's page and posted back, so the server stores
    nothing.
    """

    sheet: Sheet
    class_version: str
    # The uploaded file. It is kept only if its encoding was a guess, so that it can be read again.
    file: bytes = b""
    # The teacher's own changes, which outlast any change in how the list is read.
    ticks: dict[int, bool] = field(default_factory=dict)
    names: dict[int, tuple[str, str]] = field(default_factory=dict)
    # The rows that were drawn ticked. Comparing the form with these shows what was changed.
    shown_ticked: list[int] = field(default_factory=list)

    def pack(self, purpose: str) -> str:
        """Sign it as text, which can be unpacked only for the same `purpose`, such as one class."""
        changes = [list(self.ticks.items()), list(self.names.items()), self.shown_ticked]
        parts = [astuple(self.sheet), self.class_version, b64encode(self.file).decode(), *changes]
        return signing.dumps(parts, salt=f"preview for {purpose}", compress=True)

    @classmethod
    def unpack(cls, packed: str, purpose: str) -> "Preview":
        parts = signing.loads(packed, salt=f"preview for {purpose}")
        (headings, meanings, rows, notes, order, *how), version, file, *changes = parts
        rows = [
            Row(line, cells, why and LeftOut(why), doubt and Doubt(doubt), *source)
            for line, cells, why, doubt, *source in rows
        ]
        sheet = Sheet(headings, list(map(Meaning, meanings)), rows, notes, Order(order), *how)
        ticks, names, shown_ticked = changes
        names = {row: tuple(name) for row, name in names}
        return cls(sheet, version, b64decode(file), dict(ticks), names, shown_ticked)

    def entries(self) -> list[Entry]:
        """List the entries with the teacher's corrections. Raises `RosterError`."""
        return [
            _renamed(entry, *self.names[entry.row]) if entry.row in self.names else entry
            for entry in read_entries(self.sheet, even_if_all_left_out=True)
        ]

    def is_ticked(self, line: Line) -> bool:
        return line.can_be_added and self.ticks.get(line.entry.row, line.is_unrecognised)

    def with_changes(self, shown: list[Entry], posted: QueryDict) -> "Preview":
        """Add the ticks and names that the teacher has changed since these entries were drawn."""
        ticks, names = dict(self.ticks), dict(self.names)
        for row in _numbers(posted, "add").symmetric_difference(self.shown_ticked):
            ticks[row] = row not in self.shown_ticked
        for entry in shown:
            given = tidy(posted.get(f"given_{entry.row}", entry.given))
            family = tidy(posted.get(f"family_{entry.row}", entry.family))
            if (given or family) and (given, family) != (entry.given, entry.family):
                names[entry.row] = (given, family) if given else (family, "")
        return replace(self, ticks=ticks, names=names)

    def read_as(self, posted: QueryDict) -> "Preview":
        """Apply the chosen columns, order and encoding. Raises `RosterError`."""
        form = ReadingForm(self.sheet, posted)
        if not form.is_valid():
            return self
        sheet, chosen = self.sheet, form.cleaned_data
        meanings = [chosen[f"column_{n}"] for n in range(len(sheet.headings))]
        order = chosen["order"] or sheet.order
        if meanings != sheet.meanings and order == sheet.order:
            order = Order.AS_WRITTEN
        sheet = replace(sheet, meanings=meanings, order=order)
        if self.file and chosen.get("encoding") not in ("", None, sheet.encoding):
            return replace(self, sheet=sheet)._in_encoding(chosen["encoding"])
        return replace(self, sheet=sheet)

    def _in_encoding(self, encoding: str) -> "Preview":
        old, new = self.sheet, read_file(self.file, encoding, self.sheet.has_classes)
        now_at = {place: row for row, place in enumerate(_places(new))}
        moved = {row: now_at[place] for row, place in enumerate(_places(old)) if place in now_at}
        # Headings that can be read now are a better guide than choices made without them.
        if old.has_names and new.headings == old.headings:
            new.meanings, new.order = old.meanings, old.order
        return replace(
            self,
            sheet=new,
            ticks={moved[row]: tick for row, tick in self.ticks.items() if row in moved},
            names={moved[row]: name for row, name in self.names.items() if row in moved},
        )


def posted_choices(posted: QueryDict) -> Choices:
    ticked = _numbers(posted, "add")
    replies = {row: reply for row in ticked if (reply := Reply.read(posted.get(f"same_{row}", "")))}
    # A field named "remove" would hide the form's own remove(), which htmx calls.
    return Choices(ticked, replies, remove=_numbers(posted, "leaver"))


def _numbers(posted: QueryDict, name: str) -> set[int]:
    return {number for number in map(read_id, posted.getlist(name)) if number is not None}


def _places(sheet: Sheet) -> list[tuple[int, int]]:
    """Return each row's line, and its place on that line. A line may name several children."""
    seen: Counter[int] = Counter()
    places = []
    for row in sheet.rows:
        places.append((row.line, seen[row.line]))
        seen[row.line] += 1
    return places


def _renamed(entry: Entry, given: str, family: str) -> Entry:
    left_out = None if entry.left_out == LeftOut.TOO_LONG else entry.left_out
    return replace(
        entry,
        given=given,
        family=family,
        left_out=LeftOut.TOO_LONG if max(len(given), len(family)) > MAX_NAME_LENGTH else left_out,
        doubt=None,
        listed_as=(entry.listed_as or entry.name)[: 2 * MAX_NAME_LENGTH + 1],
    )


class ReadingForm(forms.Form):
    """How to read a sheet: what each column means, the order of names, and the encoding."""

    order = forms.TypedChoiceField(label=_("Order of names"), coerce=Order, required=False)
    encoding = forms.ChoiceField(
        label=_("Encoding"), choices=list(ENCODINGS.items()), required=False
    )

    def __init__(self, sheet: Sheet, data: QueryDict | None = None) -> None:
        initial = {"order": sheet.order, "encoding": sheet.encoding}
        super().__init__(data, initial=initial, label_suffix="")
        if not sheet.encoding:
            del self.fields["encoding"]
        rows = [row for row in sheet.rows if not row.left_out][:20]
        self.fields["order"].choices = _orders(sheet, rows or sheet.rows[:1])  # type: ignore[attr-defined]
        for n, heading in enumerate(sheet.headings):
            self.fields[f"column_{n}"] = forms.TypedChoiceField(
                label=heading or _("Column %(number)d") % {"number": n + 1},
                choices=[*MEANINGS, CLASS] if sheet.has_classes else MEANINGS,
                coerce=Meaning,
                initial=sheet.meanings[n],
                # Django trusts help text as HTML, so the template prints this itself.
                help_text=" · ".join([row[n][:30] for row in rows if row[n]][:3]),
            )

    def columns(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("column_")]


def _orders(sheet: Sheet, rows: list[Row]) -> list[tuple[Order, str]]:
    """List the menu's orders, each with the given name that it would find in one example."""

    def given_names(row: Row) -> dict[Order, str]:
        return {order: read_row(row, sheet.meanings, order).given[:30] for order in sheet.orders}

    example = max(map(given_names, rows), key=lambda names: len(set(names.values())))
    labels = ORDERS if len(example) > 2 else ORDERS | {Order.FAMILY_FIRST: SWAPPED}
    return [(order, labels[order] % {"given": given}) for order, given in example.items()]
