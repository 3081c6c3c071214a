"""Every export, read back, gives the same sheet or says what it left out.

The samples must use every field that a sheet has, so a new field fails here until it is in one of them.
"""

import csv
import io
from typing import get_args

import pytest
from openpyxl import load_workbook
from PIL import Image

from characters.models import Character
from rules.games import GAMES
from rules.schema import Model
from tests.sheets import plain, spacer
from tests.web.test_imports import send

BELONGINGS = {
    "gear": [{"name": "Rope, silk", "quantity": 2, "kg": 1.5, "price": 12}],
    "money": 1250,
    "notes": "Owes 5 crowns.\n\nHP: 3",
}
GUN = {"name": "Pod", "reach": "gun", "ammo": 12, "natural": False, "price": 800}
POD = GUN | {"damage": "1d6", "mega": True, "blast": True, "missile": True, "burst": 3, "burst_damage": "3d6"}
REACH = {"kinds": ["fire", "Star salt"], "knocks_down": True, "range_m": 120.0, "radius_m": 2.5}
POD |= REACH | {"reload_with": "Rope, silk"}
DART = REACH | {"name": "Dart", "strike_bonus": 0, "most_targets": 2, "per_level": ["damage", "range_m"]}
FIRE = {"damage": "4d6", "mega": True, "save": "magic", "save_target": 13, "save_halves": True, "actions": 2}
CHARM = {"condition": "Dazed", "rounds": 3, "modifier": -2, "extra_actions": -1, "bleed": 1, "stuns": True}
WARD = {"pool": "isp", "healing": "2d4", "armour": 20, "armour_is_mega": True, "description": "Glows.\nHums."}
HERO = plain(ps=19, pp=17) | {
    "occ": "Tinker",
    "species": "Marsh folk",
    "world": "Tarn",
    "alignment": "anarchist",
    "level": 4,
    "xp": 9000,
    "psychic": "minor",
    "max_ppe": 30,
    "max_isp": 12,
    "natural_rating": 8,
    "horror_factor": 9,
    "auto_dodge": 0,
    "punch": "2d6",
    "punch_is_mega": True,
    "strength": "robotic",
    "natural_fighter": True,
    "spell_strength": 13,
    "speed_kmh": 40.5,
    "fly_kmh": 90.0,
    "size_m": 2.5,
    "resistances": [{"kind": "other", "factor": 0}, {"kind": "silver", "factor": 0.5, "point_for_point": True}],
    "regeneration": {"dice": "2d6", "every": "minute"},
    "machine_training": [{"grade": "basic"}, {"grade": "elite", "machine": "Mule, mark 2", "learned_at": 2}],
    "hand_to_hand": {"style": "basic", "learned_at": 2},
    "proficiencies": [{"name": "Sword", "learned_at": 3}],
    "physical_skills": [{"name": "Boxing"}, {"name": "Running", "counted": True}],
    "skills": [
        {"name": "Prowl", "kind": "class", "bonus": 10, "learned_at": 2, "adjustment": 3, "second_gap": -7},
        {"name": "Eel Farming", "base": 90, "step": 5, "adjustment": 4, "imported": True},
    ],
    "weapons": [
        {"name": "Mace", "damage": "2d4", "proficiency": "Blunt", "blunt": True},
        GUN | {"damage": "1d4"},
        POD,
        {"name": "Lance", "damage": "3d6"},
    ],
    "armour": [
        {"name": "Field", "points": 40, "mega": True, "recharge": 5, "partial": True},
        {"name": "Jack", "points": 9, "rating": 8, "price": 75},
    ],
    "powers": [
        {"name": "Flare", "cost": 7} | FIRE,
        {"name": "Hex", "dodge_target": 18} | CHARM,
        DART,
        {"name": "Ward", "cost": 2} | WARD,
    ],
    "modifiers": [
        {"name": "Amulet", "save": "magic", "value": 2},
        {"name": "Belt", "to": "ps", "value": 4},
        {"name": "Haste", "to": "actions", "value": 2, "on": False},
        {"name": "As imported", "to": "parry", "value": 1},
    ],
    "other_classes": [{"name": "Cook", "level": 2}],
    "hit_dice": {"2": 5, "3": 1},
    "level_gains": {"ppe_2": 7},
    "hit_dice_due": [4],
}
LENDS = ("actions", "initiative", "strike", "parry", "dodge", "entangle", "roll", "damage", "guns", "pull", "disarm")
WALKER = {
    "max_mdc": 300,
    "seats": 2,
    "model": "Mule",
    "speed_kmh": 60.0,
    "size_m": 6.0,
    "lends": dict.fromkeys(LENDS, 2),
    "locations": [
        {"name": "Turret", "points": 40},
        {"name": "Legs (2)", "points": 90},
        {"name": "Arms", "points": 30, "count": 2},
    ],
    "weapons": [POD | {"location": "Turret"}],
}
HOUND = plain() | {"creature": {"dice": {"max_hp": "pe+5"}, "totals": ["actions", "strike"]}}
SPACER = {
    "attributes": spacer()["attributes"] | {"boldness": 11},
    "species": "Saurian",
    "leading": "left",
    "training": {"Blades": 15},
    "earned": {"Piloting": 4},
    "weapons": [GUN | {"factor": 6, "skill": "Firearms", "range_m": 40.0, "radius_m": 1.5}],
    "size_m": 2.0,
    "worn": ["Helmet"],
    "protection": {"head": 2},
}
SAMPLES = {
    "megaverse": [("pc", HERO | BELONGINGS), ("object", WALKER), ("npc", HOUND)],
    "universom": [("pc", SPACER | BELONGINGS), ("npc", spacer(ethnic_group="Homeworlder")), ("object", {"points": 30})],
}
EXPORTS = {
    "stat block": "characters/{character.id}/stat-block/",
    "character file": "characters/{character.id}/export/",
    "csv": "{club.path}roster.csv",
    "xlsx": "{club.path}roster.xlsx",
}
GROWTH = {"counts": {"successes:blades": 23, "successes:mechanics": 7}, "marks": {"open:mechanics": "yes"}}
each_export = pytest.mark.parametrize("export", EXPORTS)
each_language = pytest.mark.parametrize("language", ["en", "fr"])


