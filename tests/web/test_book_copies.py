"""A copy out of a PDF, a chat or a notebook gives what the clean text would, and raises no idle doubt."""

import pytest

from tests.web.books import BEAST, SPELL, holds, preview, read
from tests.web.test_book_text import paste

PERSON = (
    "Pim Reed\nI.Q. 9, M.E. 10, M.A. 8, P.S. 12, P.P. 11, P.E. 13, P.B. 10, Spd 14\nHit Points: 20, S.D.C.: 15\n{}\n"
)


def doubts(found):
    return [each for each in found["warnings"] if "gives no figure" not in each and "has a remark" not in each]


@pytest.mark.parametrize(
    ("told", "sheet"),
    [
        (
            "Armor: Tyre vest\nArmor MDC: 15\nWeapon: Pipe rifle\nWpn damage: 3d6 SDC",
            {"armour": [{"name": "Tyre vest", "points": 15}], "weapons": [{"name": "Pipe rifle", "damage": "3d6"}]},
        ),
        ("Carries\nQuilted Coat (armor, 22 MDC)", {"armour": [{"name": "Quilted Coat", "points": 22}]}),
        ("Armor: Slag Shell, main body 140 M.D.C. (arms 30, legs 45)", {"armour": [{"name": "Slag Shell"}]}),
        ("ARMOR WORN Furnace Shell\nARMOR M.D.C. 140", {"armour": [{"name": "Furnace Shell", "points": 140}]}),
        (
            "Armament: Fork Laser. Mega-Damage: 2D6. Range: 1,000 ft.",
            {"weapons": [{"name": "Fork Laser", "range_m": 305}]},
        ),
        ("Weapons\nRivet Gun -- Range: 100 m -- Damage: 5D6", {"weapons": [{"name": "Rivet Gun", "range_m": 100}]}),
        ("Weapons:\n- spike driver: 4d6 md, 500 ft, 24 spikes", {"weapons": [{"ammo": 24}]}),
        ("Damage: Jaws 3D6 M.D. Hot spout 5D6 M.D., range 60 m.", {"weapons": [{"range_m": None}, {"range_m": 60}]}),
        (
            "Damage: Bite 4D6 MD, tail 2D6 MD, spit gravel 2D4 MD\n  (range 20 m)",
            {"weapons": [{}, {}, {"range_m": 20}]},
        ),
        ("Combat: Three attacks per melee. Talons inflict 2D4 damage.", {"weapons": [{"damage": "2d4"}]}),
        ("Weapon Damage Range Shots\nRivet Pistol 2D4 MD 100 m 12", {"weapons": [{"range_m": 100, "ammo": 12}]}),
        ("Skills: Prowl 60%\n\nContinued on page 19", {"skills": [{"name": "Prowl"}]}),
        ("Pouvoirs psioniques : Écho (4 I.S.P.)", {"powers": [{"name": "Écho", "cost": 4, "pool": "isp"}]}),
        ("Armor: Vest, 9 M.D.C.\nPSIONICS    I.S.P.\nStill the Pulse    4", {"powers": [{"cost": 4}]}),
        ("Carries\n- Pin of Regret, 2d6 MD\n- Shawl (armour, 45 MDC)", {"weapons": [{}], "armour": [{"points": 45}]}),
        ("Weapon Systems:\nDriver\nMega-Damage:\n3D6\nPayload:\n50 rivets", {"weapons": [{"mega": True, "ammo": 50}]}),
        ("Weapons\nRoof Gun. Damage [[/r 6d6]] M.D.", {"weapons": [{"damage": "6d6"}]}),
        ("Skills: Prowl 60%\nLast Showing | Appendix B | 45", {"skills": [{"name": "Prowl"}]}),
        ("Damage: Bite does 1D4 points of damage; hind spurs\ndo 1D6+1.", {"weapons": [{}, {"damage": "1d6+1"}]}),
        ("Natural A.R. H.F. P.P.E.\n11 14 48", {"natural_rating": 11, "horror_factor": 14, "max_ppe": 48}),
        ("Carried: Ion Revolver\n• Range: 150 m\n• Damage: 2D6 M.D.", {"weapons": [{"name": "Ion Revolver"}]}),
        ("Equipment: Studded leather (A.R. 12, 36 S.D.C.), club (1D6)", {"armour": [{"points": 36, "rating": 12}]}),
        ("Holstered: T-6 Laser Pistol\n• Range: 90 m\n• Damage: 2D4", {"weapons": [{"name": "T-6 Laser Pistol"}]}),
        (
            "Weapons\nA) Gun. Damage: 5D6. Range: 2,000 ft.\n(610 m). Payload: 40.",
            {"weapons": [{"name": "Gun", "ammo": 40}]},
        ),
        ("Weapons\nIon Gun\nDamage: 2D6\nRange: 90 m\n— 97 —\nPim Reed\nPayload: 18", {"weapons": [{"ammo": 18}]}),
        ("Special: Regenerates 1D6 hit points per hour, cold does half damage.", {"resistances": [{"kind": "cold"}]}),
        ("Special: E1ectricity does half damage.", {"resistances": [{"kind": "electricity"}]}),
        ("==Skills==\n{{Skill|Prowl|70%}}\n{{Stub|date=2019}}", {"skills": [{"name": "Prowl"}]}),
        ("{{Pools|ppe=12|isp=30}}", {"max_ppe": 12, "max_isp": 30}),
        ("Horror Faetor: l3", {"horror_factor": 13}),
        ("Armor\tMain Body MDC\tWeight\nDuster\t42\t13 lb", {"armour": [{"points": 42, "mega": True}]}),
        ("Weapons: Rapier, 2D4 M.D. Ion gun, 3D4 M.D., 9 shots. Saw, 3D6 M.D.", {"weapons": [{}, {"ammo": 9}, {}]}),
        ("Level ➤ 5 ┃ ISP ➤ 16", {"level": 5, "max_isp": 16}),
        ("Experience Level: Equal to an 11th level sorceress.", {"level": 11}),
        ("A.R. naturelle : 11", {"natural_rating": 11}),
        ("Armor: Ash Robe, 45\nM.D.C.", {"armour": [{"points": 45}]}),
        ("Damage: Bite does 1D6 S.D.C. and the barb does 2D4 S.D.C.", {"weapons": [{}, {"damage": "2d4"}]}),
        ("Gear: Diving Armor (M.D.C. 55), a spear gun (3D6)", {"armour": [{"points": 55}], "weapons": [{}]}),
        ("P.P.E.: 9\nspells: husk rattle (4 ppe)\nbone sickle 2d6 md", {"powers": [{}], "weapons": [{}]}),
        ("Régénération : 1D6 M.D.C. par minute", {"regeneration": {"dice": "1d6"}}),
        ("Habitat: reed beds. P.P.E.: 9. Horror\nFactor: 10.", {"horror_factor": 10}),
        ("Player:\nRailway guard, Level 4, Scrupulous", {"level": 4, "alignment": "scrupulous"}),
        ("lvl 3 | unprincipled | human", {"level": 3, "alignment": "unprincipled"}),
        ("Special: Impervious to \ufb01 re.", {"resistances": [{"kind": "fire", "factor": 0}]}),
        (
            "Special: Impervious to cold, and energy attacks do half damage.",
            {"resistances": [{"kind": "cold", "factor": 0}, {"kind": "energy", "factor": 0.5}]},
        ),
    ],
)
def test_it_is_read_beyond_doubt(club, told, sheet):
    found = read(club, PERSON.format(told))[0]
    assert (holds(found["sheet"], sheet), doubts(found)) == (sheet, [])


