"""A third game, listed for these tests alone, is played through the pages."""

import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Campaign
from rules.games import GAMES
from tests.filling import Filling
from tests.toy.game import Pebbles
from tests.web.conftest import Person
from tests.web.fights import Fight

HERE = Path(__file__).parent


@pytest.fixture
def gm(db, monkeypatch, settings):
    monkeypatch.setitem(GAMES, Pebbles.key, Pebbles)
    (engine,) = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], HERE / "templates"]}]
    return Person("gm")


def fill(gm, path, **typed):
    form = Filling(re.search(r"<main.*</main>", gm.browser.get(path).text, re.DOTALL)[0])
    response = form.type(typed).send(gm.browser, path)
    assert response.status_code == 302, response.text
    return response.url


def fight_in(gm, campaign):
    fight = Fight.__new__(Fight)
    fight.gm, fight.path = gm, f"encounters/{campaign.encounters.get().id}/"
    fight.url = fight.path.replace("encounters", "/fights")
    return fight


def press(fight, do, **fields):
    assert f'value="{do}"' in fight.page()
    return fight.submit({"do": do, "prompt": fight.prompt(), **fields})


def undo(fight):
    return fight.submit({"do": "undo", "entry": re.search(r'name="entry" value="([^"]+)"', fight.page())[1]})


def test_it_is_short():
    files = [HERE / "game.py", HERE / "starter.toml", *(HERE / "templates").rglob("*.html")]
    assert sum(len(file.read_text("utf-8").splitlines()) for file in files) < 200


def test_a_character_is_made_and_its_fight_is_played_archived_and_undone(gm):
    home = fill(gm, "/campaigns/new/", name="The beach", system="pebbles")
    sheet = fill(gm, f"{home}characters/new/", name="Ada", **{"sheet-pebbles": "7"})
    assert "7 pebbles in all" in gm.browser.get(sheet).text
    fill(gm, f"{home}characters/new/?kind=npc", name="Urchin", **{"sheet-pebbles": "4"})
    fill(gm, f"{home}fights/new/", name="At low tide", foes="urchin", pace="full")
    original = Campaign.objects.get()
    fight = fight_in(gm, original)
    ada, urchin = fight.id("Ada"), fight.id("Urchin 1")
    assert "Bout 1" in press(fight, "begin_round", **{f"initiative.{ada}": "6", f"initiative.{urchin}": "1"})
    assert 'name="turns"' in fight.page()
    assert "wound up</span>" in press(fight, "wind_up", turns="2")
    press(fight, "pass")
    assert "Urchin 1 sulks." in press(fight, "attack", target=urchin, strike="1", damage="4")
    assert (fight.fighter("Ada")["wound_up"], fight.fighter("Urchin 1")["health"]["pebbles"]) == (0, 0)

    archive = SimpleUploadedFile("beach.zip", gm.browser.get(f"{home}archive/").getvalue())
    assert gm.browser.post("/archives/", {"file": archive}).status_code == 302
    copy = fight_in(gm, Campaign.objects.exclude(id=original.id).get())
    assert "wound up</span>" in undo(copy)
    assert (copy.fighter("Ada")["wound_up"], copy.fighter("Urchin 1")["health"]["pebbles"]) == (2, 4)
    undo(copy)
    assert "wound up</span>" not in undo(copy)
