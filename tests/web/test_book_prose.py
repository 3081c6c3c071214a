"""Spells and classes with few labels or none, pasted into the library."""

import pytest

from tests.web.test_book_text import paste

FIGURES = ("name", "cost", "range_m", "damage", "rounds", "save")
WANTED = [["Tin Hail", 8, 30, "2d6", None, None], ["Slow Tongue", 5, 15, None, 3, "magic"]]
COLUMNS = [
    ("Tin Hail", "Slow Tongue"),
    ("Range: 100 feet", "Range: 50 feet"),
    ("Damage: 2D6 M.D.", "Duration: 3 melees"),
    ("Saving Throw: None", "Saving Throw: Standard"),
    ("P.P.E.: 8", "P.P.E.: 5"),
]


A_BLOG = """The first is Tin Hail. For 8 P.P.E. it does 2D6 M.D. to somebody up to 100 feet away. There is no save.

Then we have Slow Tongue, which costs 5 P.P.E. and reaches 50 feet. The victim must save or stammer for 3 melees."""
A_CHAT = """[7:15 PM] Wren: **Tin Hail**
> 8 ppe | 100ft | 2d6 md
[7:16 PM] Wren: **Slow Tongue**
> 5 ppe | 50ft | 3 rounds | save vs magic"""
A_WIKI = """Tin Hail\nP.P.E. cost\n8\nRange\n100 feet\nDamage\n2D6 M.D.

Slow Tongue\n2nd-level invocation\nP.P.E. 5 • Range: 50 feet • Duration: 3 melees • Save: standard"""
A_TABLE = """Spell\tP.P.E.\tRange\tDuration\tSave\tEffect
Tin Hail\t8\t100 ft\tInstant\tNone\tDoes 2D6 M.D.
Slow Tongue\t5\t50 ft\t3 melees\tStandard\tA stammer

Notes
Ask me before you take more than one"""
A_PAGE = "\n".join(f"{left:40}{right}" for left, right in COLUMNS)


@pytest.mark.parametrize("text", [A_BLOG, A_CHAT, A_WIKI, A_TABLE, A_PAGE])
def test_two_spells_however_they_are_told(club, text):
    found = paste(club, "powers", text)["results"]
    assert [[each[key] for key in FIGURES[:-1]] + [each["save"] and each["save"].lower()] for each in found] == WANTED


def test_a_name_alone_below_a_table_is_an_entry(club):
    found = paste(club, "powers", "Name\tCost\tRange\nTin Hail\t8\t30\n\nSlow Tongue")["results"]
    assert [each["name"] for each in found] == ["Tin Hail", "Slow Tongue"]


def test_what_had_no_label_is_named(club):
    (warning,) = paste(club, "powers", "Tin Hail\nIt costs 8 P.P.E. and does 2D6 M.D. at 100 feet")["warnings"]
    assert warning == "Line 1: in Tin Hail, check what was read with no label: Cost, Range (m), Damage."


def test_a_duration_for_each_level_and_a_dodge_in_sentences(club):
    text = "Lead Feet\nFor 9 P.P.E. it slows a foe for 2 melee rounds per level.\n\n"
    text += "Tin Dart\nFor 3 P.P.E. it does 1D6 M.D., but the victim can dodge."
    feet, dart = paste(club, "powers", text)["results"]
    assert (feet["rounds"], feet["per_level"], dart["strike_bonus"]) == (2, ["rounds"], 0)


def test_a_spell_that_the_library_has_does_not_hold_up_the_rest(club):
    spell = "{}\nRange: Self\nDuration: 1 minute\nP.P.E.: {}\n\n".format
    club.gm.post(f"{club.path}library/powers/", {"name": "Tin Veil", "cost": 3})
    reply = paste(club, "powers", spell("Tin Veil", 9) + spell("Tin Hat", 4))
    assert [each["name"] for each in reply["results"]] == ["Tin Hat"]
    assert reply["warnings"] == ["Line 1: the library has “Tin Veil” already, and keeps its own."]


LOCK_KEEPER = (
    "A class for people who like water\n\n"
    "Here is the Lock Keeper, an O.C.C. for my river game. You need an I.Q. of 9, and at least 12 in both P.S."
    " and P.E. "
    "A Spd of 15 is nice to have.\n\n"
    "She starts with +1 to parry and +2 to roll with impact. At level five she gains +1 to strike.\n\n"
    "She learns Swimming at +20%, and gets +10% to both Carpentry and Fishing, along with W.P. Staff and one W.P. of "
    "choice.\n\nThen pick six related skills, with another at levels 4 and 8. Secondary skills stay at three."
)


def test_a_class_with_no_headings(club):
    reply = paste(club, "classes", LOCK_KEEPER)
    (keeper,) = reply["results"]
    assert (keeper["name"], keeper["minimums"]) == ("Lock Keeper", {"iq": 9, "ps": 12, "pe": 12})
    assert {key: bonus for key, bonus in keeper["gains"].items() if bonus} == {"parry": 1, "roll": 2}
    assert keeper["skill_bonuses"] == {"Swimming": 20, "Carpentry": 10, "Fishing": 10}
    assert (keeper["proficiencies"], keeper["chosen_proficiencies"]) == (["Staff"], 1)
    assert [list(row.values()) for row in keeper["picks"]] == [[1, 3, 6, 3], [4, 0, 1, 0], [8, 0, 1, 0]]
    assert reply["warnings"][0] == "The name “Lock Keeper” is a guess. Check it."
    assert reply["warnings"][1].startswith("Lines 3, 5, 7, 9 give their figures in sentences.")
