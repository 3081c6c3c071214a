"""The source of a page gives what the page itself would, however its tables and breaks are marked."""

import csv
import html
import io

import pytest

from tests.web.books import holds, preview, read
from tests.web.test_book_text import paste


def markdown(rows):
    rule = "|".join([":--", "--:", ":-:", " --- "][place % 4] for place in range(len(rows[0])))
    head, *body = (f"| **{first}** | {' | '.join(others)} |" for first, *others in rows)
    return "\n".join([head, f"|{rule}|", *body])


def web_page(rows, gap=""):
    cells = (gap.join(f"<td align=left>{html.escape(cell)}</td>" for cell in row) for row in rows)
    return "\n".join(["<table border=1>", *(f"<tr>{gap}{row}{gap}</tr>" for row in cells), "</table>"])


def forum(rows):
    return f"[table]{''.join('[tr][td]' + '[/td][td]'.join(row) + '[/td][/tr]' for row in rows)}[/table]"


def commas(rows):
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue().rstrip()


tables = pytest.mark.parametrize(
    "table",
    [markdown, web_page, lambda rows: web_page(rows, "\n  "), forum, commas],
    ids=["markdown", "html", "html, a cell a line", "bbcode", "csv"],
)
ARMS = [
    ["Item", "Damage", "Range (ft)", "Shots"],
    ["Bow Laser", "3D6 M.D.", "2,000", "20"],
    ["Stern Gun", "4D6 S.D.C.", "500", "8"],
]
READ = [
    {"name": "Bow Laser", "damage": "3d6", "mega": True, "range_m": 610, "ammo": 20},
    {"name": "Stern Gun", "damage": "4d6", "mega": False, "range_m": 152, "ammo": 8},
]


@tables
def test_a_machine_in_tables(club, table):
    facts = [["Crew", "2, plus 4 passengers"], ["Flying", "410 mph"], ["Weight", "9 tons"]]
    parts = [["Section", "MDC"], ["Main body", "340"], ["Sensor mast", "35"], ["Tail", "60"]]
    arms = [["Name", *ARMS[0][1:]], *ARMS[1:]]
    found, _warnings = read(club, "\n\n".join(["Marlin Tiltjet", *map(table, (facts, parts, arms))]))
    wanted = {
        "seats": 6,
        "fly_kmh": 660,
        "max_mdc": 340,
        "locations": [{"points": 35}, {"points": 60}],
        "weapons": READ,
    }
    assert (found["name"], holds(found["sheet"], wanted)) == ("Marlin Tiltjet", wanted)


@tables
def test_weapons_for_the_library(club, table):
    assert holds(paste(club, "weapons", table(ARMS))["results"], READ) == READ


@tables
def test_spells_for_the_library(club, table):
    rows = [
        ["Spell", "PPE", "Range", "Save"],
        ["Eel Spark", "5", "50 ft", "Parry"],
        ["Dry Socks", "2", "Touch", "None"],
    ]
    spells = paste(club, "powers", table(rows))["results"]
    assert [(each["name"], each["cost"], each["range_m"]) for each in spells] == [
        ("Eel Spark", 5, 15),
        ("Dry Socks", 2, 2),
    ]


@tables
def test_a_roster(club, table):
    found = preview(club, table([["Name", "Level", "HP"], ["Ada", "3", "21"], ["Bo", "5", "34"]]))["characters"]
    assert [(each["name"], each["sheet"]["level"], each["health"]["hp"]) for each in found] == [
        ("Ada", 3, 21),
        ("Bo", 5, 34),
    ]


def test_a_break_ends_a_line_and_a_warning_has_the_number_of_the_one_that_was_pasted(club):
    text = "<h2>Pim Reed</h2>\n<p><b>Hit Points:</b> 20<br>Weapons:<br/>Gaff 2D4<br>Sling 1D6<br>Fend +4</p>"
    found, warnings = read(club, text)
    assert [(each["name"], each["damage"]) for each in found["sheet"]["weapons"]] == [("Gaff", "2d4"), ("Sling", "1d6")]
    assert "Line 2: “Fend +4”" in warnings


