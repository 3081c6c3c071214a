"""What a copy does to every line alike, or a narrow column to a few, changes no figure."""

import re
from textwrap import fill, indent

import pytest

from tests.web.books import BEAST, TRUCK, holds, preview, read
from tests.web.test_book_text import paste

PAGE = """Ada Venn
Alignment: Unprincipled. Level of Experience: Sixth.
I.Q.    12          P.S.    17
Hit Points: 31
Bonuses: Initiative +2; Strike +4; Parry +6; Dodge +6; Roll +3
Skills: Prowl 50%, Land Navigation 63%, Fishing 70%
Weapon      Damage      Range
Sling       1D6         80 ft
Weapon Systems:
1. Long Laser
Mega-Damage: 3D6 M.D.
Range: 1600 feet. Payload: 12 shots.
"""
WANTED = {
    "name": "Ada Venn",
    "sheet": {
        "level": 6,
        "attributes": {"iq": 12, "ps": 17},
        "weapons": [{"range_m": 24}, {"range_m": 488, "ammo": 12}],
    },
    "derived": {"bonuses": {"dodge": 6, "roll": 3}, "skills": {"Fishing": {"chance": 70}}},
}
COPIES = {
    "as it is": PAGE,
    "indented": indent(PAGE, "    "),
    "quoted": indent(PAGE, "> "),
    "double-spaced": PAGE.replace("\n", "\n\n"),
    "with spaces at the ends": PAGE.replace("\n", "  \n"),
    "with a web page's spaces": PAGE.replace(" ", "\xa0"),
    **{
        f"{width} wide": re.sub(r"(?m)^\w+: .*", lambda line, width=width: fill(line[0], width), PAGE)
        for width in (45, 46, 50)
    },
}


@pytest.mark.parametrize("text", COPIES.values(), ids=COPIES)
def test_a_copy_gives_the_same_figures(club, text):
    assert holds(read(club, text)[0], WANTED) == WANTED


def test_two_blocks_with_no_capitals(club):
    text = "goblin\niq 7, ps 12\nhp 14\n\ncave troll\niq 5, ps 30\nhp 60\ntree club\ndamage: 3d6\nrange: 30 ft"
    reply = preview(club, text)
    wanted = [{"name": "goblin"}, {"name": "cave troll", "sheet": {"max_hp": 60, "weapons": [{"name": "tree club"}]}}]
    assert holds(reply["characters"], wanted) == wanted


@pytest.mark.parametrize(
    ("table", "text", "wanted"),
    [
        ("powers", "tin veil\nrange: 10 m\nduration: instant\nppe: 9", {"name": "tin veil", "cost": 9}),
        ("classes", "scout o.c.c.\nattribute requirements: i.q. 9, p.e. 12", {"minimums": {"iq": 9, "pe": 12}}),
    ],
)
def test_an_entry_with_no_capitals(club, table, text, wanted):
    assert holds(paste(club, table, text)["results"], [wanted]) == [wanted]


def test_a_text_with_a_comma_in_its_first_line_is_no_table(club):
    reply = paste(club, "powers", "Well, here it is.\nIt glows.\nIt hums.\nIt stops.", 400)
    assert "No entry was found." in str(reply)


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        ("Bonuses: +1 to strike, +2 to parry, +\n2 to dodge.", {"derived": {"bonuses": {"dodge": 2}}}),
        ("H.F. 9, P.P.E. 20, I.S.P. 30, P.S. 31\n(Supernatural), A.R. 9", {"sheet": {"strength": "supernatural"}}),
        ("Skills: Prowl 50%, Brewing 85%, Fishing\n70%", {"derived": {"skills": {"Fishing": {"chance": 70}}}}),
        ("Alignment: Aberrant. Level of Experience:\nSixth.", {"sheet": {"level": 6}}),
        ("Cannon: 2D4 M.D., range 600 m, payload\n24 shells.", {"sheet": {"weapons": [{"ammo": 24}]}}),
        ("Cannon: 2D4 M.D., 24 shots, range 1600\nfeet.", {"sheet": {"weapons": [{"range_m": 488}]}}),
        ("it shrugs at most things and takes half\ndamage from cold", {"sheet": {"resistances": [{"factor": 0.5}]}}),
    ],
)
def test_a_line_that_is_cut_at_a_figure(club, lines, wanted):
    assert holds(read(club, BEAST.format(lines))[0], wanted) == wanted


def test_a_title_that_comes_again_with_a_pages_number_is_the_pages(club):
    head = "WAR MACHINES OF THE SALT FLATS"
    text = f"{head}\nTollgate Carrier\nCrew: Three\n{head} 109\nM.D.C. by Location: Treads (2) - 85 each; Rear\n"
    found, _warnings = read(club, f"{text}Ramp - 95; Main Body - 380.")
    assert found["name"] == "Tollgate Carrier"
    assert [each["name"] for each in found["sheet"]["locations"]] == ["Treads", "Rear Ramp"]


def test_a_pages_number_is_not_the_name_of_the_weapon_that_it_interrupts(club):
    text = "Weapon Systems:\n1. Chin Laser: A small swivel weapon.\n58\nMega-Damage: 3D6 M.D.\nRange: 1,600 feet"
    assert [each["name"] for each in read(club, TRUCK.format("One", "") + text)[0]["sheet"]["weapons"]] == [
        "Chin Laser"
    ]


def test_a_title_in_capitals_above_a_real_name_is_a_guess(club):
    assert "is a guess" in read(club, "DOSSIER SEVEN\nReal Name: Imogen Tarrow\nI.Q. 15, P.S. 10\nHit Points: 39")[1]


def test_a_count_in_brackets_among_other_words_is_no_sure_power(club):
    warnings = read(club, BEAST.format("P.P.E.: 40\n\nShare Notes (3) Archive"))[1]
    assert "“Share Notes (3) Archive” is on the sheet" in warnings
