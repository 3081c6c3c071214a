import pytest
from django.db import connection

from campaigns.models import LogEntry
from play.loot.services import hand_over, pack_of, stash_of
from play.nights import recap as recaps
from play.nights.models import Night
from tests.web.test_nights import recap


@pytest.fixture
def night(club, gm):
    return gm.post(f"{club.path}nights/")


def test_it_tells_all_that_went_into_the_stash_and_out(club, gm, player, kesh, night, key):
    def move(source, to):
        kesh.refresh_from_db()
        lot = (stash_of(club.campaign) if source == "stash" else pack_of(kesh)).lots[-1]
        hand_over(gm.seat, key=key(), source=source, to=to, shelf=lot.shelf, lot=lot.id, had=lot.count, count=1)

    gm.post(f"{club.path}stash/", {"key": key(), "name": "Lantern", "count": 2}, 200)
    move("stash", str(kesh.id))
    move(str(kesh.id), "stash")
    move("stash", "nowhere")

    assert recap(player, night)["Loot"] == [entry["text"] for entry in player.get(f"{club.path}log/")["results"][3::-1]]


def test_it_names_a_page_once_however_often_it_was_shown(club, gm, player, night):
    mill, crypt = (f"pages/{gm.post(f'{club.path}pages/', {'title': title})['id']}/" for title in ("Mill", "Crypt"))
    for page in (mill, crypt, mill, crypt):
        gm.post(f"{page}show/", status=204)
    gm.patch(mill, {"version": 1, "title": "Old mill"})
    gm.post(f"{mill}show/", status=204)
    gm.delete(crypt)

    assert recap(player, night) == {"Handouts": ["The GM shows “Mill”.", "The GM shows “Crypt”."]}


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts the instructions of SQLite's machine.")
def test_an_open_nights_recap_does_not_read_the_nights_before(club, gm):
    def instructions():
        night, counted = Night.objects.get(id=gm.post(f"{club.path}nights/")["id"]), []
        connection.connection.set_progress_handler(lambda: counted.append(1), 1)
        recaps.read(night)
        connection.connection.set_progress_handler(None, 1)
        gm.post(f"nights/{night.id}/close/", status=200)
        return len(counted)

    at_first = instructions()
    LogEntry.objects.bulk_create(LogEntry(campaign_id=club.id, story={}, public_story={}) for _ in range(1000))
    assert instructions() < 2 * at_first
