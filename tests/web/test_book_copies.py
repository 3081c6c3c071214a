"""A copy out of a PDF, a chat or a notebook gives what the clean text would, and raises no idle doubt."""

import pytest

from tests.web.books import BEAST, PERSON, doubts, holds, read


@pytest.mark.parametrize(
    ("told", "sheet"),
    [
        (
            "Armor: Tyre vest\nArmor MDC: 15\nWeapon: Pipe rifle\nWpn damage: 3d6 SDC",
            {"armour": [{"name": "Tyre vest", "points": 15}], "weapons": [{"name": "Pipe rifle", "damage": "3d6"}]},
        ),
        ("Armor: Harness, 95 MDC; hatch shield, 15 MDC", {"armour": [{"points": 95}, {"points": 15}]}),
        ("Armor: Quilted chitin vest, 30\nMDC.", {"armour": [{"name": "Quilted chitin vest", "points": 30}]}),
        ("Damage: Talons inflict 2D6 S.D.C. and the beak 1D8 S.D.C.", {"weapons": [{}, {"damage": "1d8"}]}),
        ("GM note: 2D4 of her hatchlings are near.", {"weapons": []}),
        ("I.S.P.: 40\nPsi: Count Hearts (2 ISP), Stumble (5 ISP, loud)", {"powers": [{"cost": 2}, {"cost": 5}]}),
        ("Armor: Heavy suit, 95 M.D.C., and a riot shield, 30 M.D.C.", {"armour": [{}, {"points": 30}]}),
        ("Skills: Law 80%, Tracking 65% and\nRadio: Basic 90%.", {"skills": [{}, {}, {}]}),
        ("Miscreant human, 4th level", {"alignment": "miscreant", "level": 4}),
        ("Weapon: .32 automatic, 2D6 S.D.C., 7 rounds.", {"weapons": [{"name": ".32 automatic", "ammo": 7}]}),
        (
            "Weapon: Survey rifle | Damage: 3D6 M.D. | Range: 2000 ft | Ammo: 20",
            {"weapons": [{"range_m": 610, "ammo": 20}]},
        ),
        (
            "\uf0b7 Level: 3\nS.D.C. by Location:\nHead—1O\nTail ..... ..... 9\nFins (2) . . 5 each",
            {"locations": [{"points": 10}, {}, {}]},
        ),
        ("Armor: Wader patrol suit with 65\nM.D.C. (dented)", {"armour": [{"points": 65}]}),
        ("Horror Fac tor: 12", {"horror_factor": 12}),
        ("Weapons: Revolver, 3D6 damage, 6 rounds. Sword cane, 2D4 damage.", {"weapons": [{"ammo": 6}, {}]}),
        ("P.P.E.: 30\nSPELLS\nGrey Breath ...... 4\nDew Step ...... 7", {"powers": [{"cost": 4}, {"cost": 7}]}),
        (
            "P.P.E.: 30\nMagic\n* Kettle Fog, 5 P.P.E.\n* Latch and Bar, 8 P.P.E.",
            {"powers": [{"cost": 5}, {"cost": 8}]},
        ),
        ("Armor: Weir-guard scale (A.R. 15, S.D.C.\n85)", {"armour": [{"rating": 15, "points": 85}]}),
        ("Natural Abilities: Regenerates 1D6 x\n10 M.D.C. per minute.", {"regeneration": {"dice": "1d6x10"}}),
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


def test_a_short_line_among_long_ones_was_not_wrapped(club):
    long = "remember to tell them about the ledger before they leave the mill, or else\n" * 3
    sheet = read(club, PERSON.format(f"Init +2, strike +3, parry +5, dodge +5\nhalf plate 60 mdc\n{long}"))[0]["sheet"]
    assert [each["points"] for each in sheet["armour"]] == [60]


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        ("\nRear Loading\nRamp — 85\nMain Body — 340", [("Rear Loading Ramp", 85)]),
        (" Main Body 340, Head 75, Legs (2)\n85 each.", [("Head", 75), ("Legs", 85)]),
    ],
)
def test_a_location_that_wraps(club, rows, wanted):
    sheet = read(club, f"Drover\nCrew: Two.\nM.D.C. by Location:{rows}")[0]["sheet"]
    assert [(each["name"], each["points"]) for each in sheet["locations"]] == wanted