@pytest.mark.parametrize(
    ("told", "sheet"),
    [
        ("NOTES: Cold does half damage.", {"resistances": [{"kind": "cold", "factor": 0.5}]}),
        ("Fire does only half damage to its wet hide.", {"resistances": [{"kind": "fire", "factor": 0.5}]}),
        (
            "Skills: Prowl 70%. Wears a mesh habit (22 MDC).",
            {"skills": [{"name": "Prowl"}], "armour": [{"points": 22}]},
        ),
        ("Carries a pistol (2d6 MD) and a letter opener (1d4 SDC).", {"weapons": [{}, {"name": "Letter opener"}]}),
        ("The doors are barred from within (A.R. 12, 150 S.D.C.).", {"natural_rating": None}),
        ("Its hide can be cured into a coat with 25 M.D.C.", {"armour": []}),
        ("G.M. Note: Characters near the bell are -10% on all skills.", {"modifiers": []}),
        (
            "Wading Armor\n• Helmet: 30 • Arms: 14 each • Main Body: 55",
            {"armour": [{"name": "Wading Armor", "points": 55}]},
        ),
        ("Bonuses: +2 strike, +4 damage. Wears a jack (A.R. 12, S.D.C. 42).", {"armour": [{"points": 42}]}),
        ("The chain has 25 M.D.C. and the door has 60.", {"locations": []}),
        ("The knight went in with 160 S.D.C. of plate.", {"armour": []}),
    ],
)
def test_a_sentence_gives_only_the_subjects_figures(club, told, sheet):
    assert holds(read(club, PERSON.format(told))[0]["sheet"], sheet) == sheet


