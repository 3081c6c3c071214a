"""The server and the worker as separate processes, as docker-compose.yml runs them."""

import subprocess
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection

from tests.platform.jobs import earn_xp
from tests.server import MANAGE, Server


@pytest.mark.skipif(not (settings.REDIS_URL and settings.DATABASE_URL), reason="Needs PostgreSQL and Redis.")
@pytest.mark.django_db(transaction=True)
def test_a_separate_worker_pays_an_award(tmp_path):
    test_database = urlsplit(settings.DATABASE_URL)._replace(path=connection.settings_dict["NAME"]).geturl()
    with (
        Server(tmp_path, DATABASE_URL=test_database, REDIS_URL=settings.REDIS_URL) as server,
        subprocess.Popen([*MANAGE, "worker"], env=server.env) as worker,
    ):
        try:
            assert earn_xp(server.add_user("mara")) == 100
            worker.terminate()
            assert worker.wait(timeout=30) == 0
        finally:
            worker.kill()
