import sqlite3
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from roundkeeper.backups import files
from roundkeeper.backups.running import replacing_data


class Command(BaseCommand):
    help = "Replaces all of this server's data with a backup's, and keeps a copy. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="A file that `roundkeeper backup` wrote.")
        parser.add_argument("--yes", action="store_true", help="Replace the present data without asking.")

    def handle(self, *args: Any, file: Path, yes: bool, **options: Any) -> None:
        try:
            with replacing_data(), files.unpacked(file) as (manifest, folder):
                made = f"{manifest.made:%Y-%m-%d %H:%M} UTC"
                if files.has_data():
                    if not yes and not agrees(f"Replace every account and campaign here with those of {made}?"):
                        raise CommandError("Nothing was changed. To replace the data, answer yes or add --yes.")
                    self.stdout.write(f"The data being replaced is kept in {files.keep_present()}")
                files.put_in_place(folder)
        except (OSError, DatabaseError, sqlite3.DatabaseError) as error:
            raise CommandError(f"{file} could not be restored: {error}") from None
        self.stdout.write(self.style.SUCCESS(f"Restored the backup of {made}. You can start the server."))


def agrees(question: str) -> bool:
    try:
        return input(f"{question} Type yes to go on: ").strip().lower() == "yes"
    except (EOFError, KeyboardInterrupt):
        return False
