"""What is past a limit is refused in little memory, and a download says so first."""

import json
import re
from html import unescape
from io import BytesIO
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from PIL import Image

from campaigns.models import Campaign
from characters.models import Character
from roundkeeper.archive import layout, reading
from tests.capped import capped
from tests.web.test_archive import archive_of, restore, tampered
from tests.web.test_portraits import drawn, upload

MEGABYTE = 2**20


def with_member(content, name, chunks):
    packed = BytesIO()
    with ZipFile(BytesIO(content)) as old, ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as new:
        for member in old.namelist():
            with new.open(member, "w") as file:
                file.writelines(chunks if member == name else [old.read(member)])
    return packed.getvalue()


def blank_picture(side):
    file = BytesIO()
    Image.new("1", (side, side)).save(file, "PNG")
    return file.getvalue()


def manifest(**rows):
    return [json.dumps({"archive": "roundkeeper", "format": 1, "rows": {"campaign": 1, "library": 1} | rows}).encode()]


@pytest.fixture
def content(club, player, kesh, duel):
    upload(player, kesh, drawn())
    return archive_of(club)


@pytest.mark.parametrize(
    ("name", "chunks", "status", "cause"),
    [
        ("log.jsonl", lambda: [b" " * MEGABYTE] * (layout.MOST_UNPACKED_MEGABYTES + 1), 413, "unpacks to at most"),
        ("log.jsonl", lambda: [b" " * MEGABYTE] * 300, 400, "A row is at most 8 MB"),
        ("log.jsonl", lambda: [b'{"story":{"lines":[', b"{}," * 2_500_000, b"{}]}}"], 400, "A row holds at most"),
        ("log.jsonl", lambda: [b"[" * 100_000], 400, "log.jsonl, line 1"),
        ("library.jsonl", lambda: [b'{"entries":{"skills":[', b"{}," * 500_000, b"{}]}}"], 400, "library.jsonl"),
        ("manifest.json", lambda: [b"[", b"{}," * 2_500_000, b"{}]"], 400, "manifest.json"),
        ("manifest.json", lambda: manifest(log=layout.MOST_ROWS), 413, "holds at most"),
        ("manifest.json", lambda: manifest(pictures=layout.MOST_PICTURES + 1), 413, "holds at most"),
        ("pictures/1.webp", lambda: [b" " * MEGABYTE] * 300, 413, "A picture in an archive is at most 5 MB"),
        ("pictures/1.webp", lambda: [blank_picture(7000)], 400, "million pixels"),
    ],
)
def test_a_small_archive_that_expands_is_refused(content, stranger, name, chunks, status, cause):
    hostile = with_member(content, name, chunks())
    with capped():
        assert cause in restore(stranger, hostile, status)["detail"]
    assert Campaign.with_deleted.count() == 1


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("log.jsonl", lambda many: {"story": {"lines": many}}),
        ("fights.jsonl", lambda many: {"flow": {"blows": many}}),
        ("characters.jsonl", lambda many: {"sheet": {"weapons": many}}),
        ("library.jsonl", lambda many: {"entries": {"foes": [{"sheet": {"weapons": many[:400]}}] * 500}}),
    ],
)
def test_a_row_that_is_wrong_in_every_value_is_refused(content, stranger, name, changes):
    hostile = tampered(content, name, changes([{}] * (reading.MOST_VALUES // 2 - 100)))
    with capped():
        assert name in restore(stranger, hostile, 400)["detail"]


@pytest.mark.parametrize("value", [float("nan"), 10**13, "\ud800", {"a\0": 1}, json.loads("[" * 41 + "]" * 41)])
def test_what_a_database_could_not_hold_is_refused(content, stranger, value):
    story = {"headline": {"key": "Hello", "params": {"odd": value}}, "tone": "", "lines": []}
    assert "line 1, story" in restore(stranger, tampered(content, "log.jsonl", {"story": story}), 400)["detail"]


def too_many_rows(monkeypatch):
    monkeypatch.setattr(layout, "MOST_ROWS", 3)


def too_large(monkeypatch):
    monkeypatch.setattr(layout, "MOST_UNPACKED_MEGABYTES", 0)


def against_the_rules(_monkeypatch):
    Character.objects.update(tally={"marks": {"status": "smug"}})


@pytest.mark.parametrize("spoil", [too_many_rows, too_large, against_the_rules])
def test_a_download_says_first_why_it_could_not_be_restored(club, gm, kesh, stranger, monkeypatch, spoil):
    link = re.search(r'<a [^>]*href="([^"]+/archive/)">', gm.browser.get(f"/{club.path}settings/").text)[1]
    assert gm.browser.get(link)["Content-Type"] == "application/zip"
    assert "Roundkeeper-Unrestorable" not in gm.api.get(f"/api/v1/{club.path}archive/")
    spoil(monkeypatch)

    warning = unescape(gm.browser.get(link).text)
    anyway = gm.browser.get(re.search(r'href="([^"]+)" download', warning)[1]).content
    refusal = restore(stranger, anyway, 400 if spoil is against_the_rules else 413)["detail"]

    assert refusal in warning
    assert unquote(gm.api.get(f"/api/v1/{club.path}archive/")["Roundkeeper-Unrestorable"]) == refusal
