"""One figure may be worded and laid out in many ways."""

import pytest

from tests.web.books import BEAST, CLASS, SPELL, TRUCK, holds, read
from tests.web.test_book_text import paste

GUNSHIP = """Marsh Gunship
Crew: Two.
MDC BY LOCATION
  Main Rotor     60      Tail Rotor    30
  Skids (2)      20 ea.  Main Body    340
Speed Edit
It taxis at 10 mph. In flight it reaches 200 mph.
WEAPON SYSTEMS
1) Chin Gun
   a. {}
   b. Effective out to 1,000 ft
"""


def test_a_scanned_machine_with_its_passengers_and_its_speed(club):
    found, warnings = read(club, TRUCK.format("Two. There is room for three man-sized passengers.", "Land: ll0 mph"))
    sheet = found["sheet"]
    assert (sheet["seats"], sheet["speed_kmh"], sheet["max_mdc"], warnings) == (5, 177, 200, "")
    assert [(each["name"], each["points"]) for each in sheet["locations"]] == [("Cab", 60)]


@pytest.mark.parametrize(
    "head",
    [
        "Reed Stalker | Marsh Wiki | Fandom\n\nReed Stalker",
        "BEASTS OF THE LOW FENS          87\n\nReed Stalker",
        "ADVERTISEMENT\nr/Marsh • 2 yr. ago\nReed Stalker",
        "Reed Stalker\nReal Name: Unknown to any scholar",
        "Re: post your monsters here\nPosted on Tuesday: 11 pm\n\nReed Stalker\nRace: Stalker",
    ],
)
def test_the_name_is_not_the_pages(club, head):
    assert read(club, BEAST.replace("Reed Stalker", head).format(""))[0]["name"] == "Reed Stalker"


def test_a_creatures_mega_damage_kick_is_a_weapon(club):
    weapons = read(club, BEAST.format("Damage:\nKick: 4D6 M.D."))[0]["sheet"]["weapons"]
    assert [(each["name"], each["damage"], each["mega"]) for each in weapons] == [("Kick", "4d6", True)]


@pytest.mark.parametrize(
    ("damage", "is_mega", "is_doubted"),
    [("MD: 2d4", True, False), ("Does 2D4 M.D.", True, False), ("Damage: 2D4", False, True)],
)
def test_a_machine_in_two_columns_whose_gun_may_lack_its_unit(club, damage, is_mega, is_doubted):
    found, warnings = read(club, GUNSHIP.format(damage))
    sheet, (gun,) = found["sheet"], found["sheet"]["weapons"]
    assert {each["name"]: each["points"] for each in sheet["locations"]} == {
        "Main Rotor": 60,
        "Tail Rotor": 30,
        "Skids": 20,
    }
    assert (sheet["max_mdc"], sheet["speed_kmh"], sheet["fly_kmh"]) == (340, 16, 322)
    assert (gun["damage"], gun["mega"], gun["range_m"], "no unit" in warnings) == ("2d4", is_mega, 305, is_doubted)


@pytest.mark.parametrize("head", ["Ida Quill | Level 4 | Principled", "Ida Quill\nOCC: Scout, 4th level\nPrincipled"])
def test_a_level_is_no_part_of_a_name_or_a_class(club, head):
    found, _warnings = read(club, f"{head}\nIQ 12, PS 9\nHORROR FACTOR..: 8")
    sheet = found["sheet"]
    assert (found["name"], sheet["level"], sheet["alignment"], sheet["horror_factor"]) == (
        "Ida Quill",
        4,
        "principled",
        8,
    )


def test_a_creature_told_in_sentences(club):
    text = (
        "Reed Stalker\nAttributes: Roll 3D6+4 for I.Q. and 2D6 for M.E. It has P.S. 20, P.E. 2D6\n+16, Spd 9.\n"
        "M.D.C.: 90\nCombat: It gets four attacks each melee round.\nAbilities: It recovers 1D6 M.D.C. per melee."
    )
    found, _warnings = read(club, text)
    assert found["sheet"]["creature"]["dice"] == {"iq": "3d6+4", "me": "2d6", "pe": "2d6+16"}
    assert (found["derived"]["actions"], found["sheet"]["regeneration"]["dice"]) == (4, "1d6")


def test_a_figure_at_the_start_of_a_line_is_no_lists_number(club):
    reply = paste(club, "classes", CLASS.format("Requirements: An ME of 12 and a PE of\n13. Any alignment."))
    assert reply["results"][0]["minimums"] == {"me": 12, "pe": 13}