def download(club, character, export, language="en"):
    path = EXPORTS[export].format(club=club, character=character)
    return club.gm.browser.get(f"/{path}", headers={"Accept-Language": language}).content


def read_back(club, character, content):
    (found,) = (each for each in send(club, content, save=True)["characters"] if each["name"] == character.name)
    assert found["warnings"] == []
    return Character.objects.get(id=found["id"])


def words_of(content):
    if not content.startswith(b"PK"):
        return content.decode()
    return " ".join(str(cell) for row in load_workbook(io.BytesIO(content)).active.values for cell in row)


def without_ids(value):
    if isinstance(value, dict):
        return {key: without_ids(each) for key, each in value.items() if key != "id"}
    return [without_ids(each) for each in value] if isinstance(value, list) else value


def fields_of(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Model):
        for name, field in annotation.model_fields.items():
            yield annotation, name
            yield from fields_of(field.annotation)
    for part in get_args(annotation):
        yield from fields_of(part)


def fields_used(value):
    if isinstance(value, Model):
        for name, field in type(value).model_fields.items():
            if getattr(value, name) != field.default or name == "format":
                yield type(value), name
            yield from fields_used(getattr(value, name))
    elif isinstance(value, list):
        for each in value:
            yield from fields_used(each)


@pytest.mark.parametrize("system", GAMES)
def test_the_samples_use_every_field_of_a_sheet(new_club, system):
    club, model = new_club(system), GAMES[system].sheet_model
    sheets = [model.load(club.character("Ada", sheet, kind).sheet) for kind, sheet in SAMPLES[system]]
    assert set(fields_of(model)) - {field for sheet in sheets for field in fields_used(sheet)} == set()


@each_language
@each_export
@pytest.mark.parametrize("system", GAMES)
def test_an_export_reads_back_to_the_same_sheet(new_club, system, export, language):
    club = new_club(system)
    for kind, sheet in SAMPLES[system]:
        Character.objects.all().delete()
        before = club.character("Old Marl", sheet, kind)
        content = download(club, before, export, language)
        after = read_back(club, before, content)
        assert (after.kind, without_ids(after.sheet)) == (kind, without_ids(before.sheet))
        assert "left out" not in words_of(content).lower()


