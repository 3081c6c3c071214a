"""A damaged figure or label is mended where only one thing can be meant. Otherwise a warning quotes it."""

import pytest

from tests.web.books import BEAST, CLASS, PERSON, SPELL, TRUCK, doubts, holds, read
from tests.web.test_book_text import paste


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("P.P.E.: 1S", {"max_ppe": 15}),
        ("I.S.P. B0", {"max_isp": 80}),
        ("Horror Factor: I2", {"horror_factor": 12}),
        ("Armor: Ring coat, 4S S.D.C.", {"armour": [{"points": 45}]}),
        ("Weapons: Gaff 2 D6, Flail 3D 4", {"weapons": [{"damage": "2d6"}, {"damage": "3d4"}]}),
        ("Weapons: Bog Laser 1D6\nMD", {"weapons": [{"mega": True}]}),
        ("Weapons: Spit, 2D6 damage, range\n25 m", {"weapons": [{"range_m": 25}]}),
        ("Horor Factor: 14", {"horror_factor": 14}),
        ("Armor; Ring coat, 45 S.D.C.", {"armour": [{"points": 45}]}),
        ("Level of Experience. Ninth", {"level": 9}),
        ("Weapons: Pipe gun 3DG S.D.C.", {"weapons": [{"damage": "3d6"}]}),
        ("Levle: 6", {"level": 6}),
        ("Wepaons: Gaff 2D6", {"weapons": [{"name": "Gaff"}]}),
        ("Impervius to poison.", {"resistances": [{"kind": "poison", "factor": 0}]}),
    ],
)
def test_it_is_mended(club, text, wanted):
    found, warnings = read(club, PERSON.format(text))
    assert holds(found["sheet"], wanted) == wanted
    assert "misprinted" not in warnings


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("P.P.E.: 2!", "2!"),
        ("Skills: Prowl 4s%", "4s"),
        ("Skills: Prowl 4 5%", "4 5"),
        ("P.P.E.: 3 2", "3 2"),
        ("Weapons: Gaff 2D66", "2D66"),
        ("Weapons: Gaff 1D4xio", "1D4xio"),
        ("Weapons: Rifle 3D6, range 1,60 0 ft", "1,60 0"),
    ],
)
def test_it_is_quoted(club, text, quoted):
    assert f"Perhaps misprinted: {quoted}." in read(club, PERSON.format(text))[1]


@pytest.mark.parametrize(
    "text",
    [
        "Weapons: B2 Carbine 3D6",
        "Armor: Ring coat, A.R. 14, 70 S.D.C.",
        "Description: He is in his 40s, and imperious.",
        "Weight: 1 900 kg",
    ],
)
def test_what_only_looks_damaged_is_left_alone(club, text):
    assert doubts(read(club, PERSON.format(text))[0]) == []


def test_a_spell_s_cost_is_mended_or_quoted(club):
    assert paste(club, "powers", SPELL.format("Self", "").replace("9", "1S"))["results"][0]["cost"] == 15
    torn = SPELL.format("Self", "").replace("9", "2 5").replace("Tin", "Lead")
    assert "Perhaps misprinted: 2 5." in " ".join(paste(club, "powers", torn)["warnings"])


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (PERSON.format("").replace("P.S. 12", "P.S. 913"), "P.S. is 913, which is unusually high."),
        (PERSON.format("Attacks per melee: 44"), "Actions is 44"),
        (PERSON.format("Stench: nearby folk, -2 to parry"), "Check that it belongs there."),
        (PERSON.format("Skills: Prowl 455%"), "Prowl is 455"),
        (TRUCK.format("Two", "").replace("200", "20"), "Cab has more points than the main body."),
        (TRUCK.format("One, and a handful of passengers", ""), "a handful of passengers"),
        (TRUCK.format("One", "") + "\nArmor: flight suit (20 M.D.C.)", "Check that it belongs there."),
        (PERSON.format("Weapons: Gaff 2D6\n\nM.D. when wet"), "Gaff was read as doing S.D.C. damage."),
        (BEAST.format("Notes: Of the augmented sort, he has strength to spare."), "strength to spare"),
    ],
)
def test_an_unlikely_value_is_doubted(club, text, told):
    assert told in " ".join(doubts(read(club, text)[0]))


def test_a_range_with_no_unit_is_quoted(club):
    reply = paste(club, "weapons", "Item\tDamage\tRange\tShots\nBog Rifle\t3D6 MD\t300\t8")
    assert "Not read: 300." in " ".join(reply["warnings"])


def test_dice_that_a_library_s_table_loses_are_quoted(club):
    reply = paste(club, "weapons", "Item\tDamage\tBurst\tRange\nBog Rifle\t3D6 MD\t5D8 MD\t300 m")
    assert "5D8" in " ".join(reply["warnings"])


def test_a_count_of_picks_that_may_be_a_level_is_doubted(club):
    told = "Secondary Skills: Select five at level one, and one mroe at levels 4 and 8."
    reply = paste(club, "classes", CLASS.format(told))
    assert "one mroe" in " ".join(reply["warnings"])


def test_a_whole_class_with_no_secondary_skills_is_doubted(club):
    text = CLASS.format("Related Skills: Select six.\n" + "".join(f"{name}: Any\n" for name in ("Rogue", "Pilot") * 4))
    assert "has no picks at level 1 of: Secondary." in " ".join(paste(club, "classes", text)["warnings"])


def test_a_weapon_that_has_only_a_letter_for_its_name_is_quoted(club):
    assert "check “K: 2D6”" in read(club, PERSON.format("Weapons:\nK: 2D6"))[1]


def test_a_misprinted_label_that_became_a_name_is_doubted(club):
    reply = paste(club, "powers", "Kinetic Nail\nI.S.P.: 4\n\nRnge 150 ft\nDuration: Instant\nI.S.P.: 18")
    assert "The name “Range 150 ft” is a guess." in " ".join(reply["warnings"])


def test_a_column_that_may_be_the_range_is_quoted(club):
    reply = paste(club, "weapons", "Item\tDamage\tRnge\tShots\nBog Rifle\t3D6 MD\t300\t8")
    assert "Not read: 300." in " ".join(reply["warnings"])


def test_passengers_with_no_crew_are_doubted(club):
    assert "No crew is given" in read(club, TRUCK.format("3", "Passengers: 10").replace("Crew", "Crw"))[1]
    assert "No crew is given" not in read(club, TRUCK.format("3", "Passengers: 10"))[1]


def test_a_word_that_only_looks_misread_stays(club):
    sheet = read(club, PERSON.format("Weapons: Sliver Gun 2D6, Rage Club 1D8"))[0]["sheet"]
    assert [each["name"] for each in sheet["weapons"]] == ["Sliver Gun", "Rage Club"]