@pytest.mark.parametrize(("crewed", "kinds"), [(True, ["npc", "object"]), (False, ["object"])])
def test_a_machine_that_is_pasted_into_a_fight_brings_a_pilot_if_asked(duel, crewed, kinds):
    before = duel.names()
    duel.command("add", text=GUNSHIP.format("MD: 2d4"), side="foes", crewed=crewed)
    added = [each for each in duel.read()["fighters"] if each["name"] not in before]
    assert sorted(each["kind"] for each in added) == kinds
    assert ("no pilot" in duel.gm.browser.get(duel.url).text) is not crewed


def test_weapons_that_a_sentence_names(club):
    told = "Weapons: It never starts a fight, but hides an ion derringer (1D6 M.D., 4 shots) and leans on a cane (2D4)."
    weapons = read(club, BEAST.format(told))[0]["sheet"]["weapons"]
    wanted = [("Ion derringer", "1d6", True, 4), ("Cane", "2d4", False, None)]
    assert [(each["name"], each["damage"], each["mega"], each["ammo"]) for each in weapons] == wanted


def test_a_list_of_weapons_that_ends_as_a_sentence_keeps_them_all(club):
    told = "Weapons: Bog Sword (3D6 damage, +1 to parry), Mace (2D6), and a Dagger (1D6) hidden in the left boot."
    assert [each["damage"] for each in read(club, BEAST.format(told))[0]["sheet"]["weapons"]] == ["3d6", "2d6", "1d6"]


def test_a_spell_and_a_class_in_two_columns(club):
    text = "Pea Fog\n  Rng  : 120'     Duration : 5 min/lvl\n  Save : none     PPE Cost : 8\nIt fills a 50 foot radius."
    (fog,) = paste(club, "powers", text)["results"]
    assert [fog[key] for key in ("range_m", "rounds", "cost", "radius_m")] == [37, 20, 8, 15]
    text = "Pit Hand O.C.C.\nMin. Attributes: IQ 12\nOCC Skills:\n  Prowl (+25%)      Biology (+15%)\n  HtH: Basic\n"
    (hand,) = paste(club, "classes", text + '"Other" Skills: Choose 8, +1 at lvls 4, 7.')["results"]
    assert (hand["minimums"], sorted(hand["skill_bonuses"].values()), hand["style"]) == ({"iq": 12}, [15, 25], "basic")
    assert [(row["level"], row["related"]) for row in hand["picks"]] == [(1, 8), (4, 1), (7, 1)]


def test_what_is_not_mega_damage_is_not(club):
    (spell,) = paste(club, "powers", SPELL.format("Self.", "It inflicts 3D6 damage (not mega-damage)."))["results"]
    assert (spell["damage"], spell["mega"]) == ("3d6", False)


def test_a_sheet_from_a_document_with_weapons_among_its_armour(club):
    text = (
        "-=* Ida Quill *=-\nO.C.C.\tScout\tLevel\t6\nAttributes: I.Q. 9, and a P.P. of 14.\nArmor: Yard Suit (42 MDC)\n"
        "Ion Pistol - 2d6 MD, 30 rd clip\n\nTail Slap - 3D6 M.D., and small victims are knocked down\n"
        "Abilities:\n  o  Turns unseen in the shade of any tall tree\n  o  Takes half damage from fire and from cold"
    )
    found, _warnings = read(club, text)
    sheet = found["sheet"]
    assert (found["name"], sheet["level"], sheet["attributes"]["pp"]) == ("Ida Quill", 6, 14)
    assert [(each["name"], each["ammo"]) for each in sheet["weapons"]] == [("Ion Pistol", 30), ("Tail Slap", None)]
    assert {each["kind"]: each["factor"] for each in sheet["resistances"]} == {"fire": 0.5, "cold": 0.5}


def test_points_on_the_caster_are_a_ward_whatever_else_it_does(club):
    text = "Junk Suit (level 6, 22 PPE)\nRange: Self\nDuration: 1 min\nIt has 75 MDC. Who hits it takes 1d4 SDC."
    reply = paste(club, "powers", text)
    assert [reply["results"][0][key] for key in ("name", "cost", "armour", "damage")] == ["Junk Suit", 22, 75, None]
    assert "1D4" in reply["warnings"][0]


def test_a_payload_is_its_total(club):
    text = "Rocket Pods\nDmg: 6D6 MD\nRange: 2 miles\nPayload: 12 per pod, 24 total"
    assert paste(club, "weapons", text)["results"][0]["ammo"] == 24


def test_a_skill_that_is_called_like_a_heading_opens_no_notes(club):
    found, _warnings = read(club, BEAST.format("Skills\nHistory (93%)\nForgery (68%)"))
    assert {name: skill["chance"] for name, skill in found["derived"]["skills"].items()} == {
        "History": 93,
        "Forgery": 68,
    }