@pytest.mark.parametrize("system", GAMES)
def test_a_pack_keeps_a_foes_sheet(new_club, gm, system):
    home, abroad = new_club(system), new_club(system)
    foe = gm.post(f"{home.path}library/foes/", {"name": "Old Marl", "sheet": SAMPLES[system][0][1]})
    gm.post(f"{abroad.path}library/pack/", gm.get(f"{home.path}library/pack/"), status=200)
    assert gm.get(f"{abroad.path}library/foes/{foe['id']}/") == foe


@each_export
def test_growth_with_use_is_kept(new_club, export):
    club = new_club("universom")
    before = club.character("Ysé", SPACER, "pc")
    Character.objects.update(tally=GROWTH)
    content = download(club, before, export)
    after = read_back(club, before, content)
    assert (after.tally, after.sheet["earned"]) == (GROWTH, before.sheet["earned"])
    assert "left out" not in words_of(content).lower()


@each_language
@each_export
@pytest.mark.parametrize(("system", "wound"), [("megaverse", "hp"), ("universom", "part:head")])
def test_wounds_and_orders_are_kept_or_named(new_club, system, wound, export, language):
    club = new_club(system)
    before = club.character("Old Marl", SAMPLES[system][0][1], "pc")
    Character.objects.update(tally={"counts": {wound: 2}, "marks": {}}, orders={"defend": "dodge"})
    content = download(club, before, export, language)
    after, said = read_back(club, before, content), words_of(content).lower()
    wounds, orders = {"en": ("wounds", "standing orders"), "fr": ("blessures", "consignes")}[language]
    assert (after.spent[wound] == 2) != (wounds in said)
    assert (after.standing_orders.defend == "dodge") != (orders in said)


@each_export
def test_a_portrait_is_named(club, kesh, export):
    Image.new("RGB", (8, 8)).save(file := io.BytesIO(), "PNG")
    file.seek(0)
    assert (
        club.gm.api.put(f"/api/v1/characters/{kesh.id}/portrait/", {"file": file}, format="multipart").status_code < 300
    )
    content = download(club, kesh, export)
    assert "Portrait" in words_of(content)
    read_back(club, kesh, content)


def test_a_stat_block_names_what_it_cannot_spell(club):
    odd = club.character("Odd", plain(weapons=[{"name": "Strike: +3", "damage": "1d6"}], money=5))
    assert download(club, odd, "stat block").decode().endswith("Left out of this text: Notes, Weapons, Modifiers.\n")


def test_a_figure_that_is_edited_in_a_stat_block_counts(club):
    before = club.character("Old Marl", HERO, "pc")
    text = (
        download(club, before, "stat block")
        .replace(b"P.S. %d" % club.read(before)["derived"]["attributes"]["ps"], b"P.S. 30")
        .replace(b"2D4", b"2D8")
    )
    after = club.read(read_back(club, before, text))
    assert (after["derived"]["attributes"]["ps"], after["sheet"]["weapons"][0]["damage"]) == (30, "2d8")


def test_long_text_is_kept_in_a_csv_file_and_named_where_a_workbook_cuts_it(club):
    powers = [{"name": f"Spell {number}", "description": "Long. " * 800 + "End"} for number in range(30)]
    mage = club.character("Mage", plain(powers=powers))
    headings, row = load_workbook(io.BytesIO(download(club, mage, "xlsx"))).active.values
    assert (headings[-1], row[-1]) == ("Left out", "the end of Powers")
    assert without_ids(read_back(club, mage, download(club, mage, "csv")).sheet) == without_ids(mage.sheet)


@pytest.mark.parametrize(
    ("system", "typed"),
    [("megaverse", {"Niveau": "3", "Armes": "Épée"}), ("universom", {"Habileté": "12", "Armes": "Pistolet"})],
)
def test_the_french_template_is_french_and_reads_back_once_filled_in(new_club, system, typed):
    club = new_club(system)
    template = download(club, None, "csv", "fr").decode("utf-8-sig")
    headings = next(csv.reader([template], delimiter=";"))
    row = ";".join((typed | {"Nom": "Ysé"}).get(heading, "") for heading in headings)
    (found,) = send(club, (template + row).encode(), save=True)["characters"]
    assert found["sheet"]["weapons"][0]["name"] in ("Sword", "Pistol")
    filled = download(club, None, "csv", "fr").decode()
    assert f"{typed['Armes']} (" in filled
    assert not [word for word in ("Sword", "Pistol ", "False") if word in filled]
