"""What a scanner, a page or a spreadsheet does to a text changes nothing of what is read from it."""

import pytest

from tests.web.test_book_doubts import CLASS, read
from tests.web.test_book_text import paste

WIDOW = (
    "Wick Widow\nI.Q. 11, M.E. 10, M.A. 4, P.S. 31, P.P. 14, P.E. 20, P.B. 3, Spd 11\nM.D.C.: 100\n"
    "Bonuses: +1 to strike, +10 to damage\nSkills: Prowl 80%, Imitate Voices 45%\n"
    "Body Armor: Riding Coat with 38 M.D.C.\n"
)
BARGE = (
    "Name\tIce Barge\nCrew\t2\nTop speed\t70 mph\n\nMDC by location\tMDC\nMain Body\t260\nMast\t45\nRunners (3)\t40\n"
)


def seen(club, text):
    found = read(club, text)[0]
    rows = [(row["name"], row["points"]) for key in ("armour", "locations") for row in found["sheet"][key]]
    return found["name"], found["derived"], found["health"], found["sheet"]["seats"], rows


@pytest.mark.parametrize(
    ("clean", "marred"),
    [
        (WIDOW, WIDOW.translate(str.maketrans("10I", "lOl"))),
        (WIDOW, WIDOW.replace("38 M.D.C.", "38\nM.D.C.")),
        (WIDOW, f"THE PORTAGE No. 7, Winter 1996            11\n\n{WIDOW}"),
        (WIDOW, f"[NPC] Something for the flooded levels, advice welcome\n\n{WIDOW}"),
        (BARGE, BARGE.replace("\t2\n", "\t2\t\tone on the ropes\n").replace("260", "260\t\trepaired for 900")),
    ],
)
def test_a_block(club, clean, marred):
    assert seen(club, marred) == seen(club, clean)


def test_a_scanned_class_whose_numbers_have_no_digit_left(club):
    text = CLASS.format("Attribute Requirements: l.Q. ll, M.E. lO.").replace("10%", "lO%")
    (calling,) = paste(club, "classes", text)["results"]
    assert calling["minimums"] == {"iq": 11, "me": 10}
    assert sorted(calling["skill_bonuses"].values()) == [5, 10]


def test_a_choice_of_skills_is_no_skill_that_the_library_lacks(club):
    reply = paste(club, "classes", "Clerk O.C.C.\nO.C.C. Skills: Prowl (+5%), two languages of choice (+15%).")
    assert reply["results"][0]["picks"][0]["of_class"] == 3
    assert reply["warnings"] == ["Line 2: in Clerk, this is left to the GM: two languages of choice (+15%)."]


def test_a_wikis_contents_and_foot_are_no_spells(club):
    text = "Contents [hide]\n1 Tin Veil\n\nTin Veil\nRange: Self\nDuration: 1 hour\nP.P.E.: 9\n\n"
    reply = paste(club, "powers", text + 'Retrieved from "Charms"\nCategory: Spell lists')
    assert ([each["name"] for each in reply["results"]], reply["warnings"]) == (["Tin Veil"], [])


def test_a_table_of_spells_of_which_some_do_no_damage(club):
    reply = paste(club, "powers", "Spell\tPPE\tDamage\nLeech Light\t7\t2d4 MD\nPaper Wall\t20\tnone")
    assert [each["damage"] for each in reply["results"]] == ["2d4", None]