@pytest.mark.parametrize(
    "told",
    ["TOTAL BONUSES Strike +3 | Magic +4", "Bonuses: +3 strike, +4\nsave vs magic", "Strike: +3\nSaves magic +4"],
)
def test_the_first_of_a_list_of_bonuses_and_the_last(club, told):
    derived = read(club, PERSON.format(told))[0]["derived"]
    assert (derived["bonuses"]["strike"], derived["saves"]["magic"]) == (3, 4)


@pytest.mark.parametrize(
    "told",
    [
        "Value: The hide can be worked into a coat with 30 M.D.C.",
        "Weapons:\nRail gun: 6D6 M.D. per burst\nDay rate: 4,000 credits.",
        "Weapons:\nModel 9 Pistol - 3D6 M.D.",
        "Saves: magic +1, horror factor +3",
    ],
)
def test_what_no_sheet_holds_is_no_doubt(club, told):
    assert doubts(read(club, PERSON.format(told))[0]) == []


def test_a_bonus_beside_its_attribute_and_a_die_for_each_level_are_no_doubt(club):
    text = PERSON.format("").replace("I.Q. 9, ", "I.Q. 17, +3% skills\n").replace("20,", "20 (+1D6/L),")
    assert doubts(read(club, text)[0]) == []


def test_french_attributes_over_two_lines(club):
    text = "Gaspard\nNiveau d’expérience : 6\nQ.I. 13, E.M. 12, A.M. 19, F.P. 16,\nP.P. 17, E.P. 14, B.P. 11, Vit. 20"
    wanted = {"level": 6, "attributes": {"pe": 14, "pb": 11}}
    assert holds(read(club, text)[0]["sheet"], wanted) == wanted


def test_a_block_that_a_reply_quotes_whole(club):
    quoted = "".join(f"> {line}\n" for line in BEAST.format("Head ...... 40\nTail ...... 25").splitlines())
    found = read(club, f"Here it is again.\nSorry for the marks.\n\n{quoted}\nHope that helps.\nDom")[0]
    assert [each["points"] for each in found["sheet"]["locations"]] == [40, 25]


def test_a_table_that_comes_a_column_at_a_time(club):
    sheet = read(club, "Mayfly\nCrew: One.\nM.D.C. by Location:\n* Head\nArms (2)\nMain Body\n50\n35 each\n135")[0][
        "sheet"
    ]
    assert (sheet["max_mdc"], [each["points"] for each in sheet["locations"]]) == (135, [50, 35])


def test_a_flying_speed_is_no_speed_on_the_ground(club):
    sheet = read(club, "Gyro\nCrew: One.\nM.D.C.: 95\nSpeed: Flying, 240 km/h.")[0]["sheet"]
    assert (sheet["speed_kmh"], sheet["fly_kmh"]) == (None, 240)


