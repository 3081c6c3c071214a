"""Keeps a restore and a running server apart.

The lock is an empty SQLite file: its shared and exclusive locks work on every system, and end with their process.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager

from django.conf import settings
from django.core.management import CommandError


def using_data() -> AbstractContextManager[None]:
    return _hold("BEGIN", "A backup is being restored. Try again when that is done.")


def replacing_data() -> AbstractContextManager[None]:
    return _hold("BEGIN EXCLUSIVE", "Roundkeeper is running on this data. Stop the server and any worker first.")


@contextmanager
def _hold(begin: str, refusal: str) -> Iterator[None]:
    with closing(sqlite3.connect(settings.DATA_DIR / "running.lock", timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute(begin)
            lock.execute("SELECT 1 FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise CommandError(refusal) from None
        yield
