"""The pages that take in a list: the teacher gives it, checks the preview, and saves."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.signing import BadSignature
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.access import SignedInRequest
from classroom.actions.imports import (
    Choices,
    ClassChanged,
    Imported,
)
from classroom.comparison import Comparison, Line, Replies, Reply
from classroom.forms.previews import Preview, ReadingForm, posted_choices
from classroom.forms.rosters import RosterForm
from classroom.roster_preview import ShownLine, ShownPart, shown_lines
from classroom.rosters import Entry, RosterError, Sheet
from classroom.rosters.workbooks import is_a_workbook
from plumbing.heavy import LIGHT_UP_TO_CHILDREN, step_aside
from plumbing.refusals import Refusal
from plumbing.telling import reason_for

LIGHT_UP_TO_BYTES = 16 * 1024


class ImportTarget(ABC):
    """Where a list is going: one class, or the whole school."""

    has_classes = False
    # A preview that was drawn for one purpose can't be sent for another.
    purpose: str
    # Where the form and the preview post to, and where saving or cancelling leads.
    address: str
    way_out: str
    form_template: str
    # It names the template that the preview extends, as `base`.
    context: dict[str, Any]

    @abstractmethod
    def compare(self, entries: list[Entry], replies: Replies) -> list[Comparison]: ...

    @abstractmethod
    def version(self) -> str: ...

    @abstractmethod
    def save(self, entries: list[Entry], choices: Choices, version: str) -> Imported: ...


def take_list(request: SignedInRequest, to: ImportTarget) -> HttpResponse:
    if "preview" in request.POST:
        return _answer_preview(request, to)
    if int(request.META.get("CONTENT_LENGTH") or 0) > LIGHT_UP_TO_BYTES or _has_a_workbook(request):
        step_aside(request)
    given = (request.POST, request.FILES) if request.method == "POST" else ()
    form = RosterForm(*given, has_classes=to.has_classes)
    if form.is_valid():
        return first_preview(request, to, **form.cleaned_data)
    return render(request, to.form_template, {**to.context, "roster_form": form})


def first_preview(
    request: SignedInRequest, to: ImportTarget, sheet: Sheet, file: bytes = b""
) -> HttpResponse:
    _step_aside_if_long(request, sheet)
    return _show(request, to, Preview(sheet, "", file))


def _has_a_workbook(request: SignedInRequest) -> bool:
    """Say whether a workbook was uploaded. Even a small one can be slow to read."""
    uploads = list(request.FILES.values())
    starts = [upload.read(4) for upload in uploads]  # type: ignore[union-attr]
    for upload in uploads:
        upload.seek(0)  # type: ignore[union-attr]
    return any(map(is_a_workbook, starts))


def _step_aside_if_long(request: SignedInRequest, sheet: Sheet) -> None:
    if len(sheet.rows) > LIGHT_UP_TO_CHILDREN:
        step_aside(request)


def _answer_preview(request: SignedInRequest, to: ImportTarget) -> HttpResponse:
    try:
        shown = Preview.unpack(request.POST["preview"], to.purpose)
    except BadSignature:
        messages.error(request, _("That preview can't be read any more. Give the list again."))
        return redirect(to.address)
    _step_aside_if_long(request, shown.sheet)
    changed = shown.with_changes(_entries(shown), request.POST)
    try:
        corrected = changed.read_as(request.POST)
    except RosterError as error:
        return _show(request, to, changed, str(error))
    # If the teacher changed how the list is read, show the result before anything is saved.
    if corrected.sheet != shown.sheet or "save" not in request.POST:
        return _show(request, to, corrected)
    if changed.names != shown.names and _who(to, changed) != _who(to, shown):
        problem = _("A name that you changed has changed who will be added. Check the ticks.")
        return _show(request, to, changed, problem)
    return _save(request, to, changed)


def _save(request: SignedInRequest, to: ImportTarget, preview: Preview) -> HttpResponse:
    choices = posted_choices(request.POST)
    try:
        entries = preview.entries()
        done = to.save(entries, choices, preview.class_version)
    except ClassChanged as change:
        if _is_unfinished(to, entries, choices):
            return _show(request, to, preview, reason_for(change))
        messages.info(request, _("Those students are in the class."))
    except RosterError as error:
        return _show(request, to, preview, str(error))
    except Refusal as refusal:
        return _show(request, to, preview, reason_for(refusal))
    else:
        messages.success(request, _in_words(done))
    return redirect(to.way_out)


def _is_unfinished(to: ImportTarget, entries: list[Entry], choices: Choices) -> bool:
    try:
        parts = to.compare(entries, choices.replies)
    except RosterError:
        return True
    return any(choices.change_anything(part) for part in parts)


def _entries(preview: Preview) -> list[Entry]:
    try:
        return preview.entries()
    except RosterError:
        return []


def _who(to: ImportTarget, preview: Preview) -> list[object]:
    """List whom each line is or may be, to tell whether a corrected name has changed that."""
    try:
        lines = _lines(to.compare(preview.entries(), {}))
    except RosterError:
        return []
    return [
        (line.can_be_added, [child.student for child in [line.known, *line.candidates] if child])
        for line in lines
    ]


def _lines(parts: list[Comparison]) -> list[Line]:
    return [line for part in parts for line in part.lines]


def _in_words(done: Imported) -> str:
    sentences = [
        (done.added, ngettext("%d student added.", "%d students added.", done.added)),
        (done.restored, ngettext("%d student restored.", "%d students restored.", done.restored)),
        (
            done.brought,
            ngettext(
                "%d student came from another class.",
                "%d students came from other classes.",
                done.brought,
            ),
        ),
        (done.removed, ngettext("%d student removed.", "%d students removed.", done.removed)),
        (done.updated, ngettext("%d student updated.", "%d students updated.", done.updated)),
    ]
    return " ".join(text % count for count, text in sentences if count) or _("Nobody was added.")


def _show(
    request: SignedInRequest, to: ImportTarget, preview: Preview, problem: str = ""
) -> HttpResponse:
    choices, version = posted_choices(request.POST), to.version()
    try:
        parts = to.compare(preview.entries(), choices.replies)
        if "yes_to_all" in request.POST:
            parts = to.compare(preview.entries(), _with_yes_to_all(parts, choices))
    except RosterError as error:
        parts = []
        has_names = preview.sheet.has_names
        problem = str(error) if has_names else _("Choose which column holds the names.")
    ticked = [line.entry.row for line in _lines(parts) if preview.is_ticked(line)]
    # A name was typed. The rest of the page stays as it is, since the next may be half typed.
    only_card_names = request.headers.get("HX-Trigger") == "card-names"
    coming = (choices.add or ()) if only_card_names else set(ticked)
    shown = [ShownPart(part, shown_lines(part, coming, choices.remove)) for part in parts]
    lines = [line for part in shown for line in part.lines]
    if only_card_names:
        return render(request, "classroom/_card_names.html", {"lines": lines})
    preview = replace(preview, class_version=version, shown_ticked=ticked)
    context = {
        **to.context,
        "to": to,
        "preview": preview.pack(to.purpose),
        "reading": ReadingForm(preview.sheet),
        "notes": preview.sheet.notes,
        "problem": problem,
        "parts": shown,
        "removing": choices.remove,
        "ids_have_changed": any(part.ids_have_changed for part in parts),
        **_counts(lines),
    }
    return render(request, "classroom/roster_preview.html", context)


def _with_yes_to_all(parts: list[Comparison], choices: Choices) -> Replies:
    likely = _likely_children(list(filter(choices.lacks_a_reply, _lines(parts))))
    return {**choices.replies, **likely}


def _likely_children(unanswered: list[Line]) -> Replies:
    """Say yes for each line that has one likely child, unless another line may be them too."""
    claims = Counter(child.student.pk for line in unanswered for child in line.candidates)
    return {
        line.entry.row: Reply(child.student.pk)
        for line in unanswered
        if (child := line.likely_child) and claims[child.student.pk] == 1
    }


def _counts(shown: list[ShownLine]) -> dict[str, int]:
    lines = [each.line for each in shown]
    unanswered = [each.line for each in shown if each.lacks_a_reply]
    return {
        "new": sum(line.is_new for line in lines),
        "known": sum(bool(line.known or line.same) and not line.entry.left_out for line in lines),
        "left_out": sum(line.entry.left_out is not None for line in lines),
        "to_check": sum(bool(line.to_check) for line in lines) + len(unanswered),
        "asked": sum(each.is_asked for each in shown),
        "unanswered": len(unanswered),
        "likely": len(_likely_children(unanswered)),
    }