def test_all_the_scores_again_after_a_weapon_are_another_character_though_nothing_names_it(club):
    block = PERSON.format("Weapon: Cane, 1D8").partition("\n")[2]
    assert [len(each["sheet"]["weapons"]) for each in preview(club, block * 3)["characters"]] == [1, 1, 1]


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


@pytest.mark.parametrize("title", ["4a. Pim Reed (3rd level, Anarchist)", "Pim Reed - anarchist, lvl 3"])
def test_a_title_with_a_level_beside_it_begins_a_block(club, title):
    text = f"Old Chaff\nmdc 210, hf 15\nbite 4d6 md\n{title}\nhp 13 / sdc 16\npp 15, spd 20\n2 att"
    wanted = {"name": "Pim Reed", "sheet": {"level": 3, "alignment": "anarchist"}, "derived": {"actions": 2}}
    assert holds(preview(club, text)["characters"][1], wanted) == wanted


def test_a_short_line_among_long_ones_was_not_wrapped(club):
    long = "remember to tell them about the ledger before they leave the mill, or else\n" * 3
    sheet = read(club, PERSON.format(f"Init +2, strike +3, parry +5, dodge +5\nhalf plate 60 mdc\n{long}"))[0]["sheet"]
    assert [each["points"] for each in sheet["armour"]] == [60]


def test_a_name_from_a_label_far_above_its_facts_is_a_guess(club):
    text = "Junk Sunday: two guns\n\nIt began life as a tool in a quarry.\n\nDamage: 5D6 M.D.\nRange: 40 m"
    assert "is a guess" in " ".join(paste(club, "weapons", text)["warnings"])


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        ("\nRear Loading\nRamp — 85\nMain Body — 340", [("Rear Loading Ramp", 85)]),
        (" Main Body 340, Head 75, Legs (2)\n85 each.", [("Head", 75), ("Legs (2)", 85)]),
    ],
)
def test_a_location_that_wraps(club, rows, wanted):
    sheet = read(club, f"Drover\nCrew: Two.\nM.D.C. by Location:{rows}")[0]["sheet"]
    assert [(each["name"], each["points"]) for each in sheet["locations"]] == wanted


def test_a_title_with_its_letters_apart_and_commas_for_dots(club):
    text = (
        PERSON.format("").replace("Pim Reed", "P I M   R E E D").replace("M.E. 10", "M,E. 15").replace("P.S.", "P.S,")
    )
    wanted = {"name": "PIM REED", "sheet": {"attributes": {"me": 15, "ps": 12}}}
    assert holds(read(club, text)[0], wanted) == wanted


@pytest.mark.parametrize(("opening", "count"), [("A lookout.", 2), ("In wolf form she is faster.", 1)])
def test_a_paragraph_with_all_the_attributes_again_is_another_character(club, opening, count):
    figures = " ".join(PERSON.format("").splitlines()[1:])
    assert len(preview(club, f"Pim Reed\n{figures}\n\n{opening} {figures}")["characters"]) == count


def test_a_rosters_armour_as_people_write_it(club):
    reply = preview(club, "Name;Armor MDC;Armor\nAda;;Boiler plate (70 MDC)\nPim;;Jack 22 S.D.C.\nCob;35.0;Shell")
    worn = [suit for each in reply["characters"] for suit in each["sheet"]["armour"]]
    assert [(each["name"], each["points"], each["mega"]) for each in worn] == [
        ("Boiler plate", 70, True),
        ("Jack", 22, False),
        ("Shell", 35, True),
    ]


def test_a_title_with_a_long_remark_does_not_run_on_into_its_figures(club):
    thing = "Threshing Thing - in silo 2, only if she finishes the chant\nmdc 180, HF 14, ps 32\nbite 2d4 md"
    found = preview(club, f"{PERSON.format('')}\n{thing}")["characters"]
    assert [(each["name"][:15], each["sheet"]["max_mdc"]) for each in found] == [
        ("Pim Reed", None),
        ("Threshing Thing", 180),
    ]