def test_a_list_that_a_document_numbers_with_tabs(club):
    text = "1.\tRoof Gun\na.\tDoes 2d6 MD\nb.\tEffective out to 3,000 feet\nc.\tThe hopper holds 150 shells\n"
    (gun,) = paste(club, "weapons", text)["results"]
    assert [gun[key] for key in ("name", "damage", "range_m", "ammo")] == ["Roof Gun", "2d6", 914, 150]


def test_a_spell_whose_lines_break_inside_its_labels(club):
    text = (
        "Grave Frost\nRange: 120 feet. Duration: Instant. Damage: 1D6x10\nMega-Damage to the living alone. Saving\n"
        "Throw: None if willing; otherwise standard. P.P.E.: 40.\nIt chills an area with a radius of 15 feet."
    )
    (spell,) = paste(club, "powers", text)["results"]
    assert [spell[key] for key in ("cost", "mega", "save", "radius_m")] == [40, True, "magic", 5]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("Hit Points [ 35]   P.P.E. [12]", {"max_hp": 35, "max_ppe": 12}),
        ("PPE12, 35HP", {"max_hp": 35, "max_ppe": 12}),
        ("It brings six thugs (9 P.P.E. apiece). It has 40 P.P.E. of its own.", {"max_ppe": 40}),
        ("Quick stats: It is a seventh level hunter, and has 40 P.P.E.", {"level": 7, "max_ppe": 40}),
    ],
)
def test_figures_in_boxes_and_among_those_of_others(club, line, wanted):
    sheet = read(club, BEAST.format(line))[0]["sheet"]
    assert {key: sheet[key] for key in wanted} == wanted


@pytest.mark.parametrize(
    ("lines", "weapons"),
    [
        ("Gun: Snub Revolver, 2D6 SDC, 75 ft", [("Snub Revolver", "2d6", 23)]),
        ("Gas Spear Gun\nRange: 120'\nDamage: 3D6\nPayload: 4", [("Gas Spear Gun", "3d6", 37)]),
        ("Damage:\n- Arc Spit - 5D6 M.D. Range: 60 feet.", [("Arc Spit", "5d6", 18)]),
        ("Weapons: Long Rifle: Range: Half a mile (0.8 km). Damage: 5D6", [("Long Rifle", "5d6", 805)]),
        ("Its horn inflicts 4D6 M.D., and a victim is thrown 15 feet.", [("Horn", "4d6", None)]),
        ("Its gun does 2D6 M.D. A triple pulse does 6D6 M.D., and the range is 90 feet.", [("Gun", "2d6", 27)]),
        ("Weapons: Her pride is a Tin Carbine (3D6 M.D.)", [("Tin Carbine", "3d6", None)]),
        (
            "Weapons:\nBog Gun: On its back.\nRange: 90 feet\nDamage: 1D6\nShears: On the arm.\nDamage: 4D6",
            [("Bog Gun", "1d6", 27), ("Shears", "4d6", None)],
        ),
    ],
)
def test_a_weapons_name_and_range_wherever_they_stand(club, lines, weapons):
    found = read(club, BEAST.format(lines))[0]["sheet"]["weapons"]
    assert [(each["name"], each["damage"], each["range_m"]) for each in found] == weapons


def test_two_machines_that_each_have_a_main_body_and_other_locations(club):
    one = "{}\nIt has a crew of 2.\nMain body: {} M.D.C.\nOther locations: Mast 45, Tires 8 each\nEndurance: 9 days"
    text = "\n\n".join([one.format("Salt Clipper", 140), one.format("Skua Trike", 65)])
    found = [(each["name"], each["sheet"]) for each in paste(club, "machines", text)["results"]]
    told = [(name, sheet["max_mdc"], [each["points"] for each in sheet["locations"]]) for name, sheet in found]
    assert told == [("Salt Clipper", 140, [45, 8]), ("Skua Trike", 65, [45, 8])]


def test_points_on_the_line_below_their_location(club):
    sheet = read(club, "Sea Walker\nCrew: 2\nM.D.C. by Location:\nLegs (6):\n60 each\nMain Body:\n540")[0]["sheet"]
    assert (sheet["max_mdc"], [each["points"] for each in sheet["locations"]]) == (540, [60])


def test_quick_stats_under_a_name_with_its_level(club):
    one = "{} ({} level thief; Anarchist)\nQuick Stats: IQ 14, PP 18, Hit Points 17"
    found = paste(club, "foes", "\n\n".join([one.format("Pim", "3rd"), one.format("Ingrith", "5th")]))["results"]
    assert [(each["name"], each["sheet"]["level"]) for each in found] == [("Pim", 3), ("Ingrith", 5)]


def test_each_cell_of_a_line_keeps_its_own_figure(club):
    derived = read(club, BEAST.format("5 apm | init +1 | strike +4 | parry +5 | dodge +2"))[0]["derived"]
    assert [derived["bonuses"][key] for key in ("initiative", "strike", "parry", "dodge")] == [1, 4, 5, 2]