def test_a_label_that_begins_with_m_is_no_unit_of_the_figure_above(club):
    text = "Rôdeur\nI.Q. 7, M.E. 12, M.A. 4, P.S. 29 (force surnaturelle), Vitesse 33\nM.D.C. : 140"
    wanted = {"attributes": {"spd": 33}, "max_mdc": 140, "strength": "supernatural"}
    assert holds(read(club, text)[0]["sheet"], wanted) == wanted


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


def test_a_dash_after_the_heading_of_locations_is_no_hyphen(club):
    sheet = read(club, "Mayfly\nCrew: One.\nM.D.C. by location—\nHead: 70\nMain body: 280")[0]["sheet"]
    assert (sheet["max_mdc"], [each["points"] for each in sheet["locations"]]) == (280, [70])


def test_a_chance_that_went_with_the_markup_is_quoted(club):
    assert "Prowl 70%" in read(club, PERSON.format("{{Skill|Prowl 70%}}"))[1]


def test_a_machine_from_the_cells_of_a_spreadsheet(club):
    rows = "Crew|1\nTop ground speed|150 km/h\n\nLocation|Max MDC|Cost\nMain Body|130|700\nFans|25|900\nRudder|18|350"
    rows += "\n\nWeapon|Damage|Range|Payload\nIon Gun|5D6 MD|450 m|35\nHarpoon|2D6 MD|60 m|3"
    wanted = {"max_mdc": 130, "speed_kmh": 150, "locations": [{"points": 25}, {"points": 18}]}
    assert holds(read(club, f"Marsh Hare\n{rows}".replace("|", "\t"))[0]["sheet"], wanted) == wanted


@pytest.mark.parametrize("folio", ["Gannet Locks • 31", "– 27 –"])
def test_a_page_may_turn_in_the_middle_of_a_list(club, folio):
    found, _warnings = read(club, PERSON.format(f"Bonuses: +3 on initiative, +7\n{folio}\nto parry and dodge."))
    assert (found["derived"]["bonuses"]["dodge"], doubts(found)) == (7, [])


def test_a_sentence_after_a_figure_may_give_an_armour(club):
    sheet = read(club, PERSON.format("P.P.E.: 19. Wears bolt-on infantry plating with 240 M.D.C."))[0]["sheet"]
    assert ([suit["points"] for suit in sheet["armour"]], sheet["locations"]) == ([240], [])


@pytest.mark.parametrize(("other", "is_mounted"), [("Chin Laser", True), ("Tail Gun", False)])
def test_a_weapon_is_mounted_on_the_only_location_of_its_kind(club, other, is_mounted):
    rows = "Walker\nCrew: Two\nM.D.C. by Location:\nShoulder Rail Gun - 90\nMain Body - 380"
    sheet = read(club, f"{rows}\nWeapons: Thumper Rail Gun 6D6 M.D., {other} 2D6 M.D.")[0]["sheet"]
    assert [bool(each["location"]) for each in sheet["weapons"]] == [is_mounted, False]


def test_the_rating_of_a_door_is_no_natural_one(club):
    text = "Hask\nThe door is barred from within (A.R. 10, 80 S.D.C.). He has 30 hit points and a P.S. of 14."
    sheet = read(club, text)[0]["sheet"]
    assert (sheet["max_hp"], sheet["natural_rating"]) == (30, None)


def test_a_sentence_may_add_its_bonuses_to_those_of_the_attributes(club):
    text = "Corwin\nI.Q. 9, P.P. 20\nHit Points: 42\nIn addition to his attribute bonuses he has +1 to strike."
    assert read(club, text)[0]["derived"]["bonuses"]["strike"] == 1 + 3
