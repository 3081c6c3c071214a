"""Backing up, restoring and upgrading, on whichever database the tests use."""

import json
import os
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import User
from campaigns import pictures
from roundkeeper.backups import files, releases

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backup(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    (tmp_path / "secret-key").write_text("the first key")
    return tmp_path / "table.zip"


def test_an_older_backup_is_restored_and_migrated_and_what_it_replaces_is_kept(backup, club, kesh, monkeypatch):
    picture, key = Path(pictures.keep(club.campaign, b"pixels").file.path), backup.with_name("secret-key")
    call_command("migrate", "sessions", "zero", verbosity=0)
    call_command("backup", backup)
    call_command("migrate", verbosity=0)
    assert os.name == "nt" or backup.stat().st_mode & 0o777 == 0o600
    club.campaign.delete()
    key.write_text("another key")

    monkeypatch.setattr("builtins.input", lambda _question: "no")
    with pytest.raises(CommandError, match="Nothing was changed"):
        call_command("restore", backup)
    assert not picture.exists()

    call_command("restore", backup, "--yes")
    assert club.read(kesh)["name"] == "Kesh"
    assert (picture.read_bytes(), key.read_text()) == (b"pixels", "the first key")
    assert "django_session" in connection.introspection.table_names()

    call_command("restore", *backup.parent.glob("backups/before-restore-*"), "--yes")
    club.gm.get(club.path, status=404)


def test_a_cut_foreign_or_newer_file_is_refused_with_the_cause(backup):
    call_command("backup", backup)
    User.objects.create_user("latecomer")
    whole = backup.read_bytes()
    with ZipFile(backup) as file:
        manifest = json.loads(file.read(files.MANIFEST))

    for content, cause in [(whole[:-200], "cut short"), (b"name,level", "not a backup")]:
        backup.write_bytes(content)
        with pytest.raises(CommandError, match=cause):
            call_command("restore", backup, "--yes")
    for change, cause in [
        ({"format": 2}, "format 2, from a newer release"),
        ({"migrations": [["combat", "9999_later"]]}, "newer release.*combat.9999_later"),
        ({"engine": "oracle"}, "made on oracle"),
        ({}, "its database is missing"),
    ]:
        with ZipFile(backup, "w") as file:
            file.writestr(files.MANIFEST, json.dumps(manifest | change))
        with pytest.raises(CommandError, match=cause):
            call_command("restore", backup, "--yes")
    assert User.objects.get().username == "latecomer"


def test_data_from_a_newer_release_is_not_served(backup):
    MigrationRecorder(connection).record_applied("combat", "9999_later")
    try:
        with pytest.raises(CommandError, match="The database comes from a newer release"):
            releases.upgrade()
    finally:
        MigrationRecorder(connection).record_unapplied("combat", "9999_later")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only an SQLite file is copied.")
def test_an_upgrade_keeps_the_last_few_copies(backup):
    assert releases.upgrade() is None
    older = [releases.kept_path(f"before-upgrade-200{year}", ".sqlite3") for year in range(3)]
    for file in older:
        file.touch()
    call_command("migrate", "sessions", "zero", verbosity=0)
    copy = releases.upgrade()
    assert sorted(copy.parent.iterdir()) == [*older[1:], copy]
    assert b"campaigns_seat" in copy.read_bytes()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="Only PostgreSQL is restored by a script.")
def test_client_programs_that_are_newer_than_the_server_restore_to_it(backup, tmp_path, monkeypatch):
    newer = tmp_path / "pg_restore"
    newer.write_text(f"""#!/bin/sh
        {shutil.which("pg_restore")} "$@" || exit
        for word; do case $word in --file=*) script=${{word#--file=}};; esac; done
        sed -i '/^SET lock_timeout/a SET setting_of_a_later_release = 0;' "$script"
    """)
    newer.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    User.objects.create_user("mara", name="Inès\r\nSET x = 0;")
    call_command("backup", backup)
    User.objects.all().delete()

    call_command("restore", backup, "--yes")

    assert User.objects.get().name == "Inès\r\nSET x = 0;"
