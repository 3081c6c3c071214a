"""The secret key, made once and kept in the data folder."""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path


def secret_key(folder: Path) -> str:
    """Processes that start together agree on one key: the file appears whole, and only once."""
    path = folder / "secret-key"
    if not path.exists():
        # An empty SQLite file is a lock that works wherever the database does, even on a USB stick or a shared folder.
        with closing(sqlite3.connect(path.with_suffix(".lock"), timeout=30)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            if not path.exists():
                draft = path.with_suffix(".draft")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(50))
                draft.replace(path)
    return path.read_text().strip()