def test_a_label_that_begins_with_m_is_no_unit_of_the_figure_above(club):
    text = "Rôdeur\nI.Q. 7, M.E. 12, M.A. 4, P.S. 29 (force surnaturelle), Vitesse 33\nM.D.C. : 140"
    wanted = {"attributes": {"spd": 33}, "max_mdc": 140, "strength": "supernatural"}
    assert holds(read(club, text)[0]["sheet"], wanted) == wanted


@pytest.mark.parametrize(
    "head", ["Dice in the Glovebox\nTuesday, March 9, 2021\nPim Reed", "Edit Show to Players\n\nPim Reed"]
)
def test_the_title_right_above_the_figures_is_the_name(club, head):
    assert read(club, PERSON.format("").replace("Pim Reed", head))[0]["name"] == "Pim Reed"


def test_a_title_that_may_go_on_below_is_a_guess(club):
    assert "is a guess" in read(club, PERSON.format("").replace("Pim Reed", "Pim Reed\nHalf-Track"))[1]


def test_a_reserve_in_a_sentence_is_no_power_and_a_bar_parts_facts(club):
    text = "Our psychic has about 90 ISP.\n\nKnuckle\nRange: 20 m | Duration: Instant | ISP: 5 | Damage: 4d6"
    reply = paste(club, "powers", text)
    assert [(each["name"], each["damage"]) for each in reply["results"]] == [("Knuckle", "4d6")]
    assert "no label" not in " ".join(reply["warnings"])


def test_a_band_across_a_spreadsheet_does_not_end_its_table(club):
    text = "Item\tDmg\tRange (m)\nPISTOLS\t\t\nIon Pistol\t2D6 MD\t150\nRIFLES\t\t\nLong Gun\t4D6 MD\t550"
    assert [each["range_m"] for each in paste(club, "weapons", text)["results"]] == [150, 550]


def test_a_model_number_is_no_hit_points(club):
    found = read(club, "HP-12 DUSTWREN BIKE\nCrew: One\nM.D.C.: 70")[0]
    assert (found["name"], found["kind"]) == ("HP-12 DUSTWREN BIKE", "object")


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


def test_nor_does_it_name_a_machines_weapon(club):
    text = "Skiff\nCrew: One\nM.D.C.: 70\nWeapon Systems:\nChin Gun\nRole: Defense.\nMega-Damage: 3D6\nRange: 90 m"
    assert [each["name"] for each in read(club, text)[0]["sheet"]["weapons"]] == ["Chin Gun"]


@pytest.mark.parametrize(
    ("told", "doubt"),
    [
        ("Essence: 4D6", "“Essence: 4D6” is on the sheet"),
        ("Crew: 1\nLand: 50 mph\nZenith: 280 mph; cruises at 90 mph", "280"),
    ],
)
def test_a_figure_under_such_a_label_is_doubted(club, told, doubt):
    assert doubt in read(club, f"Heron\nM.D.C.: 70\n{told}")[1]


def test_and_so_are_the_dice_of_a_weapon_that_was_missed(club):
    text = "Ion Gun\nDamage: 3D6\nRange: 90 m\nBill Hook\nHurts for: 2D4"
    assert "2D4" in " ".join(paste(club, "weapons", text)["warnings"])


def test_a_block_of_which_nothing_is_understood_is_not_dropped_in_silence(club):
    reply = preview(club, "Trike\nCrew: One\nM.D.C.: 70\n\nSurvey Gyro\nCrew: Two\nSturdiness: 115")
    assert "“Survey Gyro; Crew: Two; Sturdiness: 115” was not understood" in " ".join(reply["warnings"])


def test_a_name_that_is_one_of_several_titles_and_is_never_said_again_is_a_guess(club):
    text = PERSON.format("").replace(
        "Pim Reed", "Pim Reed\nNobody goes hungry there.\n\nOutward Looks\nBroad, stooped.\n"
    )
    assert "is a guess" in read(club, text)[1]


