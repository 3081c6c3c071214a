"""A fight outlives the process that served it."""

from uuid import uuid4

from tests.server import Server
from tests.sheets import arm, layer, veteran


def test_a_shot_that_felled_its_target_is_undone_after_a_restart(tmp_path):
    def command(**body):
        return gm.post(f"encounters/{fight['id']}/commands/", {"key": str(uuid4()), **body})

    def state():
        fighters = [(each["name"], each["health"], each["actions_left"]) for each in fight["fighters"]]
        return fighters, [(prompt["kind"], prompt["fighter"]) for prompt in fight["prompts"]]

    with Server(tmp_path) as server:
        gm = server.add_user("gm")
        path = f"campaigns/{gm.post('campaigns/', {'name': 'The Ford', 'system': 'megaverse'})['id']}/"
        sheet = veteran(max_hp=10, max_sdc=4, armour=[layer(5)], weapons=[arm("Gun", "1d2+20", reach="gun", ammo=1)])
        sides = []
        for name in ("Ada", "Bo"):
            character = gm.post(f"{path}characters/", {"name": name, "kind": "npc", "sheet": sheet})
            gm.patch(f"characters/{character['id']}/", {"orders": {"defend": "none", "impact": "never"}})
            sides.append({"character": character["id"], "side": name})
        fight = gm.post(f"{path}encounters/", {"name": "A duel", "fighters": sides, "pace": "quick"})
        ids = {each["name"]: each["id"] for each in fight["fighters"]}
        fight = command(**fight["prompts"][0]["proposal"] | {"initiative": {ids["Ada"]: 20, ids["Bo"]: 1}})
        before = state()
        shot = {"type": "attack", "target": ids["Bo"], "weapon": "Gun", "dice": {"strike": [12], "damage": [1]}}
        fight = command(prompt=fight["prompts"][0]["id"], **shot)
        assert [each["health"]["status"] for each in fight["fighters"]] == ["ok", "coma"]

    with Server(tmp_path) as gm.server:
        fight = command(type="undo", entry=fight["log"][-1]["id"])
        assert state() == before
        fight = command(prompt=fight["prompts"][0]["id"], **shot)
        assert fight["fighters"][1]["health"]["status"] == "coma", "The gun's one shot came back"
