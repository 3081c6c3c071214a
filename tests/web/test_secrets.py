"""What the players must not learn."""

import json
import re

import pytest

from campaigns import live
from tests.sheets import plain, spacer
from tests.web.fights import Fight


def without_token(page):
    """Each drawing of a page has its own CSRF token."""
    return re.sub(r"\b[A-Za-z0-9]{64}\b", "", page)


@pytest.mark.parametrize(("system", "sheet"), [("megaverse", plain()), ("universom", spacer())])
def test_nothing_that_a_player_can_reach_betrays_a_hidden_foe(
    new_club, system, sheet, monkeypatch, django_capture_on_commit_callbacks
):
    club = new_club(system)
    player = club.join("player")
    table = Fight(club, club.character("Mara", sheet, kind="pc", by=player), club.character("Guard", sheet))
    club.character("Lurker", sheet)
    table.begin(Mara=9, Guard=1)

    def everything():
        urls = [table.url + path for path in ("", "log/", "screen/")]
        urls += [f"/{club.path}{path}" for path in ("", "fights/", "characters/")]
        pages = [player.browser.get(url).text for url in urls]
        pages += [player.browser.get(table.url, headers={"HX-Request": "true"}).text, table.page(path="screen/")]
        lists = [player.get(f"{club.path}{path}/") for path in ("log", "characters", "encounters")]
        return [*map(without_token, pages), *lists, table.read(player)]

    before, pushes = everything(), []
    monkeypatch.setattr(live, "_push", lambda _campaign, event: pushes.append(event))
    with django_capture_on_commit_callbacks(execute=True):
        table.submit({"line": "2 lurkers", "hidden": "on", "side": "others"}, path="add/")
        table.wound("Lurker 1", 2)
        table.send({"type": "condition", "fighter": table.id("Lurker 1"), "name": "Bleeding", "rounds": 2})
        table.command("reorder", fighters=[table.id("Lurker 1"), table.id("Guard")])
        table.command("flee", "Lurker 2")
        table.undo()
        club.gm.patch(f"characters/{table.fighter('Lurker 2')['character']}/", {"name": "Chief"})
    assert everything() == before
    assert {push["gm_only"] for push in pushes} == {True}

    lurker = table.fighter("Lurker 1")
    player.get(f"characters/{lurker['character']}/", 404)
    aimed, astray = (table.answer("attack", player, 400, target=who)["detail"] for who in (lurker["id"], "nobody"))
    assert aimed == astray
    assert player.browser.post(f"{table.url}fighters/{lurker['id']}/orders/").status_code == 404

    table.command("end")
    assert not re.search("Lurker|Chief", json.dumps(everything()))


def test_a_hidden_foes_turn_moves_no_version_and_its_attack_reveals_it(fight, club, kesh, ogre, player):
    lurkers = [{"character": foe, "hidden": True} for foe in (ogre, club.character("Imp"))]
    ambush = fight(kesh, *lurkers).begin(Imp=20, Ogre=15, Kesh=1)
    seen = ambush.read(player)
    ambush.answer("pass")
    assert ambush.read(player) == seen
    assert "Waiting for the GM." in ambush.page(player)
    ambush.attack("Kesh", damage=[2], weapon="Club")
    assert ambush.names(player) == ["Ogre", "Kesh"]


def test_a_secret_attack_hides_its_numbers_and_not_the_question(fight, kesh, ogre, player):
    duel = fight(kesh, ogre).begin(Kesh=3, Ogre=18)
    form = {"do": "attack", "prompt": duel.prompt(), "target": duel.id("Kesh"), "weapon": "Club", "secret": "on"}
    assert "97 to strike" in duel.submit(form | {"strike": "12", "modifier": "85"})
    (question,) = duel.read(player)["prompts"]
    assert {choice["odds"] for choice in question["choices"]} == {None}
    assert 'value="defend:parry"' in duel.page(player)
    asked = duel.page(player)
    duel.submit({"do": "defend:parry", "prompt": question["id"], "defence": "2"}, player)
    for text in (asked, duel.page(player), duel.page(player, "log/"), json.dumps(duel.read(player))):
        assert not re.search(r"(?<![\w-])97(?![\w-])", text)


def test_a_false_name_holds_until_the_reveal(fight, kesh, ogre, player):
    duel = fight(kesh)
    duel.submit({"line": "ogre", "alias": "Stranger"}, path="add/")
    duel.begin().wound("Ogre 1", 3)
    assert "Ogre" not in duel.page(player) + duel.page(player, "log/") + json.dumps(duel.read(player))
    duel.command("reveal", "Ogre 1")
    assert "Stranger is really Ogre 1!" in duel.page(player)
