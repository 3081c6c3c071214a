"""The backup file: a zip of a manifest, the database, the secret key and the uploads.

Every later release must read it. So a change of layout takes a new format number, and keeps the reader of the old.
"""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.utils import timezone
from pydantic import BaseModel, ValidationError

from roundkeeper.backups.databases import SQLite, database
from roundkeeper.backups.releases import applied_migrations, kept_path, refuse_newer

FORMAT = 1
MOST_MANIFEST_BYTES = 2**20
MANIFEST, DATABASE, KEY, UPLOADS = "roundkeeper-backup.json", "database", "secret-key", "uploads"


class Label(BaseModel):
    """What every format's manifest has."""

    kind: Literal["roundkeeper-backup"]
    format: int


class Manifest(Label):
    made: datetime
    engine: str
    migrations: list[tuple[str, str]]


def write(target: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    manifest = Manifest(
        kind="roundkeeper-backup",
        format=FORMAT,
        made=timezone.now(),
        engine=connection.vendor,
        migrations=applied_migrations(),
    )
    with TemporaryDirectory(dir=target.parent, prefix=".unfinished-") as folder:
        draft, snapshot = Path(folder, "backup"), Path(folder, DATABASE)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as backup:
                backup.writestr(MANIFEST, manifest.model_dump_json(indent=2))
                backup.write(settings.DATA_DIR / KEY, KEY)
                # Uploads never change, but come and go. Looking on both sides of the snapshot finds those it names.
                _add_uploads(backup)
                database().dump(snapshot)
                _add_uploads(backup)
                backup.write(snapshot, DATABASE)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


def _add_uploads(backup: ZipFile) -> None:
    added = set(backup.namelist())
    for path in Path(settings.MEDIA_ROOT).rglob("*"):
        name = f"{UPLOADS}/{path.relative_to(settings.MEDIA_ROOT).as_posix()}"
        if name not in added and path.is_file():
            with suppress(FileNotFoundError):
                backup.write(path, name)


@contextmanager
def unpacked(source: Path) -> Iterator[tuple[Manifest, Path]]:
    """A backup that has been read and checked to its last byte, in a temporary folder."""
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restoring-") as name:
        folder = Path(name)
        try:
            with ZipFile(source) as backup:
                manifest = _read_manifest(backup, source)
                _require_room(backup, source)
                backup.extractall(folder)
            database().check(folder / DATABASE)
        except (BadZipFile, EOFError, zlib.error, sqlite3.DatabaseError, RuntimeError) as error:
            with source.open("rb") as file:
                is_ours = MANIFEST.encode() in file.read(100)
            cause = f"is cut short or damaged ({error})" if is_ours else "is not a backup of a Roundkeeper server"
            raise CommandError(f"{source} {cause}. Nothing was changed.") from None
        yield manifest, folder


def _read_manifest(backup: ZipFile, source: Path) -> Manifest:
    try:
        with backup.open(MANIFEST) as member:
            text = member.read(MOST_MANIFEST_BYTES)
        if (number := Label.model_validate_json(text).format) > FORMAT:
            raise CommandError(f"{source} has format {number}, from a newer release. Upgrade Roundkeeper to use it.")
        manifest = Manifest.model_validate_json(text)
    except (KeyError, ValidationError):
        raise CommandError(f"{source} is not a backup of a Roundkeeper server. Nothing was changed.") from None
    refuse_newer(manifest.migrations, what=str(source))
    if manifest.engine != connection.vendor:
        raise CommandError(
            f"{source} was made on {manifest.engine}, and this server uses {connection.vendor}. "
            "Restore it on the same kind of database. Campaign archives move from one kind to the other."
        )
    for part in (DATABASE, KEY):
        if part not in backup.namelist() or not backup.getinfo(part).file_size:
            raise CommandError(f"{source} is damaged: its {part} is missing. Nothing was changed.")
    return manifest


def _require_room(backup: ZipFile, source: Path) -> None:
    needed, free = sum(member.file_size for member in backup.infolist()), shutil.disk_usage(settings.DATA_DIR).free
    if needed > free:
        raise CommandError(
            f"{source} unpacks to {needed // 2**20} MB, and {settings.DATA_DIR} has {free // 2**20} MB free. "
            "Nothing was changed."
        )


def has_data() -> bool:
    try:
        return bool(connection.introspection.table_names())
    except (DatabaseError, sqlite3.DatabaseError):
        if connection.vendor != "sqlite":
            raise
        return True


def keep_present() -> Path:
    """Back up what is about to be replaced. An SQLite file too damaged for that is moved aside as it is."""
    kept = kept_path("before-restore", ".zip")
    try:
        write(kept)
    except (DatabaseError, sqlite3.DatabaseError):
        if connection.vendor != "sqlite":
            raise
        connection.close()
        kept = kept_path("damaged")
        kept.mkdir()
        shutil.copy(settings.DATA_DIR / KEY, kept)
        file = SQLite().path
        for path in [*file.parent.glob(f"{file.name}*"), *settings.DATA_DIR.glob(UPLOADS)]:
            shutil.move(path, kept)
    return kept


def put_in_place(folder: Path) -> None:
    """Replace the server's data with what `unpacked` gave, and bring it up to this release."""
    connection.close()
    database().load(folder / DATABASE)
    (folder / KEY).chmod(0o600)
    (folder / KEY).replace(settings.DATA_DIR / KEY)
    with suppress(FileNotFoundError):
        shutil.rmtree(settings.MEDIA_ROOT)
    (folder / UPLOADS).mkdir(exist_ok=True)
    shutil.move(folder / UPLOADS, settings.MEDIA_ROOT)
    call_command("migrate", interactive=False, verbosity=0)
