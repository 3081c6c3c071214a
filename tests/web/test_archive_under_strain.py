"""Other tables play on while an archive is made or restored, and nobody meets half of one."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from campaigns.models import Campaign
from roundkeeper.archive import restoring
from roundkeeper.sweep import sweep
from tests.web.test_archive import archive_of, carry_on, restore, seen
from tests.web.test_portraits import drawn, upload

pytestmark = pytest.mark.django_db(transaction=True)


class PowerCut(BaseException):
    pass


def before(statement, act):
    """Inside it, `act` is done once, just before this thread first sends that SQL."""
    waiting = [act]

    def watch(execute, sql, *details):
        if statement in sql and waiting:
            waiting.pop()()
        return execute(sql, *details)

    return connection.execute_wrapper(watch)


def elsewhere(act):
    """What `act` gives on a connection of its own. It fails if it has to wait for this one."""

    def alone():
        try:
            return act()
        finally:
            connection.close()

    pool = ThreadPoolExecutor()
    try:
        return pool.submit(alone).result(timeout=20)
    finally:
        pool.shutdown(wait=False)


def everything():
    return {model: model._base_manager.count() for model in apps.get_models()}, default_storage.listdir("pictures")


def an_hour_passes(monkeypatch):
    later = timezone.now() + timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: later)


@pytest.fixture
def content(club, player, kesh, duel):
    upload(player, kesh, drawn())
    duel.attack("Ogre")
    return archive_of(club)


def test_play_goes_on_during_a_download_which_holds_the_moment_that_it_began(club, duel, stranger):
    at_first = seen(duel)
    with before('FROM "characters_character"', lambda: elsewhere(lambda: duel.wound("Ogre", 3))):
        content = archive_of(club)
    assert seen(duel) != at_first

    carry_on(duel, stranger, restore(stranger, content)["id"])
    assert seen(duel) == at_first


def test_a_picture_that_goes_during_a_download_is_left_out(club, player, kesh, stranger, monkeypatch):
    upload(player, kesh, drawn())
    opening = default_storage.open
    with monkeypatch.context() as patch:
        patch.setattr(default_storage, "open", lambda name: default_storage.delete(name) or opening(name))
        content = archive_of(club)

    assert Campaign.objects.get(id=restore(stranger, content)["id"]).characters.get().portrait is None


def test_play_goes_on_during_a_restore_of_which_nothing_shows_yet(club, duel, content, stranger, monkeypatch):
    try_table, meanwhile = restoring._try_table, []

    def look():
        duel.wound("Ogre", 1)
        sweep()
        return Campaign.objects.count(), stranger.get("campaigns/")["results"], stranger.browser.get("/").text

    monkeypatch.setattr(restoring, "_try_table", lambda *fight: meanwhile.append(elsewhere(look)) or try_table(*fight))
    copy = restore(stranger, content)

    ((count, listed, home),) = meanwhile
    assert (count, listed, copy["name"] in home) == (1, [], False)
    assert stranger.get("campaigns/")["results"] == [copy]


def test_no_transaction_of_a_restore_or_of_its_erasure_holds_many_rows(club, gm, stranger, monkeypatch):
    entry = gm.post(f"{club.path}talk/", {"key": str(uuid.uuid4()), "text": "Hello"})["entries"][0]
    row = club.campaign.log.filter(id=entry["id"]).values("story", "public_story").get()
    club.campaign.log.bulk_create(club.campaign.log.model(campaign_id=club.id, **row) for _ in range(1200))
    content, written = archive_of(club), {}

    def count(execute, sql, *details):
        result = execute(sql, *details)
        if sql.startswith(('INSERT INTO "campaigns_logentry"', 'DELETE FROM "campaigns_logentry"')):
            is_counted_later = sql.startswith("INSERT") and connection.vendor == "sqlite"
            rows = sql.count("), (") + 1 if is_counted_later else details[-1]["cursor"].rowcount
            transaction = connection.atomic_blocks[0]
            written[transaction] = written.get(transaction, 0) + rows
        return result

    with connection.execute_wrapper(count):
        copy = restore(stranger, content)["id"]
        Campaign.objects.filter(id=copy).update(deleted=timezone.now() - timedelta(days=31))
        sweep()
    assert (sum(written.values()), max(written.values()) <= 500) == (2 * 1201, True)


def test_a_restore_that_fails_at_its_end_leaves_nothing(content, stranger):
    cut, at_first = BytesIO(), everything()
    with ZipFile(BytesIO(content)) as old, ZipFile(cut, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name)[: -9 if name == "log.jsonl" else None])

    assert "log.jsonl" in restore(stranger, cut.getvalue(), 400)["detail"]
    assert everything() == at_first


def test_the_sweep_erases_a_restore_whose_server_died(content, stranger, monkeypatch):
    def die(*_arguments):
        raise PowerCut

    at_first = everything()
    with monkeypatch.context() as patch, pytest.raises(PowerCut):  # noqa: PT012
        patch.setattr(restoring, "_try_table", die)
        patch.setattr(restoring, "erase", die)
        restoring.restore(user=stranger.user, file=SimpleUploadedFile("a.zip", content))
    assert everything() != at_first

    an_hour_passes(monkeypatch)
    sweep()
    assert everything() == at_first


def test_a_restore_that_slept_until_the_sweep_could_take_it_gives_up(content, stranger, monkeypatch):
    at_first = everything()
    with before('INSERT INTO "combat_step"', lambda: an_hour_passes(monkeypatch)):
        assert "interrupted" in restore(stranger, content, 400)["detail"]
    assert everything() == at_first
