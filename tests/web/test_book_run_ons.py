"""Names, labels and lists that run on: into their text, over the end of a line, or across a page."""

import pytest

from tests.web.books import BEAST, PERSON, TRUCK, holds, preview, read
from tests.web.test_book_french import BEAST as BETE
from tests.web.test_book_text import paste

CLAWS = [{"name": "claws", "damage": "4d6"}]
GRENADES = (
    "Drum Launcher\nMega-Damage: Fragmentation: 4D6 M.D. Armor Piercing: 1D4x10 M.D.\nSmoke: No damage.\n"
    "Rate of Fire: One.\nEffective Range: 100 m.\nPayload: 6"
)
IN_ENGLISH = {
    "Weapons: Ion Rifle: fires a bolt doing 2D6 M.D.": {"weapons": [{"name": "Ion Rifle", "damage": "2d6"}]},
    "Weapons: A pistol (Range: 135 feet/41 m, Damage: 3D6, Payload: 15 rounds).": {
        "weapons": [{"damage": "3d6", "range_m": 41, "ammo": 15}]
    },
    "Damage: Claws inflict 2D6 points of damage and the bite does 1D8.": {
        "weapons": [{"damage": "2d6"}, {"name": "bite", "damage": "1d8"}]
    },
    "Hand to Hand Combat: Restrained punch 1D4 M.D., full strength\npunch 2D6 M.D., kick 2D8 M.D.": {
        "punch": "2d6",
        "weapons": [{"name": "kick", "damage": "2d8"}],
    },
    "Vibro-Hook\nMega-Damage: 2D6 M.D. (1D8 S.D.C. when off).\nRange: 6 feet": {"weapons": [{"mega": True}]},
    GRENADES: {"weapons": [{"damage": "4d6", "range_m": 100, "ammo": 6}]},
    "Weapons:\nIon Carbine. Range: 300 m. Mega-Damage:\n\nPeople of Note 115\n\n3D6 M.D. Payload: 30 shots.": {
        "weapons": [{"name": "Ion Carbine", "damage": "3d6", "range_m": 300, "ammo": 30}]
    },
    "Attacks per Melee: Four. Skills of\nNote: Prowl 55%, Pick Pockets 45%.": {
        "skills": [{"name": "Prowl"}, {"name": "Pick Pockets"}]
    },
    "P.P.E.: 9\nMagic: Knows only the following spells: False Peal (4), Snuff (2).": {
        "powers": [{"name": "False Peal", "cost": 4}, {"name": "Snuff"}]
    },
    "Armor: Flex Plate. M.D.C. by Location: Helmet 35, Main Body 48. She also has 2 bucklers.": {
        "armour": [{"points": 48}]
    },
    "Armor: None; his goons wear vests (A.R. 10, 50 S.D.C.).": {"armour": []},
    "O.C.C.: 6th level Knight (27,150 experience points).": {"level": 6, "xp": 27_150},
    "Weapons: Hornet Ion Pistol (2D6 M.D., 12 shots), knife (1D6) and two grenades (4D6 M.D. each).": {
        "weapons": [
            {"proficiency": "Energy Pistol", "ammo": 12},
            {"ammo": None},
            {"ammo": 2, "reload_with": "grenades"},
        ]
    },
    "Weapons:\n1 - Nose Laser (1)\nMega-Damage: 3D6 M.D.\nRange: 900 m": {"weapons": [{"name": "Nose Laser"}]},
    "Weapons:\nHer father's revolver. Damage: 4D6. Range: 46 m.": {"weapons": [{"name": "Her father's revolver"}]},
    "Alignment: Miscreant. Average Level: 2nd.": {"level": 2},
    "Level: 4 (XP: 11,800)": {"level": 4, "xp": 11_800},
    "Experience Level: Fifth. Current experience is 19,750 points.": {"level": 5, "xp": 19_750},
    "Cash on hand: 2,150 credits": {"money": 2150},
    "He has 62 gold on him.": {"money": 62},
    "He has 5,000 credits on his head.": {"money": 0},
}
IN_FRENCH = {
    "Armes :\n1. Pistolet « Roquet ». Méga-dégâts : 3D4 M.D. Portée : 120 m.\n2. Coutelas. Dégâts : 1D6 D.M.": {
        "weapons": [{"damage": "3d4", "range_m": 120}, {"damage": "1d6", "mega": True}]
    },
    "Dégâts : La morsure inflige 6D6 M.D. et les serres 5D6 M.D.": {"weapons": [{"damage": "6d6"}, {"damage": "5d6"}]},
    "Armes : Une rapière qui inflige 3D4 M.D., et un pistolet (2D4 C.D.S. par tir ; portée 35 m ; 21 tirs).": {
        "weapons": [{"name": "rapière"}, {"name": "pistolet", "range_m": 35}]
    },
    "Armure : Draveur (C.M.D. : corps principal 75, casque 40).": {"armour": [{"points": 75}]},
    "Armure : harnais (90 C.D.M.) et pavois (40 C.D.M.)": {"armour": [{"points": 90}, {"points": 40}]},
    "Armure : cuir clouté (I.A. 13, 38 CDS)": {"armour": [{"rating": 13, "points": 38}]},
    "Taux d'armure (T.A.) naturel : 12": {"natural_rating": 12},
    "La force et l'endurance sont surnaturelles.": {"strength": "supernatural"},
    "Capacités naturelles : résistante au feu.": {"resistances": [{"kind": "fire", "factor": 0.5}]},
    "Possède 62 pièces d'or.": {"money": 62},
}