def test_a_table_that_only_lays_out_a_page_keeps_its_lines(club):
    block = "Pim Reed<br>Level: 4<br>Hit Points: 20<br>Weapons:<br>Gaff 2D4<br>Sling 1D6"
    found, _warnings = read(club, f"<table><tr><td>\n{block}\n</td></tr></table>")
    assert (found["name"], found["sheet"]["level"], len(found["sheet"]["weapons"])) == ("Pim Reed", 4, 2)


def test_spells_in_a_list_of_definitions(club):
    entry = '<dt><a name="x"></a><strong>{}</strong></dt>\n<dd>Range: Touch<br />\nI.S.P.: {}<br />\nIt stings.</dd>\n'
    text = f"<p><i>For Thursdays only.</i></p>\n<dl>\n{entry.format('Gravel Hail', 7)}{entry.format('Needle', 22)}</dl>"
    spells = paste(club, "powers", text)["results"]
    assert [(each["name"], each["cost"]) for each in spells] == [("Gravel Hail", 7), ("Needle", 22)]


@pytest.mark.parametrize("bold", ["**{}**", "<b>{}</b>", "[b]{}[/b]"])
def test_a_label_in_bold_needs_no_colon(club, bold):
    lines = {"P.P.E.": "60", "Armor": "Star robes, 55 M.D.C.", "Spells": "False Noon (8), Long Step (15)"}
    found, _warnings = read(club, "\n".join(["Quay", *(f"{bold.format(key)} {text}" for key, text in lines.items())]))
    wanted = {"armour": [{"name": "Star robes", "points": 55}], "powers": [{"cost": 8}, {"cost": 15}]}
    assert holds(found["sheet"], wanted) == wanted


TABLE_IN_A_CELL = "| Day | Toll |\n|---|---|\n| Monday | 3 |\n<tr><td>x</td></tr>"


def test_a_table_inside_a_cell_stays_as_it_is(club):
    (ada,) = preview(club, commas([["Name", "Level", "Notes"], ["Ada", "3", TABLE_IN_A_CELL]]))["characters"]
    (spell,) = paste(club, "powers", commas([["Name", "Cost", "Description"], ["Toll", "3", TABLE_IN_A_CELL]]))[
        "results"
    ]
    assert (ada["sheet"]["notes"], spell["description"]) == (TABLE_IN_A_CELL, TABLE_IN_A_CELL)


def test_breaks_count_towards_the_lines_of_a_paste(club):
    assert "at most 20000 lines" in preview(club, "HP 1<br>" * 20_001)["detail"].replace(",", "")


def test_a_spell_s_words_in_a_column_of_figures_refuse_no_table(club):
    reply = paste(
        club, "powers", "Spell\tPPE\tDuration\tSave\nCrow Post\t18\tuntil delivered\tSpecial\nSpark\t2\t1 min\tMagic"
    )
    assert [(each["rounds"], each["save"]) for each in reply["results"]] == [(None, None), (4, "magic")]
    assert ["until delivered" in reply["warnings"][0], "Special" in reply["warnings"][1]] == [True, True]


def test_a_heading_may_give_the_unit_of_a_range(club):
    (gun,) = paste(club, "weapons", "Weapon,Damage,Range (ft),Price (cr)\nHeron rifle,3D6 MD,1800,19000")["results"]
    assert (gun["range_m"], gun["price"]) == (549, 19000)


def test_locations_between_slashes(club):
    sheet = read(club, "Skimmer\nCrew: 1\nMDC: Windscreen 8 / Fans (3) 14 ea. /\nMain body 58")[0]["sheet"]
    assert (sheet["max_mdc"], [each["points"] for each in sheet["locations"]]) == (58, [8, 14])
