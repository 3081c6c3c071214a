"""A full disk. Reading goes on, and a change is refused with the cause."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.db import connection

from rules.errors import Refusal
from rules.text import msg

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite says "full" only for ENOSPC. A quota or a limit on a file's size is a write that failed.
SQLITE_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
POSTGRESQL_DISK_FULL = "53100"


class DiskFull(Refusal):
    status = 507
    code = "disk_full"

    def __init__(self) -> None:
        super().__init__(
            msg("Nothing was saved: the server’s disk is full, or cannot be written to. Ask its host to make room.")
        )


def is_full(error: BaseException | None) -> bool:
    """Whether a lack of room is behind this error. Django wraps the driver's, and a rollback can fail on top of it."""
    return error is not None and (
        getattr(error, "errno", None) in NO_ROOM
        or getattr(error, "sqlite_errorcode", None) in SQLITE_NO_ROOM
        or getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL
        or is_full(error.__cause__ or error.__context__)
    )


@contextmanager
def if_there_is_room() -> Iterator[None]:
    """For a write that can be done without."""
    try:
        yield
    except Exception as error:
        if not is_full(error):
            raise


@contextmanager
def kept_readable() -> Iterator[None]:
    """SQLite deletes its log and the log's index when the last connection closes, and needs room to make them again.

    So one stays open. It is not Django's, which Celery closes as it starts.
    """
    if connection.vendor != "sqlite":
        yield
        return
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as keeper:
        keeper.execute("SELECT 1 FROM sqlite_master").fetchall()
        yield