def test_the_last_weapon_of_a_machine_is_no_title_of_the_next(club):
    machine = "{}\nCrew: 2\nM.D.C. by Location:\nRotor: 30\nMain Body: 115\nArmament:\n1. Tail Flamer\nDamage: 3D6\n"
    found = preview(club, machine.format("PD-19 DROVER") + "\n" + machine.format("PD-27 THISTLE"))["characters"]
    assert [(each["name"], len(each["sheet"]["weapons"])) for each in found] == [
        ("PD-19 DROVER", 1),
        ("PD-27 THISTLE", 1),
    ]


def test_the_notes_below_a_roster_are_nobody(club):
    found = preview(club, "Name\tLevel\tIQ\nJory\t2\t9\n\nNotes\nCamp\tOld mill\nSession\t11\nAnsk\t7\t14")[
        "characters"
    ]
    assert ([each["name"] for each in found], "Session 11" in str(found[1]["warnings"])) == (["Jory", "Ansk"], True)


def test_spells_that_each_have_their_kind_below_their_name(club):
    text = "\n\n".join(f"{name}\nSpell\nRange: 9 m\nDuration: Instant\nP.P.E.: 9" for name in ("Tin Veil", "Glaze"))
    assert [each["name"] for each in paste(club, "powers", text)["results"]] == ["Tin Veil", "Glaze"]


def test_a_dash_after_the_heading_of_locations_is_no_hyphen(club):
    sheet = read(club, "Mayfly\nCrew: One.\nM.D.C. by location—\nHead: 70\nMain body: 280")[0]["sheet"]
    assert (sheet["max_mdc"], [each["points"] for each in sheet["locations"]]) == (280, [70])


def test_a_figure_that_comes_again_at_the_end_of_a_block_is_nobody_new(club):
    found = preview(club, PERSON.format("Hit Points: 99\n") + PERSON.format("").replace("Pim", "Ada"))["characters"]
    assert ([each["name"] for each in found], "99" in str(found[0]["warnings"])) == (["Pim Reed", "Ada Reed"], True)


def test_a_roster_with_short_headings_for_its_weapon_and_its_hide(club):
    wanted = {"natural_rating": 7, "weapons": [{"name": "Claws", "damage": "1d6"}]}
    assert holds(read(club, "Name\tNat. AR\tWeapon\tWeapon dmg\nSkulk\t7\tClaws\t1d6")[0]["sheet"], wanted) == wanted


def test_a_wikis_buttons_and_a_spells_school_name_nothing(club):
    text = "Tin Veil\nEdit  Talk (3)\nTin Veil\nSchool\nWards\nP.P.E. Cost\n24\nRange\n90 m\nDuration\nInstant"
    assert [each["name"] for each in paste(club, "powers", text)["results"]] == ["Tin Veil"]


def test_a_name_with_its_price_begins_a_weapon(club):
    text = "Ion Gun\nDamage: 3D6\nRange: 90 m\n\nHumming Billhook: 7,800 cr.\nDamage: 2D6"
    assert [each["name"] for each in paste(club, "weapons", text)["results"]] == ["Ion Gun", "Humming Billhook"]


def test_a_chance_that_went_with_the_markup_is_quoted(club):
    assert "Prowl 70%" in read(club, PERSON.format("{{Skill|Prowl 70%}}"))[1]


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


def test_a_machine_from_the_cells_of_a_spreadsheet(club):
    rows = "Crew|1\nTop ground speed|150 km/h\n\nLocation|Max MDC|Cost\nMain Body|130|700\nFans|25|900\nRudder|18|350"
    rows += "\n\nWeapon|Damage|Range|Payload\nIon Gun|5D6 MD|450 m|35\nHarpoon|2D6 MD|60 m|3"
    wanted = {"max_mdc": 130, "speed_kmh": 150, "locations": [{"points": 25}, {"points": 18}]}
    assert holds(read(club, f"Marsh Hare\n{rows}".replace("|", "\t"))[0]["sheet"], wanted) == wanted
