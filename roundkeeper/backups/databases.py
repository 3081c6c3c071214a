"""Copying the database out and in, with each engine's own means of taking a consistent snapshot."""

import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from typing import Protocol

from django.core.management import CommandError
from django.db import connection


class Database(Protocol):
    def dump(self, file: Path) -> None: ...

    def check(self, file: Path) -> None:
        """Read all of a dump, and change nothing."""

    def load(self, file: Path) -> None:
        """Replace everything with a dump, in one transaction."""


class SQLite:
    @property
    def path(self) -> Path:
        return Path(connection.settings_dict["NAME"])

    def dump(self, file: Path) -> None:
        self._copy(self.path, file)
        self.check(file)

    def check(self, file: Path) -> None:
        with closing(sqlite3.connect(file)) as copy:
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)

    def load(self, file: Path) -> None:
        self._copy(file, self.path)

    @staticmethod
    def _copy(source: Path, target: Path) -> None:
        with closing(sqlite3.connect(source, timeout=30)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)


class PostgreSQL:
    def dump(self, file: Path) -> None:
        self._connect("pg_dump", "--format=custom", f"--file={file}")

    def check(self, file: Path) -> None:
        self._script(file)
        self._connect("psql", "--no-psqlrc", "--command=SELECT 1")

    def load(self, file: Path) -> None:
        # `pg_restore --clean` would stumble on the tables that were added since the dump was made.
        tables = map(connection.ops.quote_name, connection.introspection.table_names())
        drops = [f"--command=DROP TABLE {table} CASCADE" for table in tables]
        options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        self._connect("psql", *options, *drops, f"--file={self._script(file)}")

    def _script(self, file: Path) -> Path:
        draft, script = file.with_suffix(".draft"), file.with_suffix(".sql")
        _run(["pg_restore", "--no-owner", "--no-privileges", f"--file={draft}", str(file)], {})
        with connection.cursor() as cursor:
            cursor.execute("SELECT lower(name) FROM pg_settings")
            known = {name.encode() for (name,) in cursor}
        # pg_restore begins with the settings of its own release, and an older server stops at one that it lacks.
        with draft.open("rb") as lines, script.open("wb") as kept:
            for line in lines:
                if not (setting := re.match(rb"SET (\w+) = ", line)) or setting[1] in known:
                    kept.write(line)
                if line.startswith(b"COPY "):
                    break
            shutil.copyfileobj(lines, kept)
        draft.unlink()
        return script

    def _connect(self, program: str, *options: str) -> None:
        command, env = connection.client.settings_to_cmd_args_env(connection.settings_dict, ["--no-password", *options])
        _run([program, *command[1:]], env or {})


def _run(command: list[str], env: dict[str, str]) -> None:
    try:
        subprocess.run(command, env=os.environ | env, capture_output=True, text=True, check=True)  # noqa: S603
    except FileNotFoundError:
        raise CommandError(
            f"{command[0]} is missing. Install PostgreSQL's client programs (postgresql-client on Debian), "
            "in a version no older than the database server's."
        ) from None
    except subprocess.CalledProcessError as error:
        raise CommandError(f"{command[0]} failed: {error.stderr.strip()}") from None


def database() -> Database:
    return SQLite() if connection.vendor == "sqlite" else PostgreSQL()
