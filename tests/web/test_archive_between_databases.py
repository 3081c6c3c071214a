"""Archives between a real server on SQLite and the tests' own database, when that is PostgreSQL."""

import shutil

import pytest
from django.db import connection

from tests.releases.reading import GAMES, RELEASES, Gm, SavedFight, campaign_figures
from tests.releases.test_data import recorded
from tests.server import Server
from tests.web.test_archive import restore

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="It needs DATABASE_URL.")


class GmHere(Gm):
    def __init__(self, person):
        self.person = person

    def call(self, method, path, body=None):
        return self.person.call(method.lower(), path, body)

    def download(self, path):
        return self.person.api.get(f"/api/v1/{path}").content


@pytest.mark.django_db(transaction=True)
def test_a_campaign_moves_from_sqlite_to_postgresql_and_back_and_plays_alike(stranger, tmp_path):
    figures, here = recorded(RELEASES[-1]), GmHere(stranger)
    shutil.unpack_archive(RELEASES[-1] / "data.zip", tmp_path)
    with Server(tmp_path) as sqlite:
        there = Gm(sqlite, figures["token"])
        for game in GAMES:
            original = figures[game]["id"]
            moved = restore(stranger, there.download(f"campaigns/{original}/archive/"))["id"]
            back = there.upload("archives/", "a.zip", here.download(f"campaigns/{moved}/archive/"))["id"]
            copies = [(there, original), (here, moved), (there, back)]

            saved = [campaign_figures(*copy) for copy in copies]
            assert saved[0] == saved[1] == saved[2]
            played = [SavedFight(*copy).play_on_and_back() for copy in copies]
            assert played[0] == played[1] == played[2]
            assert len(played[0]) > 2
