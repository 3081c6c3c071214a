"""How the games' own books set out their lists, in the original and in translation."""

import pytest

from tests.web.books import BEAST, PERSON, SPELL, doubts, holds, preview, read
from tests.web.test_book_text import paste


@pytest.mark.parametrize(
    "rows",
    [
        "M.D.C. by Location: *Rotor - 70, Wings (2) -\n60 each, **Main Body -\n285.",
        "M.D.C. by Location:\n* Rotor -\n70\nWings (2) -\n60 each\nMain Body -\n285",
        "M.D.C. by Location: Rotor (1): 70, Wings (2):\n60 each, Main Body: 285.",
        "M.D.C. by Location:\nRotor - 70\n* Eyes (4) - 60 each\nMain Body - 285",
        "Points de méga-dommages par partie : rotor 70 ; ailes (2) 60 chacune ; corps principal 285.",
        "M.D.C. par localisation : rotor 70, ailes (2) 60 chacune, corps principal 285. Le rotor est visé à -3.",
    ],
)
def test_a_list_of_locations_is_whole(club, rows):
    wanted = {"max_mdc": 285, "locations": [{"points": 70}, {"points": 60}]}
    assert holds(read(club, f"Gadfly\nCrew: One\n{rows}")[0]["sheet"], wanted) == wanted


def test_a_weapons_name_may_run_into_its_description(club):
    entry = "{} Rail Gun. It needs a tripod unless the user is very strong. Weight: 9 lbs. Damage: {}. Range: 9 m.\n"
    wanted = [{"name": "SM-5 Rail Gun", "damage": "2d6"}, {"name": "SM-9 Rail Gun", "damage": "4d6"}]
    found = paste(club, "weapons", entry.format("SM-5", "2D6") + entry.format("SM-9", "4D6"))["results"]
    assert holds(found, wanted) == wanted


def test_each_kind_of_round_may_have_a_line(club):
    text = "Lobber\nMega-Damage: Fragmentation: 4D6 M.D.\nPlasma Grenade: 6D6 M.D.\nRange: 365 m\nPayload: 8"
    wanted = [{"name": "Lobber", "damage": "4d6", "range_m": 365, "ammo": 8}]
    assert holds(paste(club, "weapons", text)["results"], wanted) == wanted


def test_a_natural_attack_may_be_told_before_its_range(club):
    told = "Cinder Spit: A gob of peat inflicts 5D6 M.D. to all in its way. Range: 90 feet."
    wanted = [{"name": "Cinder Spit", "damage": "5d6", "range_m": 27}]
    assert holds(read(club, BEAST.format(told))[0]["sheet"]["weapons"], wanted) == wanted


def test_a_list_of_powers_under_a_label_that_is_not_known_is_quoted_though_others_were_read(club):
    told = "P.P.E.: 90\nPsionics: Hear the Lie (6)\n\nHis usual tricks: Weigh the Purse (4), Road of Coals (35)."
    assert "Weigh the Purse (4)" in " ".join(doubts(read(club, PERSON.format(told))[0]))


@pytest.mark.parametrize("duration", ["Une minute par niveau", "A minute"])
def test_a_duration_may_be_counted_by_an_article(club, duration):
    assert paste(club, "powers", SPELL.format("9 m", "").replace("2 minutes", duration))["results"][0]["rounds"] == 4


@pytest.mark.parametrize(
    ("told", "wanted"),
    [
        ("Armure : Gambison (Valeur d’Armure 13, 38 C.D.S.)", {"armour": [{"rating": 13, "points": 38}]}),
        ("Classe d'armure (C.A.) naturelle : 15", {"natural_rating": 15}),
        ("Niveau effectif : 4\nBourse : 340 pièces d'or", {"level": 4, "money": 340}),
        ("niveau 4, 9 850 xp", {"xp": 9850}),
        ("Armes : Gaffe (3D6 M.D.) et pistolet à braises (2D6 M.D.)", {"weapons": [{}, {"damage": "2d6"}]}),
        (
            "Capacités naturelles : ne subit que la moitié des dommages du feu. Le froid ne lui fait aucun mal.",
            {"resistances": [{"kind": "fire", "factor": 0.5}, {"kind": "cold", "factor": 0}]},
        ),
    ],
)
def test_what_a_translation_says(club, told, wanted):
    assert holds(read(club, f"Furet\nPoints de vie : 42\nC.D.S. : 10\n{told}")[0]["sheet"], wanted) == wanted


def test_a_line_may_break_after_any_label_or_inside_a_term(club):
    text = (
        "Garrigue\nCalibre : 9 mm. Alimentation :\nchargeur de 30. Dégâts : 2D6 par balle, 6D6 par rafale de 5 balles."
    )
    assert paste(club, "weapons", text)["results"][0]["ammo"] == 30
    told = "Armure : Gambison de cuir clouté et cousu (Valeur\nd'Armure 13, 38 C.D.S.)"
    assert read(club, f"Furet\nPoints de vie : 42\n{told}")[0]["sheet"]["armour"][0]["rating"] == 13


def test_a_pages_number_may_stand_among_the_lines_of_a_sentence(club):
    told = "P.P.E.: 9\nSpells: Feel the Glass Fall (2) and Honest Face\n181\n(5), Ink to Smoke (6)."
    assert [each["cost"] for each in read(club, PERSON.format(told))[0]["sheet"]["powers"]] == [2, 5, 6]


