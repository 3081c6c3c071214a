"""A backup has no limit of its own but the disk, and is never held in memory."""

import shutil
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError, call_command

from roundkeeper.backups import files
from tests.capped import capped
from tests.web.test_backups import backup  # noqa: F401

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def swollen(backup, club):  # noqa: F811
    """Makes a backup in which one file has 120 MB."""

    def swollen(name):
        call_command("backup", backup)
        copy = backup.with_name("swollen.zip")
        with ZipFile(backup) as old, ZipFile(copy, "w", ZIP_DEFLATED, compresslevel=1) as new:
            for member in dict.fromkeys([*old.namelist(), name]):
                with new.open(member, "w") as file:
                    file.writelines([b" " * 2**20] * 120 if member == name else [old.read(member)])
        return copy

    return swollen


def test_a_huge_manifest_is_refused(swollen):
    file = swollen(files.MANIFEST)
    with capped(100), pytest.raises(CommandError, match="is not a backup"):
        call_command("restore", file, "--yes")


def test_what_the_disk_has_no_room_for_is_refused_before_it_is_unpacked(swollen, monkeypatch):
    file, disk = swollen("uploads/map"), shutil.disk_usage(".")
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: disk._replace(free=50 * 2**20))
    with capped(100), pytest.raises(CommandError, match=r"unpacks to 12\d MB, and .* has 50 MB free"):
        call_command("restore", file, "--yes")


def test_a_file_larger_than_memory_is_restored_and_backed_up(swollen, settings):
    file = swollen("uploads/map")
    with capped(100):
        call_command("restore", file, "--yes")
        call_command("backup", file.with_name("again.zip"))
    with ZipFile(file.with_name("again.zip")) as again:
        assert again.getinfo("uploads/map").file_size == 120 * 2**20
    shutil.rmtree(settings.MEDIA_ROOT)
