"""A real server that can write no more. A limit on the size of its files stands in for a disk that is full."""

import json
import re
import sys
from contextlib import contextmanager

import pytest

from tests.platform.visitor import Visitor
from tests.server import Server

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process.")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--demo") as running:
        yield running


@pytest.fixture(scope="module")
def gm(server):
    return server.add_user("gm")


@pytest.fixture(scope="module")
def laptop(server, gm):
    return Visitor(server).log_in("gm")


@pytest.fixture
def campaign(gm):
    return gm.post("campaigns/", {"name": "The ford", "system": "megaverse"})["id"]


@contextmanager
def full_disk(server):
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


def test_pages_and_the_api_can_still_be_read(server, gm, laptop, campaign):
    with full_disk(server):
        assert gm.get(f"campaigns/{campaign}/")["name"] == "The ford"
        starts = [laptop.open(path) for path in ("/healthz", f"/campaigns/{campaign}/", "/as/gm/demo/megaverse/")]
        links = {link for page in starts for link in re.findall(r'<a [^>]*href="(/[^"#]*)', page.text)}
        assert len(links) > 10
        assert {page.status for page in starts} | {laptop.open(link).status for link in links} == {200}


def test_a_socket_stays_open(server, laptop, campaign):
    with full_disk(server), laptop.listen(campaign) as socket:
        socket.send("here")
        socket.send("ping")
        assert "pong" in (socket.recv(timeout=30) for _ in range(2))


def test_a_change_is_refused_with_the_cause_until_there_is_room(server, gm, laptop):
    with full_disk(server):
        page = laptop.submit("/account/", {"name": "Gaston", "language": "fr"})
        reply = server.request("PATCH", "/api/v1/me/", b'{"name": "Gaston"}', **gm.headers)
        assert (page.status, "disk is full" in page.text) == (507, True)
        assert (reply.status, json.load(reply)["code"]) == (507, "disk_full")
        assert gm.get("me/")["name"] == "gm"
    assert gm.patch("me/", {"name": "Gaston"})["name"] == "Gaston"


def test_an_upload_too_large_to_be_held_in_memory_is_refused_alike(server, gm):
    with full_disk(server):
        reply = server.request("POST", "/api/v1/archives/", bytes(2_700_000), **gm.headers)
        assert (reply.status, json.load(reply)["code"]) == (507, "disk_full")
