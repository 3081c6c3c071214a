"""The whole program on whichever services the tests were given."""

import socket
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection

from tests.server import MANAGE, Server, eventually


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def own_redis(tmp_path):
    """One for this test alone, so that its worker takes no other test's jobs, and so that it can be frozen."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = tmp_path / "redis.log"
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--logfile", log]
    with running(command, cwd=tmp_path) as process:
        eventually(lambda: log.exists() and "Ready to accept" in log.read_text())
        process.url = f"redis://127.0.0.1:{port}/0"
        yield process


@pytest.fixture
def start_site(request, tmp_path, transactional_db):
    """Starts a server on the tests' own database. With PostgreSQL and Redis, it has a `worker` beside it."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        env = {"DATABASE_URL": f"sqlite:///{name}"}
    else:
        env = {"DATABASE_URL": urlsplit(settings.DATABASE_URL)._replace(path=name).geturl()}
    if settings.REDIS_URL:
        env["REDIS_URL"] = request.getfixturevalue("own_redis").url

    def start(*arguments):
        server = started.enter_context(Server(tmp_path, *arguments, **env))
        if "--workers" in arguments:
            started.callback(server.press_ctrl_c)  # To kill it would leave its children behind.
        if settings.REDIS_URL:
            server.worker = started.enter_context(running([*MANAGE, "worker"], env=server.env))
        return server

    with ExitStack() as started:
        yield start
