from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from nodice_site import data_folder
from nodice_site.backups.restoring import Restored, restore
from nodice_site.problems import plainly


class Command(BaseCommand):
    help = "Fill an empty data folder, or the database at DATABASE_URL, from a backup."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that backup wrote")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the data here, keeping a copy of it"
        )
        parser.add_argument(
            "--exactly",
            action="store_true",
            help="also bring back the cards, passwords and rights that were withdrawn since",
        )

    def handle(self, *, file: Path, overwrite: bool, exactly: bool, **options: Any) -> None:
        data_folder.require_writable()
        with plainly("The backup was not restored"):
            outcome = restore(file, overwrite=overwrite, exactly=exactly)
        for line in self.describe(outcome):
            self.stdout.write(line)
        self.stdout.write(f"Restored {file}. You can start the server now.")

    def describe(self, outcome: Restored) -> Iterator[str]:
        if outcome.old_data:
            yield f"The data that was here is kept in {outcome.old_data}."
        if outcome.withdrawn:
            yield "These stay withdrawn, though they worked when the backup was made:"
            yield from (f"  {kind}: {count}" for kind, count in sorted(outcome.withdrawn.items()))
        if outcome.withdrawn["old class codes"]:
            yield "If a class's code is not the one on its cards, print them again."
        if outcome.children_back is None:
            yield (
                "There is no later data here to compare the backup with. If a card, a password or "
                "a teacher was withdrawn after it was made, or a child erased or merged, do that "
                "again."
            )
        elif outcome.children_back == 1:
            yield "1 erased or merged child is back. If need be, erase or merge them again."
        elif outcome.children_back:
            yield (
                f"{outcome.children_back} erased or merged children are back. "
                "If need be, erase or merge them again."
            )
