"""A Megaverse fight that is saved while every mechanic has something in hand."""

from types import SimpleNamespace

from tests.releases.reading import SavedFight, pick
from tests.sheets import arm, veteran
from tests.web.fights import Fight

WARD = {"name": "Ward", "cost": 2, "armour": 10, "rounds": 3}
BOLT = {"name": "Bolt", "cost": 4, "actions": 2, "damage": "1d6"}
CAST = {
    "Mage": ("pc", veteran(max_ppe=20, powers=[WARD, BOLT])),
    "Pilot": ("pc", veteran()),
    "Archer": ("pc", veteran(weapons=[arm("Bow", reach="bow")])),
    "Knight": ("pc", veteran(weapons=[arm()])),
    "Ghoul": ("npc", veteran(max_sdc=200, horror_factor=12, weapons=[arm("Claw", "1d4"), arm("Chain", "1d4")])),
    "Walker": ("object", {"max_sdc": 80, "seats": 2, "weapons": [arm("Drill", "1d4")]}),
}
SHOWN = ("name", "pilots", "opening", "ready", "actions_left", "health")


def leave_in_the_thick_of_it(gm):
    campaign = gm.found("megaverse")
    path = f"campaigns/{campaign}/"
    made = (gm.post(f"{path}characters/", {"name": n, "kind": k, "sheet": s}) for n, (k, s) in CAST.items())
    fight = Fight(SimpleNamespace(gm=gm, path=path), *(SimpleNamespace(**pick(each, "id", "kind")) for each in made))
    ids = {name: fight.id(name) for name in CAST}
    order = {"Mage": 19, "Pilot": 16, "Knight": 13, "Ghoul": 9, "Archer": 2}
    saves = {"Mage": 20, "Pilot": 20, "Knight": 20, "Archer": 2}
    fight.answer(
        "begin_round",
        initiative={ids[name]: face for name, face in order.items()},
        saves={ids[name]: face for name, face in saves.items()},
    )
    fight.answer("cast", power="Ward")
    fight.answer("board", machine=ids["Walker"], pilot=True)
    fight.answer("attack", target=ids["Ghoul"], weapon="Sword", move="disarm", dice={"strike": [18]})
    fight.take_it().answer("attack", target=ids["Knight"], weapon="Chain", dice={"strike": [8]})
    fight.answer("defend", **{"with": "entangle"}, dice={"defence": [19]})
    fight.answer("pass")
    fight.answer("cast", power="Bolt", targets=[ids["Ghoul"]], dice={"damage": [5]})
    fight.command("ready", "Archer", initiative=7, save=9, opening="ranged")
    return campaign


def play_on_and_back(gm, campaign):
    """The table as it was saved, after each further command, and after each undo back to its start."""
    fight, seen = SavedFight(gm, campaign), []

    def look():
        table = fight.read()
        fighters = [
            pick(f, *SHOWN) | {"marks": len(f["conditions"]), "aboard": bool(f["aboard"])} for f in table["fighters"]
        ]
        options = [sorted(prompt["options"]) for prompt in table["prompts"]]
        seen.append({"fighters": fighters, "asked": [list(each) for each in fight.asked()], "options": options})

    look()
    for step in (
        lambda: fight.attack("Ghoul", damage=[2], weapon="Drill").take_it(),
        lambda: fight.answer("pass"),
        lambda: fight.answer("break_free", dice={"defence": [20]}),
        lambda: fight.attack("Ghoul", strike=2, damage=[1, 1], weapon="Bow").take_it(),
        lambda: fight.answer("cast", power="Bolt"),
        lambda: fight.wound("Mage", 4),
    ):
        step()
        look()
    while not all(entry["undone"] for entry in fight.read()["log"][1:]):
        fight.undo()
        look()
    return seen
