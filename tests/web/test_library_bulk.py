"""Copies, pasted tables, packs, foes, and house rules that follow the preset again."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.library import packs


def entry(club, table, name):
    return club.campaign.rulebook.library.find(table, name)


@pytest.mark.parametrize(
    "text",
    [
        "Name\tDamage\tW.P.\tBlunt\tReach\r\nSling, heavy\t1d6\tArchery\tyes\tBow\r\n\t\t\r\n",
        "\ufeffNOM;dommages;proficiency;blunt;reach\n\nSling, heavy;1d6;archery;oui;Arc",
        'name, damage, wp, blunt, reach,\n"Sling, heavy", 1d6, archery, x, bow,',
    ],
)
def test_a_pasted_table_is_previewed_then_added(club, gm, text):
    path = f"/{club.path}library/weapons/paste/"
    assert "<h3>Sling, heavy</h3>" in gm.browser.post(path, {"text": text}).text
    assert not entry(club, "weapons", "Sling, heavy")
    gm.browser.post(path, {"text": text, "add": ""})
    sling = entry(club, "weapons", "Sling, heavy")
    assert (sling.damage, sling.proficiency, sling.blunt, sling.reach) == ("1d6", "archery", True, "bow")


@pytest.mark.parametrize(
    ("table", "text", "cause"),
    [
        ("skills", "name;base;step\nJuggle;30%;5\n\nSail;many;5", "Line 4, column “Base”"),
        ("skills", "name;base;step\nJuggle;30;5\njuggle;1;1", "Line 3, column “Name”"),
        ("skills", "name;base;step\nJuggle;30;5;9", "Line 2, column “4”"),
        ("skills", "name;base\n-;-", "one line for each entry"),
        ("skills", "name;base\nJuggle;30", "Line 2, column “Step”: This is needed"),
        ("skills", "name;colour\nJuggle;red", "Line 1, column “colour”"),
        ("skills", 'name;base;step\n"Juggle;30;5', "Line 2 cannot be read"),
        ("classes", "name;XP table\nJuggle;2000 1500", "Level 3 must need more XP"),
        ("species", "name;PS\nJuggle;lots", "Line 2, column “P"),
        ("foes", "name;level\nJuggle;0", "Line 2, column “Level”"),
    ],
)
def test_a_fault_is_named_and_nothing_is_added(club, gm, table, text, cause):
    refusal = gm.post(f"{club.path}library/{table}/paste/", {"text": text}, status=400)
    assert cause in json.dumps(refusal, ensure_ascii=False)
    assert not entry(club, table, "Juggle")


def test_an_entry_comes_with_what_it_points_to(club, new_club, gm):
    gm.post(f"{club.path}library/proficiencies/", {"name": "Scourge", "strike": [1], "parry": []})
    lash = gm.post(f"{club.path}library/weapons/", {"name": "Lash", "damage": "1d6", "proficiency": "Scourge"})
    other = new_club()
    ids = packs.bring(other.campaign, club.campaign.rulebook.library, {("weapons", lash["id"])})
    assert (
        entry(other, "weapons", ids["weapons", lash["id"]]).proficiency == entry(other, "proficiencies", "Scourge").id
    )


def test_a_pack_keeps_or_replaces_namesakes(club, new_club, gm):
    gm.patch(f"{club.path}library/weapons/sword/", {"damage": "3d6"})
    assert gm.post(f"{club.path}library/weapons/sword/copy/")["name"] == "Sword 2"
    file, other = gm.browser.get(f"/{club.path}library/pack/file/").content, new_club()
    gm.browser.post(f"/{other.path}library/pack/", {"file": SimpleUploadedFile("pack.json", file), "namesakes": "keep"})
    assert [entry(other, "weapons", name).damage for name in ("Sword", "Sword 2")] == ["2d6", "3d6"]
    assert gm.post(f"{other.path}library/pack/?replace=true", json.loads(file), status=200) == {"added": 0}
    assert entry(other, "weapons", "Sword").damage == "3d6"


def test_a_bad_pack_is_refused_with_its_cause(club, new_club, gm):
    pack = gm.get(f"{club.path}library/pack/")
    whole = json.dumps(pack)
    pack["library"]["skills"][1]["id"] = "art"
    for text, cause in {
        whole[:-20]: "cut short",
        "[]": "not a library pack",
        json.dumps(gm.get(f"{new_club('universom').path}library/pack/")): "is for Universom",
        json.dumps(pack): "the id or name “art”",
        whole + " " * packs.MOST_BYTES: "at most 2 MB",
    }.items():
        file = SimpleUploadedFile("pack.json", text.encode())
        assert cause in gm.browser.post(f"/{club.path}library/pack/", {"file": file, "namesakes": "keep"}).text


@pytest.mark.parametrize("system", ["megaverse", "universom"])
def test_every_starter_foe_can_fight_and_only_the_gm_reads_them(new_club, gm, system):
    club = new_club(system)
    foes = gm.get(f"{club.path}library/")["foes"]
    fighters = [{"foe": foe["name"], "side": "foes"} for foe in foes]
    fight = gm.post(f"{club.path}encounters/", {"name": "Everybody", "fighters": fighters})
    assert {fighter["name"] for fighter in fight["fighters"]} == {f"{foe['name']} 1" for foe in foes}
    assert gm.post(f"{club.path}library/foes/{foes[0]['id']}/enlist/")["name"] == foes[0]["name"]
    player = club.join("player")
    assert "foes" not in player.get(f"{club.path}library/")
    player.get(f"{club.path}library/foes/", status=403)
    assert player.browser.get(f"/{club.path}library/foes/").status_code == 403


def test_a_french_gm_calls_up_wolves_in_french(fight, gm, kesh):
    gm.patch("me/", {"language": "fr"})
    ford = fight(kesh)
    ford.submit({"line": "2 loups"}, path="add/")
    assert {fighter["name"] for fighter in ford.read(gm)["fighters"]} == {"Kesh", "Loup 1", "Loup 2"}


def test_a_switch_goes_back_to_following_the_preset(club, gm):
    gm.patch(club.path, {"house_rules": {"ties_succeed": True, "mdc_ratio": 10}})
    assert gm.browser.get(f"/{club.path}settings/").text.count("Differs from the preset") == 2
    gm.patch(club.path, {"house_rules": {"ties_succeed": None}})
    gm.browser.post(f"/{club.path}house-rules/", {"follow": "mdc_ratio"})
    assert club.campaign.house_rules == {}


@pytest.mark.parametrize("mark", "\t;,")
@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ('"Old Betsy" rifle', '"Old Betsy" rifle'),
        ('"Hot" or "Cold"', '"Hot" or "Cold"'),
        ('The "Can Opener"', 'The "Can Opener"'),
        ('12" blade', '12" blade'),
        ('"""Old Betsy"" rifle"', '"Old Betsy" rifle'),
        ('"Widowmaker" ', "Widowmaker"),
    ],
)
def test_a_pasted_name_may_hold_quotation_marks(club, gm, mark, typed, name):
    text = f'Name|Cost|Description\r\n{typed}|4|"Two\r\n""lines"" long"\r\nLast|5|"Loud" and bright'.replace("|", mark)
    gm.browser.post(f"/{club.path}library/powers/paste/", {"text": text, "add": ""})
    assert [(power.name, power.description) for power in club.campaign.rulebook.library.powers[-2:]] == [
        (name, 'Two\n"lines" long'),
        ("Last", '"Loud" and bright'),
    ]


@pytest.mark.parametrize("system", ["megaverse", "universom"])
def test_a_foe_with_blank_attributes_has_them_rolled_when_it_is_brought_in(new_club, gm, system):
    club = new_club(system)
    gm.browser.post(f"/{club.path}library/foes/paste/", {"text": "Name\nBlob", "add": ""})
    blob = gm.post(f"{club.path}library/foes/{entry(club, 'foes', 'Blob').id}/enlist/")
    assert min(gm.get(f"characters/{blob['id']}/")["derived"]["attributes"].values()) >= 3


def test_pasted_foes_go_on_to_the_import_page_to_be_corrected(club, gm):
    text = {"text": "Ash Wolf\nIQ 4, PS 16\nHit Points: 20"}
    (action,) = re.findall(r'formaction="([^"]+)"', gm.browser.post(f"/{club.path}library/foes/paste/", text).text)
    assert 'value="Ash Wolf"' in gm.browser.post(action, text).text
