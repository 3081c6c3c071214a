"""The server and the worker as separate processes, as docker-compose.yml runs them."""

import json
import signal
import sys
import uuid
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed

from combat.models import Encounter
from tests.browser.party import Party, Person
from tests.platform.jobs import earn_xp
from tests.platform.visitor import Visitor
from tests.server import eventually
from tests.sheets import plain

pytestmark = pytest.mark.skipif(
    not (settings.REDIS_URL and settings.DATABASE_URL), reason="Needs PostgreSQL and Redis."
)


def hear(socket, topic):
    """The next push on this topic."""
    while topic not in (push := json.loads(socket.recv(timeout=60)))["topics"]:
        pass
    return push


def pushed(socket):
    while "table" not in (push := json.loads(socket.recv(timeout=60))):
        pass
    return push["table"]["html"]


def award(party, hero):
    body = {"key": str(uuid.uuid4()), "reason": "Held the ford", "grants": [{"character": hero, "xp": 100}]}
    return f"awards/{party.gm.api.post(f'{party.path}awards/', body)['id']}/"


def test_a_separate_worker_pays_an_award_and_stops_cleanly(start_site):
    server = start_site()
    assert earn_xp(server.add_user("mara")) == 100
    server.worker.terminate()
    assert server.worker.wait(timeout=30) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux deals connections out between listeners.")
def test_each_web_process_listens_for_itself_beside_the_shared_listener(start_site):
    port = urlsplit(start_site("--workers", "2").url).port
    eventually(lambda: Path("/proc/net/tcp").read_text().count(f":{port:04X} 00000000:0000 0A") == 3)


def test_every_page_hears_of_what_another_process_did(start_site):
    server = start_site("--workers", "2")
    party = Party(Person.sign_up(server, "gm"), Person.sign_up(server, "player"))
    kesh, ogre = party.hero("Kesh", plain()), party.npc("Ogre", plain())
    fight = party.fight({"character": kesh, "side": "party"}, {"character": ogre, "side": "foes"})
    phone = Visitor(server).log_in(party.player.name)
    with ExitStack() as sockets:
        pages = [sockets.enter_context(phone.listen(party.path.split("/")[1])) for _ in range(6)]

        award(party, kesh)
        for page in pages:
            hear(page, "characters")
        assert party.player.api.get(f"characters/{kesh}/")["derived"]["xp"] == 100

        fight.begin("Kesh")
        version = party.player.api.get(fight.path)["version"]
        assert {hear(page, Encounter.objects.get().topic)["version"] for page in pages} == {version}

        for page in pages:
            page.send(f"watch {Encounter.objects.get().id} en")
        assert all("Your turn, Kesh" in pushed(page) for page in pages)
        for condition in ("Dazed", "Drenched", "Deafened"):
            fight.command("condition", fighter=fight.ids["Kesh"], name=condition)
            assert all(f"Kesh: {condition}" in pushed(page) for page in pages)
    assert "Traceback" not in server.log


def test_play_goes_on_while_redis_is_frozen_and_all_catches_up_after(start_site, own_redis):
    server = start_site()
    party = Party(Person.sign_up(server, "gm"), Person.sign_up(server, "player"))
    kesh, campaign_id = party.hero("Kesh", plain()), party.path.split("/")[1]
    laptop = Visitor(server).log_in(party.gm.name)
    with laptop.listen(campaign_id) as socket:
        own_redis.send_signal(signal.SIGSTOP)
        job = award(party, kesh)
        with pytest.raises(ConnectionClosed):
            hear(socket, "nothing")

    own_redis.send_signal(signal.SIGCONT)

    eventually(lambda: party.gm.api.get(job)["status"] == "done", seconds=90)
    with laptop.listen(campaign_id) as socket:
        job = award(party, kesh)
        hear(socket, "characters")  # It may be the first award's, which Redis had held back.
    eventually(lambda: party.gm.api.get(job)["status"] == "done", seconds=90)
    assert party.gm.api.get(f"characters/{kesh}/")["derived"]["xp"] == 200
