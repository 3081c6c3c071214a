"""Undo in both games. Every request lays the table afresh from the database, as it would after a restart."""

import re

import pytest

from tests.rules.crew import crew
from tests.web.fights import Fight

MEGAVERSE = {
    "attributes": dict.fromkeys(("iq", "me", "ma", "ps", "pp", "pe", "pb", "spd"), 10),
    "max_hp": 5,
    "max_sdc": 3,
    "weapons": [{"name": "Pistol", "damage": "2d6", "reach": "gun", "ammo": 2}],
    "armour": [{"name": "Vest", "points": 2}],
}
SHEETS = {"megaverse": MEGAVERSE, "universom": crew()}
COMA = {
    "megaverse": {"strike": [15], "damage": [6, 6]},
    "universom": {"strike": [1], "location": [5], "damage": [5]},
}
RETURNS = {"megaverse": ["Bo +2 Vest", "Bo +3 S.D.C.", "Bo +7 "], "universom": ["Bo +18 Head"]}
STRONGER = {"megaverse": {"max_hp": 40}, "universom": {"attributes": {"constitution": 18}}}


class Shootout(Fight):
    """Ada has the turn. She means to shoot Rook, and Bo is in the way."""

    def __init__(self, club, game):
        self.club, self.game, self.player = club, game, club.join("player")
        self.cast = {name: club.character(name, SHEETS[game], "pc", self.player) for name in ("Ada", "Bo")}
        self.cast["Rook"] = club.character("Rook", SHEETS[game])
        super().__init__(club, *self.cast.values())
        self.start = self.state()
        self.begin(Ada=9, Bo=5, Rook=1)

    def shoot(self):
        self.answer("attack", self.player, target=self.id("Bo"), weapon="Pistol", dice=COMA[self.game])
        return self

    def sheet(self, name):
        return self.club.read(self.cast[name])

    def state(self):
        """What the GM and the player see, and all that each character has used up."""
        tables = [self.read(by) for by in (self.gm, self.player)]
        for character in self.cast.values():
            character.refresh_from_db()
        seen = [
            (t["status"], t["round"], t["fighters"], [(p["kind"], p["fighter"]) for p in t["prompts"]]) for t in tables
        ]
        return seen, [character.spent for character in self.cast.values()]

    def button(self):
        found = re.search(r'<form id="undo".*?</form>', self.page(), re.DOTALL)
        return found and found[0]

    def undo_until(self, asked):
        self.undo()
        while self.asked() != asked:
            self.undo()


@pytest.fixture(params=SHEETS)
def shootout(request, new_club):
    return Shootout(new_club(request.param), request.param)


def test_a_shot_that_felled_the_wrong_target_is_taken_back_on_every_screen(shootout):
    before = shootout.state()
    shootout.shoot().take_it()
    assert shootout.fighter("Bo", shootout.player)["health"]["status"] == "coma"
    assert shootout.asked() == [("act", "Rook")]
    assert shootout.state()[1][0] != before[1][0], "Ada has spent a shot"
    version = shootout.read(shootout.player)["version"]
    shootout.undo_until([("act", "Ada")])
    assert shootout.state() == before
    table = shootout.read(shootout.player)
    assert table["version"] > version
    assert table["log"][-1]["undone"]


def test_the_button_says_what_it_gives_back(shootout):
    assert "Ada’s attack" in shootout.shoot().button()
    assert "Ada +1 Pistol" in shootout.button()
    button = shootout.take_it().button()
    assert [words for words in (*RETURNS[shootout.game], "Bo: Standing") if words not in button] == []
    assert 'id="undo"' not in shootout.page(shootout.player)
    shootout.submit({"do": "undo", "entry": re.search(r'name="entry" value="(.+?)"', button)[1]})
    assert shootout.sheet("Bo")["health"]["status"] == "ok"


def test_a_success_is_taken_back_and_one_from_a_check_stays(new_club):
    fight = Shootout(new_club("universom"), "universom").shoot()
    fight.player.post(f"characters/{fight.cast['Ada'].id}/checks/", {"skill": "Firearms", "dice": {"check": [1]}})
    assert fight.sheet("Ada")["derived"]["skills"]["Firearms"]["successes"] == 2
    fight.undo()
    assert fight.sheet("Ada")["derived"]["skills"]["Firearms"]["successes"] == 1


def test_an_edit_made_since_is_left_alone(shootout):
    shootout.command("damage", "Bo", amount=6)
    for name in ("Ada", "Bo"):
        shootout.gm.patch(f"characters/{shootout.cast[name].id}/", {"sheet": STRONGER[shootout.game]})
    edited = shootout.sheet("Bo")["sheet"]
    shootout.undo()
    assert shootout.sheet("Bo")["sheet"] == edited
    assert shootout.sheet("Bo")["health"] == shootout.sheet("Ada")["health"]


def test_a_wound_that_has_healed_since_is_not_given_back_twice(shootout):
    unhurt = shootout.sheet("Bo")["health"]
    shootout.command("damage", "Bo", amount=6)
    shootout.command("end")
    shootout.gm.post(f"characters/{shootout.cast['Bo'].id}/rest/", {"days": 30}, 200)
    shootout.undo()
    shootout.undo()
    assert (shootout.read()["status"], shootout.sheet("Bo")["health"]) == ("running", unhurt)


def test_the_dead_come_back(shootout):
    before = shootout.state()
    shootout.command("damage", "Rook", amount=500)
    assert shootout.fighter("Rook")["health"]["status"] == "dead"
    shootout.undo()
    assert shootout.state() == before


@pytest.mark.parametrize(("gone", "stays"), [("Ada", "Bo"), ("Bo", "Ada")])
def test_a_deleted_character_stays_out_and_nothing_hangs(shootout, gone, stays):
    shootout.shoot().take_it()
    shootout.gm.delete(f"characters/{shootout.cast[gone].id}/")
    while shootout.read()["round"]:
        shootout.undo()
        assert gone not in shootout.names()
        assert shootout.asked() in ([("act", stays)], [("act", "Rook")], [("round", None)])
    assert not any(shootout.state()[1][list(shootout.cast).index(stays)].counts)


def test_a_reopened_question_has_a_new_id_and_one_that_stayed_open_keeps_its_own(shootout):
    first = shootout.prompt()
    shootout.shoot().undo()
    second = shootout.prompt()
    assert second != first
    shootout.send({"type": "pass", "prompt": first}, shootout.player, 409)
    shootout.command("damage", "Rook", amount=1)
    shootout.undo()
    assert shootout.prompt() == second


def test_only_the_latest_entry_can_be_undone(shootout):
    stale = shootout.read()["log"][-1]["id"]
    shootout.shoot().command("undo", entry=stale, status=409)
    assert shootout.asked() == [("defend", "Bo")]


def test_the_gm_walks_back_to_the_start(shootout):
    shootout.shoot().take_it()
    shootout.command("heal", "Bo", amount=3)
    shootout.send({"type": "condition", "fighter": shootout.id("Rook"), "name": "Dazed", "modifier": -2})
    shootout.command("add", character=str(shootout.cast["Rook"].id), side="foes", count=2)
    shootout.command("remove", "Ada")
    shootout.command("end")
    shootout.undo_until([("round", None)])
    assert shootout.state() == shootout.start
    assert not shootout.button()
    assert "nothing left to undo" in shootout.undo(status=400)["detail"]
