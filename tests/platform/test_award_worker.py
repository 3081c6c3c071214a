"""Awards through the worker inside a real server."""

import uuid

from tests.server import Api, Server, eventually
from tests.sheets import plain

HEROES = 1000
MULTIPLY = f"""
from characters.models import Character
hero = Character.objects.get()
copies = (Character(campaign=hero.campaign, name="Hero", kind="pc", sheet=hero.sheet) for _ in range({HEROES - 1}))
Character.objects.bulk_create(copies)
print(*Character.objects.values_list("id", flat=True))
"""
SURVEY = """
from characters.models import Character
print({(sheet["xp"], sheet["level"]) for sheet in Character.objects.values_list("sheet", flat=True)})
"""


def shell(server, code):
    done = server.run("shell", "--no-imports", "-c", code)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_a_server_killed_while_it_pays_finishes_the_award_when_it_is_back(tmp_path):
    with Server(tmp_path) as server:
        gm = server.add_user("gm")
        campaign = gm.post("campaigns/", {"name": "The siege", "system": "megaverse"})["id"]
        gm.post(f"campaigns/{campaign}/characters/", {"name": "Hero", "kind": "pc", "sheet": plain()})
        grants = [{"character": hero, "xp": 2000} for hero in shell(server, MULTIPLY).split()]
        award = {"key": str(uuid.uuid4()), "reason": "Held the walls", "grants": grants}
        job = f"awards/{gm.post(f'campaigns/{campaign}/awards/', award)['id']}/"
        eventually(lambda: gm.get(job)["done"])

    with Server(tmp_path) as server:
        gm = Api(server, gm.headers["Authorization"].split()[-1])
        eventually(lambda: gm.get(job)["status"] == "done")
        assert gm.get(job)["levelled"] == HEROES
        assert shell(server, SURVEY) == "{(2000, 2)}"
        gm.post(f"{job}reverse/")
        eventually(lambda: gm.get(job)["status"] == "reversed")
        assert shell(server, SURVEY) == "{(0, 1)}"
