"""The live push, over real sockets to a server in this process."""

import json
import threading
from contextlib import ExitStack

import pytest
from channels.layers import get_channel_layer
from django.db import transaction
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.models import User
from campaigns import live, presence
from campaigns.models import Campaign, Presence, Seat
from tests.in_process import serving, socket_of
from tests.server import eventually

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(scope="module")
def host():
    with serving() as host:
        yield host


@pytest.fixture
def campaign():
    campaign = Campaign.objects.create(name="The ford")
    for role in ("gm", "player"):
        Seat.objects.create(campaign=campaign, user=User.objects.create_user(role), role=role)
    User.objects.create_user("stranger")
    return campaign


@pytest.fixture
def join(host, campaign):
    def join(name, origin=f"http://{host}", query=""):
        browser = Client()
        if name:
            browser.force_login(User.objects.get(username=name))
        return sockets.enter_context(socket_of(browser, host, f"/campaigns/{campaign.id}/live/{query}", origin))

    with ExitStack() as sockets:
        yield join


def heard(socket):
    return json.loads(socket.recv(timeout=10))["topics"]


def test_a_ping_gets_a_pong_and_other_talk_is_ignored(join):
    player = join("player")
    for message in ("hello", b"\x00", "ping"):
        player.send(message)
    assert player.recv(timeout=10) == "pong"


def test_the_gms_shared_screen_hears_what_a_spectator_hears_and_is_nobody_present(join, campaign):
    screen = join("gm", query="?screen")
    for message in ("here", "ping"):
        screen.send(message)
    assert screen.recv(timeout=10) == "pong"
    live.announce(campaign.id, "log", gm_only=True, also=campaign.seats.values_list("id", flat=True))
    live.announce(campaign.id, "fight", versions=(9, 4))
    assert json.loads(screen.recv(timeout=10)) == {"topics": ["fight"], "version": 4}
    assert not Presence.objects.exists()


def test_a_player_hears_nothing_of_what_only_the_gm_can_see(join, campaign):
    gm, player = join("gm"), join("player")
    live.announce(campaign.id, "draft", gm_only=True)
    live.announce(campaign.id, "log", "fight")
    assert [heard(gm), heard(gm)] == [["draft"], ["log", "fight"]]
    assert heard(player) == ["log", "fight"]


def test_nothing_is_heard_of_another_campaign_or_a_change_that_was_rolled_back(join, campaign):
    player = join("player")
    live.announce(Campaign.objects.create(name="Elsewhere").id, "elsewhere")
    with transaction.atomic():
        live.announce(campaign.id, "never")
        transaction.set_rollback(True)
    live.announce(campaign.id, "log")
    assert heard(player) == ["log"]


@pytest.mark.parametrize("name", ["stranger", None])
def test_only_members_may_listen(join, name):
    with pytest.raises(InvalidStatus, match="403"):
        join(name)


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null", None])
def test_only_our_own_pages_may_listen(join, origin):
    with pytest.raises(InvalidStatus, match="403"):
        join("gm", origin)


def test_a_dismissed_player_is_cut_off_and_the_gm_stays(join, campaign):
    gm, player = join("gm"), join("player")
    live.dismiss(campaign.id, User.objects.get(username="player").id)
    live.announce(campaign.id, "seats")
    with pytest.raises(ConnectionClosed) as closed:
        heard(player)
    assert closed.value.rcvd.code == 4403
    assert heard(gm) == ["seats"]


def test_a_push_that_fails_does_not_fail_the_change(campaign, monkeypatch, caplog):
    async def refuse(group, event):
        raise ConnectionRefusedError

    monkeypatch.setattr(live, "_sockets_loop", None)
    monkeypatch.setattr(get_channel_layer(), "group_send", refuse)
    live.announce(campaign.id, "log")
    assert "was lost" in caplog.text


def test_the_table_sees_who_comes_and_goes(join, campaign):
    gm, player, seat = join("gm"), join("player"), campaign.seats.get(role="gm")
    for socket in (gm, player):
        socket.send("here")
        assert heard(gm) == ["presence"]
    assert {each.role for each in presence.here_with(seat)} == {"gm", "player"}
    player.close()
    assert heard(gm) == ["presence"]
    assert list(presence.here_with(seat)) == [seat]


def test_a_crowd_that_comes_at_once_is_announced_together(join, campaign):
    gm, crowd = join("gm"), [join("player") for _ in range(40)]
    for socket in (gm, *crowd):
        socket.send("here")
    eventually(lambda: Presence.objects.count() == 1 + len(crowd))
    live.announce(campaign.id, "log")
    assert len(list(iter(lambda: heard(gm), ["log"]))) < len(crowd) / 4


def test_a_push_does_not_wait_for_presence_to_be_written(join, campaign, monkeypatch):
    gm, player, waiting, freed = join("gm"), join("player"), threading.Event(), threading.Event()
    monkeypatch.setattr(presence, "record", lambda _pages: waiting.set() or freed.wait(30))
    player.send("here")
    try:
        assert waiting.wait(10)
        live.announce(campaign.id, "log")
        assert all(["log"] in (heard(socket) for _ in range(2)) for socket in (gm, player))
    finally:
        freed.set()


def test_only_those_in_on_a_whisper_hear_of_it(join, campaign):
    player = join("player")
    live.announce(campaign.id, "theirs", gm_only=True, also=[campaign.seats.get(role="gm").id])
    live.announce(campaign.id, "mine", gm_only=True, also=[campaign.seats.get(role="player").id])
    assert heard(player) == ["mine"]
