import sys
from argparse import ArgumentParser
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from classroom.actions.imports import import_students
from classroom.codes import read_code
from classroom.comparison import Comparison
from classroom.matching import compare
from classroom.models import Classroom
from classroom.roster_preview import where_is
from classroom.rosters import Entry, Order, RosterError, read_entries, read_file
from classroom.rosters.encodings import ENCODINGS
from classroom.rosters.limits import MAX_BYTES
from plumbing.refusals import Refusal


class Command(BaseCommand):
    help = "Read a class list (xlsx, xls, ods, CSV or text), and print its students or import them."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the class list, or - for standard input")
        parser.add_argument(
            "--preview", action="store_true", help="print one student a line, and save nothing"
        )
        parser.add_argument(
            "--class", dest="code", metavar="CODE", help="add the students to the class with CODE"
        )
        parser.add_argument(
            "--order", choices=[order.value for order in Order], help="how the list writes names"
        )
        parser.add_argument(
            "--encoding", choices=list(ENCODINGS), default="", help="of a file that is not UTF-8"
        )

    def handle(self, file: str, preview: bool, code: str | None, **options: Any) -> None:
        if not preview and code is None:
            raise CommandError("Give --preview to see the students, or --class CODE to add them.")
        try:
            sheet = read_file(_read(file), options["encoding"])
            if options["order"]:
                sheet.order = Order(options["order"])
                if sheet.order not in sheet.orders:
                    raise CommandError("These names are in two columns: family_first swaps them.")
            for note in sheet.notes:
                self.stderr.write(note)
            entries = read_entries(sheet)
            if preview:
                self._explain_reading(entries)
                self._print(entries)
            else:
                self._import(entries, code or "")
        except (RosterError, Refusal) as refusal:
            raise CommandError(refusal) from refusal

    def _explain_reading(self, entries: list[Entry]) -> None:
        for entry in entries:
            if entry.left_out:
                self.stderr.write(f"Left out line {entry.line}: {entry.left_out.label}")
            elif entry.doubt:
                self.stderr.write(f"Check line {entry.line} ({entry.name}): {entry.doubt.label}")

    def _print(self, entries: list[Entry]) -> None:
        # Windows would write to a pipe in a code page that lacks most scripts.
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        for entry in entries:
            if not entry.left_out:
                self.stdout.write(entry.name)

    def _import(self, entries: list[Entry], code: str) -> None:
        try:
            classroom = Classroom.objects.get(code=read_code(code))
        except Classroom.DoesNotExist:
            raise CommandError(f"No class has the code {code}.") from None
        except DatabaseError as error:
            raise CommandError(
                f"The database can't be read ({error}). Has the site been started with this data?"
            ) from error
        found = compare(classroom, entries)
        added = import_students(classroom, entries).added
        self._explain_reading([line.entry for line in found.lines])
        self._explain_matching(found)
        listed = [line for line in found.lines if not line.entry.left_out]
        summary = (
            f"{classroom}: {added} added, {sum(bool(line.known) for line in listed)} already known"
        )
        doubtful = sum(line.needs_a_reply for line in listed)
        self.stdout.write(f"{summary}, {doubtful} in doubt." if doubtful else f"{summary}.")

    def _explain_matching(self, found: Comparison) -> None:
        if found.ids_have_changed:
            self.stderr.write("Children have other IDs than before, so names were compared.")
        for line in found.lines:
            where = f"line {line.entry.line} ({line.entry.name})"
            if line.needs_a_reply and not line.entry.left_out:
                children = ", or ".join(
                    f"{child.student.get_full_name()}, who {where_is(child)}"
                    for child in line.candidates
                )
                self.stderr.write(
                    f"Not added: {where} may be {children}. "
                    "Give the list on the class's Students page to say who it is."
                )
            elif line.known and line.to_check:
                self.stderr.write(f"Check {where}: {line.to_check}. Not added.")
        for leaver in found.unlisted if found.is_whole_class else []:
            self.stderr.write(
                f"No longer listed, and not removed: {leaver.student.get_full_name()}"
            )


def _read(file: str) -> bytes:
    """Read at most one byte past the limit, which is enough to refuse a file of any size."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with Path(file).open("rb") as source:
            return source.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{file} can't be opened: {error.strerror}.") from error
