"""A few entries of spells, weapons and classes, each with what they must give."""

import pytest

from tests.web.books import BEAST, SPELL, holds, read
from tests.web.test_book_text import paste

OF_A_SPELL = {
    "Saving Throw: Horror Factor 14": {"save": "horror", "save_target": 14},
    "Saving Throw: Standard, at -10 within 20 feet": {"save": "magic", "save_target": None},
    "It calls a crow (3 hit points, peck does 1D4) to carry a word.": {"damage": None},
    "The patient recovers 3D6 Hit Points, while the psychic himself suffers 1D6 damage.": {"healing": "3d6"},
    "It heals 2D6 hit points. (Thanks to Marten for seeing that at 4 P.P.E. it was cheap.)": {"healing": "2d6"},
}
SPELLS = [
    (
        "Tin Veil (9)\nOld Nail (3)\nTin Veil (Physical)\nRange: 10 m. Duration: Instant.\nI.S.P.: 9.\n"
        "Old Nail (Super)\nRange: Self. Duration: Instant.\nI.S.P.: 3."
    ),
    "Tin Veil\nSpell Level: 6   I.S.P. Cost: 9\nRange: 10 m\n\nOld Nail\nSuper Psionic    I.S.P. Cost: 3\nRange: Self",
    "Tin Veil\nMaterial Components\nTwine, beeswax\nI.S.P. Cost\n9\nRange\n10 m\n\nOld Nail\nI.S.P.\n3\nRange\nSelf",
    "Spell | Nov 3, 2022\nBy Ada\n\nTin Veil\nRange: 10 m\nI.S.P.: 9\n\nOld Nail\nRange: Self\nI.S.P.: 3",
    "Spell\tLvl\tISP\tRange\nTin Veil\t2\t9\t10 m\nOld Nail\t1\t3\tSelf\n\n\t\tmy pool:\t134",
    "# Tin Veil\n\n> [!infobox]\n> **Range**:: 10 m\n> **I.S.P.**:: 9\n\nOld Nail\nRange: Self\nISP: 3",
    "Spell of the Week #63: Tin Veil\nRange: 10 m\nI.S.P.: 9\n\nOld Nail\nRating: +12\nRange: Self\nISP: 3",
    *(
        f"Tin Veil\nRange: 10 m\nI.S.P.: 9\n\nOld Nail\nRange: Self\nI.S.P.: 3\n\n{below}"
        for below in (
            "See also[edit]\nTin Storm, the greater one (45 I.S.P., 4D6 M.D.)",
            "[–]OldFenwick 9 points 5 years ago\nI'd make it 20 I.S.P. or drop the range to 5 feet.",
            "In my own game I charge 14 I.S.P. at 5 feet, but this is how Annika sent it.",
        )
    ),
    "[14/01/22, 21:12] Ada: *Tin Veil*\n_psionic, healing_\nISP: 9\nRange: 10 m\n\nOld Nail\nRange: Self\nISP: 3",
    "Tin Veil\nMaker\nAda Venn\nRange\n10 m\nI.S.P.\n9\n\nOld Nail\nEdit  History  Talk (2)\nRange: Self\nISP: 3",
    (
        "Tin Veil\nRange: 10 m\nI.S.P.: 9\n\nIt is 20 feet long. Those who know Iron Whisper (10 I.S.P.) pass.\n\n"
        "Old Nail\nRange: Self\nI.S.P.: 3"
    ),
    "Wren (GM)  6:48 PM\nTin Veil\nHealing\nRange: 10 m\nISP: 9\n\nOld Nail\nRange: Self\nISP: 3",
]


@pytest.mark.parametrize(("text", "wanted"), OF_A_SPELL.items())
def test_what_a_spell_does(club, text, wanted):
    assert holds(paste(club, "powers", SPELL.format("Touch", text))["results"], [wanted]) == [wanted]


@pytest.mark.parametrize("text", SPELLS)
def test_each_power_comes_once_under_its_name(club, text):
    wanted = [{"name": "Tin Veil", "cost": 9, "pool": "isp", "range_m": 10}, {"name": "Old Nail", "cost": 3}]
    assert holds(paste(club, "powers", text)["results"], wanted) == wanted


@pytest.mark.parametrize(("entries", "costs"), [(["(Lesser)"], [9]), (["(Lesser)", "(Greater)"], [])])
def test_a_name_finds_the_one_entry_that_adds_a_bracket_to_it(club, entries, costs):
    for bracket in entries:
        paste(club, "powers", SPELL.format("Self", "").replace("Veil", f"Veil {bracket}"))
    powers = read(club, BEAST.format("P.P.E.: 40\nSpells: Tin Veil"))[0]["sheet"]["powers"]
    assert [power["cost"] for power in powers] == costs


@pytest.mark.parametrize(
    "head",
    [
        "-=- Barker -=-\nAn optional O.C.C.",
        "Saints Wiki\nMain Page / Classes\nBarker",
        "Barker\nProfession (Rifts O.C.C.)",
    ],
)
def test_a_class_under_a_pages_headings(club, head):
    text = f"{head}\n\n{'It talks. ' * 9}\nAttributes Needed\nM.A. of 15. (A P.B. of 12+ is nice.)"
    (found,) = paste(club, "classes", text)["results"]
    assert (found["name"], found["minimums"]) == ("Barker", {"ma": 15})


@pytest.mark.parametrize("picture", ["[image: side.gif]", "(picture coming soon)"])
def test_a_weapon_is_named_by_its_title_above_its_picture_and_its_text(club, picture):
    text = (
        f"Fencepost Rifle\n{picture}\n\nShort, ugly and loud. Ranchers like it well.\n\n"
        "Wt.: 14 lbs\nMega-Damage: 5D6 M.D.\nMax. Effective Range: 1,400 feet"
    )
    wanted = [{"name": "Fencepost Rifle", "range_m": 427}]
    assert holds(paste(club, "weapons", text)["results"], wanted) == wanted


@pytest.mark.parametrize(
    ("above", "is_a_guess"), [("Old Nail", True), ("Level Two Spells", False), ("Old Nail\n", False)]
)
def test_an_entry_right_under_another_title_is_a_guess(club, above, is_a_guess):
    warnings = paste(club, "powers", f"{above}\n{SPELL.format('Self', '')}")["warnings"]
    assert ("The name “Tin Veil” is a guess. Check it." in warnings) == is_a_guess


@pytest.mark.parametrize("head", ["Featured: Tin Veil", "Tin Veil] [top"])
def test_an_entry_under_an_odd_name_is_a_guess(club, head):
    assert "is a guess" in paste(club, "powers", SPELL.format("Self", "").replace("Tin Veil", head))["warnings"][0]


@pytest.mark.parametrize("word", ["and", "et"])
def test_the_last_two_of_a_list_of_spells(club, word):
    paste(club, "powers", SPELL.format("Self", ""))
    powers = read(club, BEAST.format(f"P.P.E.: 40\nSorts : Tin Veil {word} Old Nail (15)"))[0]["sheet"]["powers"]
    assert [(power["name"], power["cost"]) for power in powers] == [("Tin Veil", 9), ("Old Nail", 15)]


def test_a_weapon_with_its_dice_beside_its_name_is_no_guess(club):
    assert paste(club, "weapons", "Long Laser: 2D6 M.D.\nRange: 300 feet")["warnings"] == []
