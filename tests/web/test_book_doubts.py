"""A figure in a wording that the reader knows is read. In one that it does not know, a warning quotes it."""

import pytest

from tests.web.books import BEAST, CLASS, SPELL, TRUCK, read
from tests.web.test_book_text import paste


@pytest.mark.parametrize(
    ("sentence", "resisted"),
    [
        ("Cold and poison have no effect on it.", {"cold": 0, "poison": 0}),
        ("Lightning, however, does twice the damage.", {"electricity": 2}),
        ("Energy weapons such as ion guns only do half damage.", {"energy": 0.5}),
        ("It is impervious to fire, including magical flames.", {"fire": 0}),
        ("It is +2 to save vs poison, and swims well.", {}),
    ],
)
def test_resistances_that_are_read_raise_no_doubt(club, sentence, resisted):
    found, warnings = read(club, BEAST.format(f"Natural Abilities: {sentence}"))
    assert {each["kind"]: each["factor"] for each in found["sheet"]["resistances"]} == resisted
    assert "check" not in warnings


@pytest.mark.parametrize(
    "sentence",
    [
        "It is said to be most susceptible where silver is concerned.",
        "The brute cannot be harmed by anything as crude as fire.",
        "Its strength, say the scholars of the coast, is supernatural.",
        "Wounds regenerate overnight, some twenty points by dawn.",
        "The thing lashes out five times each melee when it is angry.",
        "Its howl carries a Horror Factor (by night only) of 14.",
    ],
)
def test_prose_that_tells_of_what_the_sheet_lacks_is_quoted(club, sentence):
    assert sentence in read(club, BEAST.format(f"Natural Abilities: {sentence}"))[1]


@pytest.mark.parametrize(
    ("crew", "speed", "quoted"),
    [("Two, with room for six more.", "", "room for six"), ("Two.", "Land: a fair few mph.", "a fair few mph")],
)
def test_what_a_machine_may_lack_is_quoted(club, crew, speed, quoted):
    assert quoted in read(club, TRUCK.format(crew, speed))[1]


@pytest.mark.parametrize(
    ("reach", "text", "quoted"),
    [
        ("30 feet.", "A wall that has 75 M.D.C. rises.", "75 M.D.C."),
        ("12 paces.", "A dome rises.", "12 paces"),
        ("Self.", "All in a 20 foot radius hear it.", "20 foot radius"),
    ],
)
def test_a_figure_that_a_spell_does_not_apply_is_quoted(club, reach, text, quoted):
    assert quoted in " ".join(paste(club, "powers", SPELL.format(reach, text))["warnings"])


@pytest.mark.parametrize(
    ("told", "minimums"),
    [
        ("IQ and MA of 12 or higher, and a minimum ME of 14.", {"iq": 12, "ma": 12, "me": 14}),
        ("P.P. 12, and an I.Q. of at least 9. A Spd of 15 is recommended.", {"pp": 12, "iq": 9}),
        ("I.Q. 10 and a high P.P. is helpful (a P.E. of 14 is suggested).", {"iq": 10}),
    ],
)
def test_a_class_requires_what_is_not_only_advised(club, told, minimums):
    reply = paste(club, "classes", CLASS.format(f"Attribute Requirements: {told}"))
    (calling,) = reply["results"]
    assert (calling["minimums"], sorted(calling["skill_bonuses"].values())) == (minimums, [5, 10])
    assert reply["warnings"] == []


@pytest.mark.parametrize(
    "line",
    [
        "Attribute Requirements: 12 or better in I.Q.",
        "Related Skills: At first level pick eight, then 1 more now and again.",
        "P.P.E.: 40 to begin with",
        "Bonuses: Long practice gives +2 to juggle.",
    ],
)
def test_a_figure_that_a_class_does_not_take_is_quoted(club, line):
    assert line.partition(": ")[2].removeprefix("Long practice gives ") in " ".join(
        paste(club, "classes", CLASS.format(line))["warnings"]
    )


def test_points_that_only_a_sentence_gives_are_taken_with_a_warning(club):
    told = "It is a Mega-Damage creature with 90 M.D.C., and has 12 P.P.E. and 30 I.S.P. It has a Horror Factor of 13."
    found, warnings = read(club, BEAST.replace("M.D.C.: 90", told).format(""))
    assert [found["sheet"][key] for key in ("max_mdc", "max_ppe", "max_isp", "horror_factor")] == [90, 12, 30, 13]
    assert "Line 3 gives its figures in a sentence." in warnings


def test_a_classs_figures_under_headings_of_its_own_are_read_with_a_warning(club):
    reply = paste(
        club, "classes", CLASS.format("Who gets in: I.Q. 10, P.P. 15.\nWhat you get\n+2 to parry\n+1 to dodge")
    )
    (calling,) = reply["results"]
    assert (calling["minimums"], calling["gains"]["parry"], calling["gains"]["dodge"]) == ({"iq": 10, "pp": 15}, 2, 1)
    assert [warning.partition(" give ")[0] for warning in reply["warnings"]] == ["Lines 2, 4, 5"]


def test_dice_that_trail_a_weapons_payload_are_quoted(club):
    told = "Ion Revolver\nDamage: 3D6 M.D.\nRange: 500 feet\nPayload: 8 shots. It also keeps a knife (1D6)."
    assert "a knife (1D6)" in read(club, BEAST.format(told))[1]


