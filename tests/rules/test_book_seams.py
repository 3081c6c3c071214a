"""Entries that are pasted together come out as each would by itself, whatever stands between their figures."""

from itertools import permutations

import pytest

from rules.megaverse.imports.book import reader
from tests.rules.characters import CLASSIC

ENTRIES = {
    "Culvert Hound": "The culvert hound hunts in packs.\n\nGame statistics\nI.Q. 4, M.E. 6, P.S. 18\nHit Points: 22\n"
    "Bite: 2D4\n\nOld Tales\nNobody has seen one sleep.",
    "Rime Lynx": "A lynx as big as a pony.\n\nCourtship\nThey pair for life.\n\nLevel: 3\nHorror Factor: 12\n"
    "I.Q. 5, M.E. 14, P.S. 24\nM.D.C.: 60",
    "Dredge Robot": "The robot wades through flooded streets.\n\nModel Type: AD-3\nCrew: Two\nM.D.C. by Location:\n"
    "Main Body - 420\n\nWeapon Systems\n1. Thorn Caster\nMega-Damage: 5D6 M.D.\nRange: 900 feet",
    "Sand Skiff": "Crew: One\nM.D.C. by Location:\nRudder - 20\nMain Body - 115",
    "Mud Barge": "What it can take\nWheelhouse - 95\nHull (main body) - 280",
    "Teodora Quill": "Quill keeps the last airlock.\n\nAlignment: Principled\nIntelligence Quotient\n17\n"
    "Mental Endurance\n20\nHit Points\n40\n\nCave-In Plating (bolt-on armor)\nM.D.C.: 120",
}


def read(text):
    return [
        (each.name, each.figures, {key: value for key, value in each.sheet.items() if key != "notes"})
        for each in reader.read(text, CLASSIC.library)
    ]


@pytest.mark.parametrize("between", ["\n\n", "\n\n\n", "\n\n-----\n\n"])
def test_any_two(between):
    for names in permutations(ENTRIES, 2):
        texts = [f"{name}\n{ENTRIES[name]}" for name in names]
        together = read(between.join(texts))
        assert [name for name, *_rest in together] == list(names)
        assert together == read(texts[0]) + read(texts[1])


def test_a_second_form_is_no_second_block():
    text = "Fen Wolf\nI.Q. 9, M.E. 10, P.S. 12\n\nOld Tales\nIt howls.\n\nWolf Form\nI.Q. 4, M.E. 9, P.S. 25"
    assert [name for name, *_rest in read(text)] == ["Fen Wolf"]


def test_a_running_head_names_nobody():
    page = "\n\n{}\n\nBeasts of the Counties\n"
    text = f"Sand Skiff\n{ENTRIES['Sand Skiff']}{page.format(84)}Hag Eel\nI.Q. 4, M.E. 6{page.format(85)}Hit Points: 9"
    assert [name for name, *_rest in read(text)] == ["Sand Skiff", "Hag Eel"]


@pytest.mark.parametrize(
    ("below", "count"), [("Snail Shell (worn)\nM.D.C.: 26", 1), ("Mayfly Choir\nM.D.C.: 26\nHorror Factor: 16", 2)]
)
def test_points_of_another_kind_begin_a_block_only_with_more_figures(below, count):
    assert len(read(f"Pim\nI.Q. 9, M.E. 10, P.S. 12\nHit Points: 20\n\n{below}")) == count


@pytest.mark.parametrize("row", ["Sensor Head - 55", "Sensor Head 55"])
def test_a_location_begins_no_block(row):
    text = f"Crab Walker\nCrew: 2\nM.D.C. by Location:\n\n{row}\nArms (2) 30\nMain Body 200\nHorror Factor: 12"
    assert [name for name, *_rest in read(text)] == ["Crab Walker"]


@pytest.mark.parametrize(("main", "count"), [("", 1), ("Main Body - 90", 1), ("Main Body - 400", 2)])
def test_locations_under_a_later_heading_are_of_the_same_body_unless_they_give_another(main, count):
    text = f"Condor\nI.Q. 4, M.E. 6\nM.D.C.: 90\n\nIron Kite\nIt flies far.\n\nM.D.C. by Location:\nHead - 55\n{main}"
    assert len(read(text)) == count


@pytest.mark.parametrize("name", ["Thing in the Well", "Free State Trooper", "Shape Thief"])
@pytest.mark.parametrize("around", ["{}", "[quote]{}[/quote]", "[quote]{}"])
def test_a_block_keeps_its_name_and_the_lines_that_it_shares_with_the_last(name, around):
    block = "{}\nI.Q. 9, M.E. 10, P.S. 12\nHit Points: 20"
    first, second = read(f"{block.format('Pim')}\n\n{around.format(block.format(name))}")
    assert second == (name, *first[1:])


def test_an_armour_under_its_own_heading_stays_with_its_wearer():
    block = "{}\nI.Q. 9, M.E. 10, P.S. 12\nHit Points: 20"
    text = f"{block.format('Pim')}\n\nWorn on Person\nReed Body Armor\n• M.D.C.: 55\n\n{block.format('Ada')}"
    assert [(name, len(sheet.get("armour", []))) for name, _figures, sheet in read(text)] == [("Pim", 1), ("Ada", 0)]


def test_the_chapters_title_on_a_new_page_begins_no_block():
    block = "{}\nI.Q. 9, M.E. 10, P.S. 12\nHit Points: 20"
    head = "Dangers of the Fens\n\n"
    text = f"{head}{block.format('Pim')}\n\n87\n\n{head}S.D.C.: 30\n{block.format('Ada')}"
    assert [(name, figures.get("max_sdc")) for name, figures, _sheet in read(text)][1:] == [("Ada", None)]


def test_a_row_of_locations_is_no_title():
    block = "{}\nAlignment: Anarchist\nI.Q. 9, M.E. 10, P.S. 12\n"
    rows = "M.D.C. by Location:\nNeck - 22\nWings (2) - 40 each\nMain body - 115\nDamage: wing buffet 1D8 M.D."
    text = block.format("Heron") + rows + "\n\n" + block.format("Mite").replace("Alignment: Anarchist\n", "")
    assert [(name, figures.get("max_mdc")) for name, figures, _sheet in read(text)] == [("Heron", 115), ("Mite", None)]
