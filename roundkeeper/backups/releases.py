"""Data moves forward only: a release migrates what older ones wrote, and refuses what newer ones did."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from roundkeeper.backups.databases import SQLite

COPIES_KEPT = 3


def kept_path(name: str, suffix: str = "") -> Path:
    """A new, dated path in the data folder's `backups`."""
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{name}-{timezone.now():%Y-%m-%d-%H%M%S-%f}{suffix}"


def applied_migrations() -> list[tuple[str, str]]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def refuse_newer(migrations: Iterable[tuple[str, str]], *, what: str) -> None:
    shipped = MigrationLoader(None).disk_migrations
    known = {*shipped, *(replaced for migration in shipped.values() for replaced in migration.replaces)}
    if unknown := sorted(set(migrations) - known):
        raise CommandError(
            f"{what} comes from a newer release of Roundkeeper: this one does not know its migration "
            f"{'.'.join(unknown[0])}. Upgrade Roundkeeper to use it. Nothing was changed."
        )


def upgrade() -> Path | None:
    """Migrate. If that changes an SQLite file with data in it, first keep a copy, and say where."""
    applied = applied_migrations()
    refuse_newer(applied, what="The database")
    executor = MigrationExecutor(connection)
    is_behind = applied and executor.migration_plan(executor.loader.graph.leaf_nodes())
    copy = _keep_copy() if is_behind and connection.vendor == "sqlite" else None
    call_command("migrate", interactive=False, verbosity=0)
    # Only now, or restarting after an upgrade that failed halfway would push out the copy from before it.
    for old in sorted(settings.DATA_DIR.glob("backups/before-upgrade-*.sqlite3"))[:-COPIES_KEPT]:
        old.unlink()
    return copy


def _keep_copy() -> Path:
    copy = kept_path("before-upgrade", ".sqlite3")
    with TemporaryDirectory(dir=copy.parent) as folder:
        draft = Path(folder, "database")
        draft.touch(mode=0o600)
        SQLite().dump(draft)
        return draft.replace(copy)
