from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from nodice_site import data_folder
from nodice_site.backups.restoring import restore
from nodice_site.problems import plainly


class Command(BaseCommand):
    help = "Fill an empty data folder, or the database at DATABASE_URL, from a backup."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that backup wrote")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the data here, keeping a copy of it"
        )

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        data_folder.require_writable()
        with plainly("The backup was not restored"), data_folder.in_use(alone=True):
            old_data = restore(file, overwrite=overwrite)
        if old_data:
            self.stdout.write(f"The data that was here is kept in {old_data}.")
        self.stdout.write(f"Restored {file}. You can start the server now.")