@pytest.mark.parametrize(
    "told",
    [
        "Spit: 2D6 M.D. (12 m). Victims who fail to save vs non-lethal poison (16 or higher) are -3 to strike.",
        "Requires a called shot at -3 to strike. Reduce speed by 15%\nfor each leg lost.",
    ],
)
def test_a_penalty_in_a_note_is_neither_a_bonus_nor_a_skill(club, told):
    found = read(club, BEAST.format(told))[0]
    assert (found["derived"]["bonuses"]["strike"], found["sheet"]["skills"]) == (0, [])


@pytest.mark.parametrize(
    ("told", "wanted"),
    [
        ("Armor: Gull Suit (helmet 40 M.D.C., arms 22, main body 85 M.D.C.).", {"armour": [{"points": 85}]}),
        (
            "Weapons:\n2) Rocket Pods (2). Mega-Damage: 6D6 M.D. Range: 6000 feet. Payload: 28.",
            {"weapons": [{"name": "Rocket Pods (2)", "ammo": 28}]},
        ),
        ("Armes :\nTube\nDégâts : 6D6 MD (rayon de souffle : 3 m)\nPortée : 90 m", {"weapons": [{"radius_m": 3}]}),
        ("Attaques : 3\nPoing retenu : 1D4 MD\nPoing (pleine force) : 2D4 MD", {"punch": "2d4", "weapons": []}),
    ],
)
def test_the_figure_that_counts_need_not_come_first(club, told, wanted):
    assert holds(read(club, BEAST.format(told))[0]["sheet"], wanted) == wanted


@pytest.mark.parametrize("name", ["HF-8 “Deacon” Laser Pistol", "HF-27 Ion Pulse Rifle"])
def test_a_models_letters_may_be_those_of_a_label(club, name):
    text = f"Forge Small Arms\n{name}\nIt is sold in every post along the river.\nDamage: 2D4\nRange: 9 m"
    assert paste(club, "weapons", text)["results"][0]["name"] == name


def test_a_name_is_a_guess_if_a_weapons_title_stands_between_it_and_its_facts(club):
    text = "Forge Works\nLevel 3 Laser Pistol\nIt is sold in every post along the river.\nDamage: 2D4\nRange: 9 m"
    assert "is a guess" in " ".join(paste(club, "weapons", text)["warnings"])


def test_passengers_may_have_a_line_of_their_own(club):
    text = "Beffroi\nÉquipage : Trois.\nPeut également accueillir deux passagers.\nMDC : corps principal 590, tête 90"
    assert read(club, text)[0]["sheet"]["seats"] == 5


@pytest.mark.parametrize("crew", ["Class: Scout Suit. Crew: One.", "It has one seat."])
def test_two_machines_need_no_gap_between_them(club, crew):
    suit = "{}\n{}\nM.D.C. by Location:\nHead - 50\nMain Body - {}\nWeapons: Laser, 2D4 M.D.\nMarket Cost: 9 credits.\n"
    text = suit.format("SV-3 Petrel Power Armor", crew, 155) + suit.format("SV-8 Walrus Power Armor", crew, 340)
    found = [(each["name"], each["sheet"]["max_mdc"]) for each in preview(club, text)["characters"]]
    assert found == [("SV-3 Petrel Power Armor", 155), ("SV-8 Walrus Power Armor", 340)]


@pytest.mark.parametrize(
    "between", ["149\nChapter Six: Tools of the Trade", "Tolliver and Kane | 205", "Smoke: No damage.", "Section."]
)
def test_what_stands_between_two_facts_does_not_part_them(club, between):
    gap = " " if between.startswith("Smoke") else "\n"
    text = f"● TK-P2 Caster. It is slow and hot, and much loved. Mega-Damage: 3D6 M.D.{gap}{between}\nRange: 9 m.\n"
    reply = paste(club, "weapons", text.replace("P2", "P1") + text)
    assert [(each["name"], each["range_m"]) for each in reply["results"]] == [("TK-P1 Caster", 9), ("TK-P2 Caster", 9)]


@pytest.mark.parametrize(
    ("told", "wanted"),
    [
        ("P.P.E.: 9. Horror Factor:\n12. Alignment: Diabolic.", {"horror_factor": 12}),
        ("P.S. 31; all are supernatural.", {"strength": "supernatural"}),
        ("I.S.P.: 9\nPsionic Powers: Sensitive: Overhear (4). Super: Needle (20).", {"powers": [{}, {"cost": 20}]}),
        (
            "I.S.P.: 9\nPsionic Powers: Ignore the Wound (6), Rider's Trance\n(4) and Iron Vow (12).",
            {"powers": [{}] * 3},
        ),
        ("Weapons & Equipment: Palm laser (1D6 M.D.), a black bag", {"weapons": [{}], "gear": [{}]}),
        ("Damage: Claws do 2D6+2 and the bite does 1D8.", {"weapons": [{}, {"damage": "1d8"}]}),
    ],
)
def test_what_a_bestiary_says(club, told, wanted):
    assert holds(read(club, BEAST.format(told))[0]["sheet"], wanted) == wanted


def test_a_row_between_two_gaps_that_names_no_part_is_doubted(club):
    text = "Sexton\nCrew: One\nM.D.C. by Location\nHead 70\n\nWexford Motors 2nd Printing 152\n\nArm 90\nMain Body 300"
    assert ["Wexford" in each for each in doubts(read(club, text)[0])] == [True]


def test_a_paragraph_may_open_with_a_name_that_says_nothing_of_its_kind(club):
    entry = "{}. It lobs a ball of compressed storm.\nWeight: 9 lbs. Damage: 2D6. Range: 9 m.\n\n"
    found = paste(club, "weapons", entry.format("Hail Caster") + entry.format("Thunder Jug"))["results"]
    assert [each["name"] for each in found] == ["Hail Caster", "Thunder Jug"]
