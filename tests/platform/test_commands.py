"""The `roundkeeper` command, run as a host runs it."""

import gzip
import os
import zlib
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from accounts.addresses import public_url
from accounts.models import User
from roundkeeper.management.commands.serve import allow_network
from tests.platform.jobs import earn_xp
from tests.server import PASSWORD, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


def test_an_account_made_while_the_server_runs_gets_its_xp_from_the_worker_inside(server):
    gm = server.add_user("mara")
    assert earn_xp(gm) == 100
    assert "Traceback" not in server.log


def test_pages_and_static_files_arrive_compressed_and_whole(server):
    script = server.request("GET", "/static/django_htmx/htmx-2.min.js").read()
    packed = server.request("GET", "/static/django_htmx/htmx-2.min.js", **{"Accept-Encoding": "gzip"}).read()
    assert len(packed) < len(script) / 2
    # Like a browser, zlib reads the first gzip member and no further.
    assert zlib.decompress(packed, wbits=31) == script
    page = server.request("GET", "/nowhere/", **{"Accept-Encoding": "gzip"})
    assert b"Nothing here" in gzip.decompress(page.read())
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]


def test_the_server_answers_only_to_its_own_names(server):
    assert server.request("GET", "/healthz").status == 200
    assert server.request("GET", "/healthz", Host="elsewhere.example").status == 400


def test_a_running_server_can_be_backed_up_but_not_restored(server, tmp_path):
    done = server.run("backup", str(tmp_path / "table.zip"))
    assert done.returncode == 0, done.stderr
    assert "Stop the server" in server.run("restore", str(tmp_path / "table.zip"), "--yes").stderr


def test_a_taken_port_is_explained(server):
    port = server.url.rpartition(":")[2]
    with pytest.raises(CommandError, match=f"Port {port} is taken"):
        call_command("serve", "--port", port)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process.")
def test_a_public_server_answers_to_its_name_and_stops_cleanly(tmp_path):
    with Server(tmp_path, ROUNDKEEPER_URL="https://table.example/") as server:
        assert "Players join at https://table.example/\n" in server.log
        assert server.request("GET", "/healthz", Host="table.example").status == 200
        assert server.press_ctrl_c() == 0
    assert server.log.endswith("Roundkeeper has stopped.\n")
    assert "Traceback" not in server.log


def test_invites_use_the_address_that_friends_can_reach(settings, rf, monkeypatch):
    addresses = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.4", "192.168.1.20"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=address)]) for address in addresses]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    settings.NETWORK_URL = ""
    request = rf.get("/", headers={"Host": "localhost:8000"})

    allow_network("127.0.0.1", 8000)
    assert public_url(request, "/join/") == "http://localhost:8000/join/"
    allow_network("0.0.0.0", 8000)
    assert public_url(request, "/join/") == "http://192.168.1.20:8000/join/"
    assert rf.get("/", headers={"Host": "192.168.1.20:8000"}).get_host() == "192.168.1.20:8000"
    settings.PUBLIC_URL = "https://table.example"
    assert public_url(request, "/join/") == "https://table.example/join/"


def test_a_worker_without_redis_says_what_to_do(settings):
    settings.REDIS_URL = ""
    with pytest.raises(CommandError, match="needs REDIS_URL"):
        call_command("worker")


@pytest.mark.django_db
def test_adduser_makes_up_a_password_when_given_none(capsys):
    call_command("adduser", "kesh")
    password = capsys.readouterr().out.splitlines()[1].split()[-1]
    assert User.objects.get(username="kesh").check_password(password)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [("MARA", PASSWORD, "already an account"), ("two words", PASSWORD, "valid username"), ("kesh", "x", "too short")],
)
def test_adduser_refuses_with_a_reason(name, password, cause):
    User.objects.create_user("mara")
    with pytest.raises(CommandError, match=cause):
        call_command("adduser", name, password=password)
    assert User.objects.count() == 1