@pytest.mark.parametrize(("told", "wanted"), IN_ENGLISH.items())
def test_in_english(club, told, wanted):
    assert holds(read(club, PERSON.format(told))[0]["sheet"], wanted) == wanted


@pytest.mark.parametrize(("told", "wanted"), IN_FRENCH.items())
def test_in_french(club, told, wanted):
    assert holds(read(club, BETE.format(told))[0]["sheet"], wanted) == wanted


def test_the_attacks_after_a_blow_that_wraps_are_kept(club):
    told = "Damage: Restrained punch 5D6 S.D.C., full strength punch 3D6 M.D., power\npunch 6D6 M.D., claws 4D6 M.D."
    assert holds(read(club, BEAST.format(told))[0]["sheet"]["weapons"][-1:], CLAWS) == CLAWS


@pytest.mark.parametrize("told", ["-6 to strike for 1D4 melees.", "-6 pour frapper pendant 1D4 rounds."])
def test_a_penalty_that_wears_off_is_not_the_creatures_own(club, told):
    found, _warnings = read(club, BEAST.format(f"Spit: 2D4 M.D.\n{told}\nBonuses: +4 to strike"))
    assert found["derived"]["bonuses"]["strike"] == 4


def test_a_machines_blows_may_be_told_in_french(club):
    told = "Corps à corps : Un coup de poing à pleine\npuissance inflige 1D6 M.D. et un coup de pied 2D4 M.D."
    found, _warnings = read(club, TRUCK.format("Un", f"Vitesse : à peine 9 km/h\n{told}"))
    assert (found["sheet"]["punch"], [each["damage"] for each in found["sheet"]["weapons"]]) == ("1d6", ["2d4"])


@pytest.mark.parametrize(
    ("told", "doubt"),
    [("Bite: 5D6 PDM", "was read as doing S.D.C. damage"), ("X.Y.Z.: 1D6x10+30", "check “X.Y.Z.: 1D6x10+30”")],
)
def test_initials_that_are_not_known_are_doubted(club, told, doubt):
    assert doubt in read(club, BEAST.format(told))[1]


def test_a_title_with_a_comma_still_begins_a_block(club):
    block = "{}, Quick Stats\n4th level thief. Alignment: Miscreant.\nI.Q. 11, P.S. 10\nHit Points: 27\nMoney: {} gold."
    found = preview(club, f"{block.format('Hobb Reed', 63)}\n\n{block.format('Big Marrow', 8)}")["characters"]
    assert [(each["name"], each["sheet"]["money"]) for each in found] == [("Hobb Reed", 63), ("Big Marrow", 8)]


def test_a_name_of_one_word_that_begins_a_paragraph_begins_an_entry(club):
    mortar = "Pack Mortar. Range: 600 feet. Mega-Damage: 1D6x10 M.D. Cost: 14,000 credits."
    hook = "Vibro-Boathook. A long pole that is made to cut the lines of a boarder.\nMega-Damage: 2D6 M.D."
    found = paste(club, "weapons", f"{mortar}\n\n{hook}")["results"]
    assert [(each["name"], each["damage"]) for each in found] == [("Pack Mortar", "1d6x10"), ("Vibro-Boathook", "2d6")]


