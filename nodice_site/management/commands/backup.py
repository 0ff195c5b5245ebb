from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from nodice_site import data_folder
from nodice_site.backups import archive, saving
from nodice_site.problems import CannotContinue, plainly
from nodice_site.schema import Schema


class Command(BaseCommand):
    help = "Save the database and the secret key in one file. People can go on playing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the backup to write, such as nodice.zip")

    def handle(self, *, file: Path, **options: Any) -> None:
        data_folder.require_writable()
        with plainly("No backup was made"):
            if not file.parent.is_dir():
                raise CannotContinue(f"There is no folder {file.parent} to put the backup in.")
            if file.exists() and not archive.label_of(file):
                raise CannotContinue(f"{file} exists and is not a backup, so choose another name.")
            if not Schema().applied:
                raise CannotContinue(
                    f"There is nothing to back up in {settings.DATABASES['default']['NAME']}, "
                    "so check NODICE_DATA_DIR and DATABASE_URL."
                )
            data_folder.require_matching_key()
            if file.exists():
                earlier = saving.back_up_in_place_of(file)
                self.stdout.write(f"The earlier {file.name} is kept in {earlier}.")
            else:
                saving.back_up(file)
        self.stdout.write(f"Backed up to {file}. It holds names and the key, so keep it private.")
        if settings.SECRET_KEY_FALLBACKS:
            self.stdout.write("NODICE_OLD_SECRET_KEYS is not in it, so keep those keys too.")
