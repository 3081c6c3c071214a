"""Weapons, spells and classes, as they are copied for the library."""

import pytest

from tests.web.books import SPELL, holds
from tests.web.test_book_text import paste


def test_a_table_of_weapons_that_has_lost_its_lines(club):
    text = (
        "Sold in the Hills\nType Damage Range Payload Weight Cost\nBarrow Sword 2D6+1 — — 4lbs 65 gold\n"
        "KL-20 Heavy Plasma\nProjector* 1D4x10 M.D. 1,500 ft (457 m) 6 24 lbs 41,000\n63"
    )
    wanted = [
        {"name": "Barrow Sword", "damage": "2d6+1", "price": 65},
        {"name": "KL-20 Heavy Plasma Projector", "range_m": 457, "ammo": 6, "price": 41_000},
    ]
    reply = paste(club, "weapons", text)
    assert (holds(reply["results"], wanted), reply["warnings"]) == (wanted, [])


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Hook 1D6 - 2 lbs", {"damage": "1d6"}),
        ("Ion Gun\nDmg 4D6 SDC / Rng 90 m / 6 rounds / Wt 2 lb", {"range_m": 90, "ammo": 6}),
        ('HF-3 "Deacon" Ion Pistol\nDamage: 3D6\nRange: 90 m', {"name": 'HF-3 "Deacon" Ion Pistol'}),
        ("The Eel\nShock whip, maker unknown\nDamage: 3D6\nRange: 9 m", {"name": "The Eel"}),
        ("Brand LR-6 Long Laser Rifle - 900 cr.\nDamage: 3D6\nRange: 9 m", {"name": "Brand LR-6 Long Laser Rifle"}),
        ("Hook 1D6 - 2 S.D.C.", {"damage": "1d6-2"}),
        ("Arms\n\nHalvard HA-40\nPulse Rifle\nDamage: 3D6\nRange: 90 m", {"name": "Halvard HA-40 Pulse Rifle"}),
        ("Arms\n\nVerrick V-40 Laser\nRifle\nDamage: 3D6\nRange: 90 m", {"name": "Verrick V-40 Laser Rifle"}),
        ("Ion Gun\nImage\nDamage: 3D6\nRange: 90 m\n56\nPayload: 9", {"name": "Ion Gun", "ammo": 9}),
        ("Ion Gun\nWeight: 3 lbs | Mega-Damage: 3D6 | Range: 90 m", {"mega": True, "range_m": 90}),
        ("Fusil\nPoids : 7 kg — Portée : 480 m\nDégâts : 5D6\nPrix : 900 crédits", {"range_m": 480, "price": 900}),
    ],
)
def test_a_weapon_for_the_library(club, text, weapon):
    assert holds(paste(club, "weapons", text)["results"], [weapon]) == [weapon]


def test_a_count_that_a_weapons_line_has_left_over_is_quoted(club):
    assert "Not read: 7" in " ".join(paste(club, "weapons", "Pump Gun 5D6 S.D.C. 120 ft 7")["warnings"])


@pytest.mark.parametrize(
    "text",
    [
        SPELL.format("Self", "").replace("P.P.E.", "88 Hedge Magic of the River Towns\nP.P.E."),
        SPELL.format("Self", "").replace("Range", "Category: Wards\nCreated: January 9, 2023\nRange"),
    ],
)
def test_a_pages_lines_among_its_facts_do_not_cut_a_spell(club, text):
    assert [(each["name"], each["cost"]) for each in paste(club, "powers", text)["results"]] == [("Tin Veil", 9)]


def test_a_name_from_a_label_far_above_its_facts_is_a_guess(club):
    text = "Junk Sunday: two guns\n\nIt began life as a tool in a quarry.\n\nDamage: 5D6 M.D.\nRange: 40 m"
    assert "is a guess" in " ".join(paste(club, "weapons", text)["warnings"])


def test_a_reserve_in_a_sentence_is_no_power_and_a_bar_parts_facts(club):
    text = "Our psychic has about 90 ISP.\n\nKnuckle\nRange: 20 m | Duration: Instant | ISP: 5 | Damage: 4d6"
    reply = paste(club, "powers", text)
    assert [(each["name"], each["damage"]) for each in reply["results"]] == [("Knuckle", "4d6")]
    assert "no label" not in " ".join(reply["warnings"])