def test_a_sentence_that_ends_in_ppe_does_not_take_the_next_title(club):
    spell = "{}\nRange: 30 feet.\nDuration: Instant.\nP.P.E.: 9\nAt sixth level it may be cast on others, for 20 P.P.E."
    found = paste(club, "powers", "\n".join(map(spell.format, ("Oak Mantle", "Sunder the Hearth"))))["results"]
    assert [each["name"] for each in found] == ["Oak Mantle", "Sunder the Hearth"]


def test_a_column_may_be_headed_as_an_entry_is_labelled(club):
    found = paste(club, "weapons", "Weapon | Damage | Effective Range | Magazine\nWren | 1D4 M.D. | 250 ft | 6")
    assert [(each["range_m"], each["ammo"]) for each in found["results"]] == [(76, 6)]


@pytest.mark.parametrize(
    ("cells", "wanted"),
    [
        ("6D6 M.D. (3 shots) | 24", [3, "6d6", 24]),
        ("6D6 M.D. (3 shots) | 20 bursts", [3, "6d6", 60]),
        ("30 rounds | 20 bursts", [None, None, 20]),
        ("10 rounds | 200", [10, None, 200]),
        ("— | 20 bursts", [None, None, 20]),
    ],
)
def test_a_column_of_bursts(club, cells, wanted):
    reply = paste(club, "weapons", f"Weapon | Damage | Burst | Payload\nWren | 1D4 M.D. | {cells}")
    assert [reply["results"][0][key] for key in ("burst", "burst_damage", "ammo")] == wanted
    assert ("no dice of its own" in " ".join(reply["warnings"])) == (cells == "30 rounds | 20 bursts")


def test_a_burst_with_no_count_is_left_out_with_a_warning(club):
    reply = paste(club, "weapons", "Weapon | Damage | Burst\nWren | 1D4 M.D. | 1D4x10")
    assert (reply["results"][0]["burst"], "1D4x10" in " ".join(reply["warnings"])) == (None, True)


def test_a_crash_is_no_weapon(club):
    text = (
        TRUCK.format("One", "") + "Depleting the main body stops it. The crash does 2D6x10 M.D. to anything underneath."
    )
    assert read(club, text)[0]["sheet"]["weapons"] == []


def test_a_payload_in_words_that_are_not_known_counts_with_a_warning(club):
    reply = paste(club, "weapons", "Weapon | Damage | Payload\nWren | 1D4 M.D. | 3 flasks")
    assert (reply["results"][0]["ammo"], "“3 flasks” was read as 3" in " ".join(reply["warnings"])) == (3, True)


def test_what_the_loss_of_a_part_costs_is_not_lent_to_the_pilot(club):
    text = "Aurochs\nÉquipage : un.\nCapacité de Méga-Dégâts (C.D.M.) par emplacement :\n"
    text += "Vigie – 85\nCorps principal – 520\n"
    text += "La destruction de la vigie aveugle le pilote : -3 pour toucher.\nBonus : +1 pour toucher."
    sheet = read(club, text)[0]["sheet"]
    assert (sheet["lends"]["strike"], [each["name"] for each in sheet["locations"]]) == (1, ["Vigie"])


def test_of_two_headings_for_one_thing_the_first_counts(club):
    reply = paste(club, "weapons", "Weapon | Damage | Range | Max Range\nWren | 1D4 M.D. | 50 m | 90 m")
    assert (reply["results"][0]["range_m"], "Left out: Max Range" in " ".join(reply["warnings"])) == (50, True)


def test_a_price_in_the_column_of_ranges_is_refused_by_its_line(club):
    reply = paste(club, "weapons", "Arme | Dégâts | Portée\nGaffe | 1D4 | 52 000 cr.", 400)
    assert "Line 2, column “Range (m)”" in str(reply)


@pytest.mark.parametrize(("text", "wraps"), [("Name\tDamage\nWren\t1D4", False), ("Wren Pistol\nDamage: 1D4", True)])
def test_a_table_is_shown_again_unwrapped(club, text, wraps):
    page = club.gm.browser.post(f"/{club.path}library/weapons/paste/", {"text": text, "preview": True})
    assert ('wrap="off"' not in page.text) == wraps