def test_facts_with_no_colons_and_speeds_that_their_labels_tell_apart(club):
    speeds = "Max speed (air)\t640 km/h\nMax speed (ground, taxiing)\t40 km/h"
    gun = "\nTolling Gun\nRange 900 ft  Damage 4D6 M.D.  Payload 24 blasts"
    sheet = read(club, TRUCK.format("Two", speeds) + gun)[0]["sheet"]
    assert (sheet["fly_kmh"], sheet["speed_kmh"]) == (640, 40)
    assert [(each["name"], each["range_m"], each["ammo"]) for each in sheet["weapons"]] == [("Tolling Gun", 274, 24)]


def test_a_class_with_run_in_headings_and_a_minimum_on_the_next_line(club):
    told = "Requirements: I.Q. 9 and P.E.\n10. Any alignment.\n**Secondary Skills.** Choose three at 1st level."
    (calling,) = paste(club, "classes", CLASS.format(told))["results"]
    assert (calling["minimums"], calling["picks"][0]["secondary"]) == ({"iq": 9, "pe": 10}, 3)


def test_a_machine_that_burns_magic_and_has_its_speed_below_its_label(club):
    found = read(club, TRUCK.format("Two", "P.P.E.: 40\nTop speed (flying)\n240 mph"))[0]
    assert (found["kind"], found["sheet"]["fly_kmh"], found["sheet"]["speed_kmh"]) == ("object", 386, None)


@pytest.mark.parametrize(
    ("ps", "told", "dice"),
    [
        ("24", "Bite 2D6+9 (includes P.S. bonus)", "2d6"),
        ("24", "Bite 2D6+12 (P.S. included)", "2d6+3"),
        ("3D6+15", "Bite 2D6+9 (includes P.S. bonus)", "2d6"),
        ("24", "Bite 2D6+9 (does not include P.S. bonus)", "2d6+9"),
    ],
)
def test_a_bonus_that_the_dice_include_is_not_added_twice(club, ps, told, dice):
    found = read(club, f"Hound\nI.Q. 4, P.S. {ps}\nHit Points: 20\nDamage: {told}, claws 1D6+1.")[0]
    assert [each["damage"] for each in found["sheet"]["weapons"]] == [dice, "1d6+1"]


def test_the_last_two_of_a_list_find_their_entries(club):
    paste(club, "powers", SPELL.format("Self", "").replace("Tin Veil", "Salt Storm (Ritual)"))
    paste(club, "powers", SPELL.format("Self", "").replace("Tin Veil", "Ebb and Flow"))
    paste(club, "weapons", "Name;Damage\nGaff;1d8\nPike Pole;2d4")
    lines = "P.P.E.: 90\nSpells: Ebb and Flow, Ember dart and Salt Storm.\nWeapons: Pike Pole and a Gaff."
    sheet = read(club, BEAST.format(lines))[0]["sheet"]
    assert [each["name"] for each in sheet["powers"]] == ["Ebb and Flow", "Ember dart", "Salt Storm (Ritual)"]
    assert [each["name"] for each in sheet["weapons"]] == ["Pike Pole", "Gaff"]


@pytest.mark.parametrize(("cost", "points"), [("One Hundred and Twenty", 120), ("Two hundred fifty-five", 255)])
def test_a_great_cost_in_words(club, cost, points):
    assert paste(club, "powers", SPELL.format("Self", "").replace("9", cost))["results"][0]["cost"] == points


def test_a_printed_sign_of_times_in_a_cell(club):
    reply = paste(club, "weapons", "Weapon\tDamage\nLong Gun\t1D4×10 M.D.")
    assert (reply["results"][0]["damage"], reply["warnings"]) == ("1d4x10", [])


def test_a_worn_armours_points_are_no_part_of_its_name(club):
    found, warnings = read(club, BEAST.format("Armor: Huntsman, 32/45 MDC"))
    assert [(each["name"], each["points"]) for each in found["sheet"]["armour"]] == [("Huntsman", 45)]
    assert "32" in warnings


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Ferrin\nQuick stats: I.Q. 17, P.S. 8, Spd 11. He has 46 Hit Points, 16 S.D.C. and 9 P.P.E.", {"max_hp": 46}),
        (
            "Nimue\nHit Points: 20\nSkills\nResearch 60% / Prowl 40%",
            {"skills": [{"name": "Research"}, {"name": "Prowl"}]},
        ),
        (
            "Car\nCrew: Two\nMaximum Speed: 60 mph (96 km/h). M.D.C. by Location:\nRam Plate: 120\nMain Body: 260",
            {"locations": [{"points": 120}]},
        ),
    ],
)
def test_a_line_may_run_on_into_other_figures(club, text, wanted):
    assert holds(read(club, text)[0]["sheet"], wanted) == wanted
