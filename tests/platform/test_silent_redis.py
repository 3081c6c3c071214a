"""A Redis that accepts connections and never answers, as one does that is frozen or behind a stuck proxy."""

import socket
import uuid

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.platform.visitor import Visitor
from tests.server import Server
from tests.sheets import plain


def test_play_goes_on_and_pages_are_left_to_poll(tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        Server(tmp_path, REDIS_URL=f"redis://127.0.0.1:{silent.getsockname()[1]}") as server,
    ):
        gm = server.add_user("gm")
        campaign = gm.post("campaigns/", {"name": "The ford", "system": "megaverse"})["id"]
        kesh = gm.post(f"campaigns/{campaign}/characters/", {"name": "Kesh", "kind": "pc", "sheet": plain()})["id"]
        award = {"key": str(uuid.uuid4()), "reason": "Held the ford", "grants": [{"character": kesh, "xp": 100}]}

        assert gm.post(f"campaigns/{campaign}/awards/", award)["done"] == 0
        assert "waits for the sweep" in server.log
        laptop = Visitor(server).log_in("gm")
        assert "Kesh" in laptop.open(f"/characters/{kesh}/").text
        with pytest.raises((InvalidStatus, ConnectionClosed)), laptop.listen(campaign) as line:
            line.recv(timeout=30)
        assert "Traceback" not in server.log