def test_a_band_across_a_spreadsheet_does_not_end_its_table(club):
    text = "Item\tDmg\tRange (m)\nPISTOLS\t\t\nIon Pistol\t2D6 MD\t150\nRIFLES\t\t\nLong Gun\t4D6 MD\t550"
    assert [each["range_m"] for each in paste(club, "weapons", text)["results"]] == [150, 550]


def test_a_list_of_weapons_with_a_remark_beside_each_name(club):
    line = "• {} – Small enough for a boot. Damage: 1D6 M.D. Range: 90 m. Payload: 6 shots.\n".format
    reply = paste(club, "weapons", "Sidearms\n" + line("DF-2 Holdout Laser") + line("DF-8 Constable Revolver"))
    assert [each["name"] for each in reply["results"]] == ["DF-2 Holdout Laser", "DF-8 Constable Revolver"]


def test_the_facts_of_a_weapon_whose_name_was_missed_are_quoted(club):
    facts = "Damage: {}\nRange: 90 m\n".format
    reply = paste(club, "weapons", f"Ion Gun\n{facts('1D6')}it was 50% off, so we bought it\n{facts('4D6')}")
    assert "“Damage: 4D6” gives a second value" in " ".join(reply["warnings"])


@pytest.mark.parametrize("fact", ["Range", "Duration"])
def test_a_label_that_is_not_known_does_not_cut_a_spell(club, fact):
    reply = paste(club, "powers", SPELL.format("Self", "").replace(fact, "Extent"))
    assert [(each["name"], each["cost"]) for each in reply["results"]] == [("Tin Veil", 9)]


def test_and_so_are_the_dice_of_a_weapon_that_was_missed(club):
    text = "Ion Gun\nDamage: 3D6\nRange: 90 m\nBill Hook\nHurts for: 2D4"
    assert "2D4" in " ".join(paste(club, "weapons", text)["warnings"])


def test_spells_that_each_have_their_kind_below_their_name(club):
    text = "\n\n".join(f"{name}\nSpell\nRange: 9 m\nDuration: Instant\nP.P.E.: 9" for name in ("Tin Veil", "Glaze"))
    assert [each["name"] for each in paste(club, "powers", text)["results"]] == ["Tin Veil", "Glaze"]


def test_a_wikis_buttons_and_a_spells_school_name_nothing(club):
    text = "Tin Veil\nEdit  Talk (3)\nTin Veil\nSchool\nWards\nP.P.E. Cost\n24\nRange\n90 m\nDuration\nInstant"
    assert [each["name"] for each in paste(club, "powers", text)["results"]] == ["Tin Veil"]


def test_a_name_with_its_price_begins_a_weapon(club):
    text = "Ion Gun\nDamage: 3D6\nRange: 90 m\n\nHumming Billhook: 7,800 cr.\nDamage: 2D6"
    assert [each["name"] for each in paste(club, "weapons", text)["results"]] == ["Ion Gun", "Humming Billhook"]


@pytest.mark.parametrize(("above", "name"), [("Likes (3)\n\nTin Veil", "Likes"), ("Category\nWards", "Wards")])
def test_what_may_be_the_pages_is_a_guess_at_a_spell(club, above, name):
    reply = paste(club, "powers", f"{above}\nRange: 9 m\nDuration: Instant\nP.P.E.: 9")
    assert f"“{name}” is a guess" in " ".join(reply["warnings"])


def test_the_last_level_of_a_classs_picks_is_no_chance(club):
    text = (
        "Tender O.C.C.\nO.C.C. Skills:\nClimbing (+25%)\n"
        "O.C.C. Related Skills: Pick seven at level one. Add two more at level 4 and one each at levels 8 and 12."
    )
    picks = paste(club, "classes", text)["results"][0]["picks"]
    assert {each["level"]: each["related"] for each in picks} == {1: 7, 4: 2, 8: 1, 12: 1}
