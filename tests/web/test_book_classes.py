"""What a class's write-up says of its pools and of the skills that it may pick."""

import pytest

from tests.web.books import holds
from tests.web.test_book_text import paste

SCOUT = "Scout O.C.C.\n{}\nO.C.C. Related Skills: Select two.\n{}"
LEFT = "Line 4: in Scout, this is left to the GM: {}."


@pytest.mark.parametrize(
    ("line", "bonuses", "named", "barred", "is_left"),
    [
        ("Domestic: Any (+5%)", [5], {}, [], False),
        ("Espionage: Detect Ambush and Tracking only (+10%).", [], {"Detect Ambush": 10, "Tracking": 10}, [], False),
        ("Medical: First Aid or Holistic Medicine only", [], {"First Aid": 0, "Holistic Medicine": 0}, [], False),
        ("Electrical: Basic only", [], {"Basic Electronics": 0}, [], False),
        ("Science: Math only (+5%)", [], {"Mathematics": 5, "Mathematics: Advanced": 5}, [], False),
        ("Medical: Any, except Pathology (+5%)", [5], {}, ["Pathology"], False),
        ("Rogue: Any (+5% to Streetwise only)", [0], {"Streetwise": 5}, [], False),
        ("Pilot: Ground vehicles only (+10%)", [10], {}, [], True),
        ("Pilot: Any except Truck and anything that flies", [0], {}, ["Truck"], True),
    ],
)
def test_a_category_and_its_limits(club, line, bonuses, named, barred, is_left):
    reply = paste(club, "classes", SCOUT.format("", line))
    (scout,) = reply["results"]
    assert [each["bonus"] for each in scout["categories"]] == bonuses
    assert (scout["related_skills"], scout["barred_skills"]) == (named, barred)
    assert reply["warnings"] == [LEFT.format(line)] * is_left


@pytest.mark.parametrize(
    ("line", "wanted", "warnings"),
    [
        ("P.P.E.: 1D4x10 plus P.E. attribute number.", ["1d4x10", 1, None, 0], []),
        ("I.S.P.: M.E. x2, plus 10 per level.", [None, 0, None, 2], []),
        ("P.P.E.: 3D6 + M.E.", ["3d6", 0, None, 0], ["Line 2: in Scout, this is left to the GM: M.E."]),
    ],
)
def test_an_attribute_in_a_pool(club, line, wanted, warnings):
    reply = paste(club, "classes", SCOUT.format(line, "Domestic: Any"))
    assert [reply["results"][0][key] for key in ("ppe", "ppe_from_pe", "isp", "isp_from_me")] == wanted
    assert [warning.rstrip(".") for warning in reply["warnings"]] == [warning.rstrip(".") for warning in warnings]


def test_a_class_in_french(club):
    text = (
        "Passeur O.C.C.\nCaractéristiques requises : IQ 10\nP.P.E. : 2D4x10 plus P.E., +1D6 par niveau.\n"
        "Compétences liées : Choisissez cinq compétences, plus une aux niveaux 3 et 6.\n"
        "Espionnage : Pistage seulement (+10 %)\nPhysique : Toutes sauf Boxe\nTechnique : Toutes (+5 %)\nArmée : Aucune"
    )
    reply = paste(club, "classes", text)
    wanted = {"minimums": {"iq": 10}, "each_level": {"ppe": "1d6"}, "description": ""}
    wanted |= {
        "categories": [{"name": "Physical"}, {"name": "Technical", "bonus": 5}],
        "related_skills": {"Tracking": 10},
    }
    wanted |= {
        "barred_physical_skills": ["Boxing"],
        "picks": [{"related": 5}, {"level": 3}, {"level": 6, "related": 1}],
    }
    assert (holds(reply["results"], [wanted]), reply["warnings"]) == ([wanted], [])


def test_dice_that_a_pool_has_no_place_for_are_quoted(club):
    (warning,) = paste(club, "classes", SCOUT.format("P.P.E.: 2D4x10, and 1D6 as it grows.", "Domestic: Any"))[
        "warnings"
    ]
    assert "1D6 as it grows" in warning


def test_a_skill_that_a_class_has_at_98(club):
    reply = paste(club, "classes", "Scout O.C.C.\nO.C.C. Skills:\nProwl at 98%.")
    assert (reply["results"][0]["skill_bonuses"], reply["warnings"]) == ({"Prowl": 98 - 25}, [])


def test_two_columns_that_each_have_bullets(club):
    reply = paste(club, "classes", "Scout O.C.C.\nO.C.C. SKILLS\n» Sewing       » Barter +8%\n» Cook +5%     » Prowl")
    assert reply["results"][0]["skill_bonuses"] == {"Sewing": 0, "Barter": 8, "Cook": 5, "Prowl": 0}


@pytest.mark.parametrize(
    "lines",
    [
        "O.C.C. Skills: Prowl (+5%), W.P. Shield and Hand to Hand: Expert.",
        "O.C.C. Skills: Prowl (+5%), W.P. Shield, and Hand to Hand: Expert.",
        "O.C.C. Skills: Prowl (+5%), W.P. Shield, Hand to Hand:\nExpert.",
        "Hand to hand - starts with Expert, and may buy Assassin\nO.C.C. Skills: Prowl (+5%)",
    ],
)
def test_a_style_wherever_it_stands(club, lines):
    (found,) = paste(club, "classes", f"Toll Keeper O.C.C.\n{lines}")["results"]
    assert found["style"].lower() == "expert"


def test_a_style_that_was_not_read_has_a_warning(club):
    reply = paste(club, "classes", "Toll Keeper O.C.C.\nHand to Hand: Brawler\nO.C.C. Skills: Prowl (+5%)")
    assert "Line 2: check “Hand to Hand: Brawler”" in " ".join(reply["warnings"])


def test_a_title_in_capitals_is_no_guess(club):
    reply = paste(club, "classes", "THE TOLL KEEPER O.C.C.\nO.C.C. Skills: Prowl (+5%)")
    assert (reply["results"][0]["name"], reply["warnings"]) == ("TOLL KEEPER", [])


def test_its_spells_and_its_money_are_said_to_be_left_out(club):
    reply = paste(club, "classes", SCOUT.format("Initial Spells: Tin Veil.", "Money: 2D6x100 credits."))
    assert reply["warnings"] == [
        "Line 2: in Scout, this is left to the GM: Tin Veil.",
        "Line 4: in Scout, this is left to the GM: 2D6x100 credits.",
    ]