def test_a_value_for_each_age_is_a_real_doubt(club):
    assert "Not read: three" in read(club, BEAST.format("Attacks per Melee: Two for young, three for adults."))[1]


def test_a_weapons_entry_gives_its_price_and_names_what_it_has_no_place_for(club):
    text = "Heavy Laser\nMega-Damage: 3D6\nRange: 900 feet\nBonus: +1 to strike if aimed.\nCost: 9,000-12,000 credits."
    reply = paste(club, "weapons", text)
    assert reply["results"][0]["price"] == 9000
    assert reply["warnings"] == ["Line 1: in Heavy Laser, this is left to the GM: +1 to strike."]


def test_the_duration_of_a_harmful_spell_is_left_to_the_gm(club):
    assert "left to the GM: 2 minutes" in paste(club, "powers", SPELL.format("9 m", "Damage: 2D6"))["warnings"][0]


def test_a_page_that_is_pasted_again_or_has_no_entry_says_so(club):
    text = SPELL.format("Self", "") + SPELL.format("Self", "").replace("Tin", "Salt")
    paste(club, "powers", text)
    assert paste(club, "powers", text, status=400)["detail"] == "The library has all of these already."
    assert "Or paste stat blocks" in paste(club, "foes", "It was a dark night.", status=400)["detail"]


def test_a_spell_that_the_library_lacks_is_named(club):
    assert "“Mire Sleep” has no cost and is not in the library" in read(club, BEAST.format("Magic: Mire Sleep."))[1]


@pytest.mark.parametrize(
    ("line", "figure"),
    [
        ("Weapons:\n> Stake Driver - 3d6 SDC · 24 stakes", "24"),
        ("Damage: glare 4D6 MD (good to 9 ft or 300 ft by day; victims are -6 to strike)", "300 ft"),
    ],
)
def test_a_figure_in_a_quotation_or_before_a_victim_is_still_missed_aloud(club, line, figure):
    assert f"Not read: {figure}" in read(club, BEAST.format(line))[1]


def test_a_row_of_a_table_of_powers_that_gives_next_to_nothing_is_doubted(club):
    reply = paste(club, "powers", "Spell\tPPE\tRange\nTin Veil\t9\t10 m\nPPE left today\t\t71")
    assert reply["warnings"] == ["Line 3: “PPE left today” gives no cost."]


def test_a_forms_heading_is_no_sure_name(club):
    assert "is a guess" in read(club, BEAST.replace("Reed Stalker", "Creature Record").format(""))[1]


@pytest.mark.parametrize(
    ("told", "is_doubted"),
    [
        ("Immune to fire, except magic fire", True),
        ("Immunisé contre le feu, sauf le feu magique.", True),
        ("Bonuses (when enraged): +4 to strike", True),
        ("Bonus (sous l'eau) : +3 pour toucher", True),
        ("Immune to fire. It eats anything except turnips.", False),
        ("Bonuses (in addition to attribute bonuses): +4 to strike", False),
    ],
)
def test_a_condition_that_the_sheet_cannot_keep_is_quoted(club, told, is_doubted):
    assert ("has a condition" in read(club, f"Gorse Hog\nI.Q. 4, P.S. 14\nHit Points: 30\n{told}")[1]) == is_doubted


@pytest.mark.parametrize(
    "told", ["It is not immune to fire, but cold does half damage.", "Pas immunisé contre le feu, mais pas très vif."]
)
def test_a_resistance_that_is_denied_is_not_given(club, told):
    found, _warnings = read(club, f"Gorse Hog\nI.Q. 4, P.S. 14\nHit Points: 30\n{told}")
    assert [each["kind"] for each in found["sheet"]["resistances"]] == ["cold"] * ("cold" in told)


def test_a_bonus_for_one_weapon_is_not_given_for_all_in_french_either(club):
    found, warnings = read(club, "Goret\nQ.I. 4, F.P. 14\nPoints de vie : 30\nBonus : +3 pour toucher avec la queue")
    assert found["derived"]["bonuses"]["strike"] == 0
    assert "avec la queue" in warnings


def test_a_remark_says_how_much_of_one_kind_is_resisted(club):
    found, _warnings = read(club, "Gorse Hog\nHit Points: 30\nResistant to fire and cold (no damage from fire)")
    assert {each["kind"]: each["factor"] for each in found["sheet"]["resistances"]} == {"fire": 0, "cold": 0.5}


def test_attacks_with_a_sign_are_doubted(club):
    assert "+2” was read as 2" in read(club, "Gorse Hog\nHit Points: 30\nAttacks per Melee: +2")[1]


def test_a_low_horror_factor_is_a_save_below_other_saves_and_in_doubt_elsewhere(club):
    listed, _warnings = read(club, BEAST.format("Psionics\t4\nInsanity\t5\nHorror Factor\t2"))
    assert (listed["derived"]["saves"]["horror"], listed["sheet"]["horror_factor"]) == (2, None)
    assert "unusually low" in read(club, BEAST.format("Horror Factor: 2"))[1]


def test_a_title_below_the_first_figures_is_a_guess(club):
    text = "Crew: One\n\nOuter Shell\nM.D.C. by Location:\nHead - 60\nArms (2) - 40 each\nMain Body - 215"
    assert "is a guess" in read(club, text)[1]
