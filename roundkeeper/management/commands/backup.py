import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from roundkeeper.backups import files
from roundkeeper.backups.releases import kept_path
from roundkeeper.backups.running import using_data


class Command(BaseCommand):
    help = "Writes the database, the uploads and the secret key to one file. The server may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="Without it, a dated file in the data folder.")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        target = file or kept_path("roundkeeper", ".zip")
        if target.exists():
            raise CommandError(f"{target} exists already. Give the name of a new file.")
        try:
            with using_data():
                if not files.has_data():
                    raise CommandError(f"There is nothing to back up. Is {settings.DATA_DIR} the right data folder?")
                files.write(target)
        except OSError as error:
            raise CommandError(f"{target} cannot be written: {error.strerror}.") from None
        except (DatabaseError, sqlite3.DatabaseError) as error:
            raise CommandError(f"The database cannot be read: {error}") from None
        self.stdout.write(f"Keep this file private, and copy it to another machine:\n{target}")
