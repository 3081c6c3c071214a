"""Where one character of a paste or a roster ends and the next begins, and what each is called."""

import pytest

from tests.web.books import PERSON, holds, preview, read


def test_all_the_scores_again_after_a_weapon_are_another_character_though_nothing_names_it(club):
    block = PERSON.format("Weapon: Cane, 1D8").partition("\n")[2]
    assert [len(each["sheet"]["weapons"]) for each in preview(club, block * 3)["characters"]] == [1, 1, 1]


@pytest.mark.parametrize("title", ["4a. Pim Reed (3rd level, Anarchist)", "Pim Reed - anarchist, lvl 3"])
def test_a_title_with_a_level_beside_it_begins_a_block(club, title):
    text = f"Old Chaff\nmdc 210, hf 15\nbite 4d6 md\n{title}\nhp 13 / sdc 16\npp 15, spd 20\n2 att"
    wanted = {"name": "Pim Reed", "sheet": {"level": 3, "alignment": "anarchist"}, "derived": {"actions": 2}}
    assert holds(preview(club, text)["characters"][1], wanted) == wanted


def test_a_title_with_its_letters_apart_and_commas_for_dots(club):
    text = (
        PERSON.format("").replace("Pim Reed", "P I M   R E E D").replace("M.E. 10", "M,E. 15").replace("P.S.", "P.S,")
    )
    wanted = {"name": "PIM REED", "sheet": {"attributes": {"me": 15, "ps": 12}}}
    assert holds(read(club, text)[0], wanted) == wanted


@pytest.mark.parametrize(("opening", "count"), [("A lookout.", 2), ("In wolf form she is faster.", 1)])
def test_a_paragraph_with_all_the_attributes_again_is_another_character(club, opening, count):
    figures = " ".join(PERSON.format("").splitlines()[1:])
    assert len(preview(club, f"Pim Reed\n{figures}\n\n{opening} {figures}")["characters"]) == count


def test_a_rosters_armour_as_people_write_it(club):
    reply = preview(club, "Name;Armor MDC;Armor\nAda;;Boiler plate (70 MDC)\nPim;;Jack 22 S.D.C.\nCob;35.0;Shell")
    worn = [suit for each in reply["characters"] for suit in each["sheet"]["armour"]]
    assert [(each["name"], each["points"], each["mega"]) for each in worn] == [
        ("Boiler plate", 70, True),
        ("Jack", 22, False),
        ("Shell", 35, True),
    ]


def test_a_title_with_a_long_remark_does_not_run_on_into_its_figures(club):
    thing = "Threshing Thing - in silo 2, only if she finishes the chant\nmdc 180, HF 14, ps 32\nbite 2d4 md"
    found = preview(club, f"{PERSON.format('')}\n{thing}")["characters"]
    assert [(each["name"][:15], each["sheet"]["max_mdc"]) for each in found] == [
        ("Pim Reed", None),
        ("Threshing Thing", 180),
    ]


@pytest.mark.parametrize(
    "head", ["Dice in the Glovebox\nTuesday, March 9, 2021\nPim Reed", "Edit Show to Players\n\nPim Reed"]
)
def test_the_title_right_above_the_figures_is_the_name(club, head):
    assert read(club, PERSON.format("").replace("Pim Reed", head))[0]["name"] == "Pim Reed"


def test_a_title_that_may_go_on_below_is_a_guess(club):
    assert "is a guess" in read(club, PERSON.format("").replace("Pim Reed", "Pim Reed\nHalf-Track"))[1]


def test_a_model_number_is_no_hit_points(club):
    found = read(club, "HP-12 DUSTWREN BIKE\nCrew: One\nM.D.C.: 70")[0]
    assert (found["name"], found["kind"]) == ("HP-12 DUSTWREN BIKE", "object")


def test_a_block_of_which_nothing_is_understood_is_not_dropped_in_silence(club):
    reply = preview(club, "Trike\nCrew: One\nM.D.C.: 70\n\nSurvey Gyro\nCrew: Two\nSturdiness: 115")
    assert "“Survey Gyro; Crew: Two; Sturdiness: 115” was not understood" in " ".join(reply["warnings"])


def test_a_name_that_is_one_of_several_titles_and_is_never_said_again_is_a_guess(club):
    text = PERSON.format("").replace(
        "Pim Reed", "Pim Reed\nNobody goes hungry there.\n\nOutward Looks\nBroad, stooped.\n"
    )
    assert "is a guess" in read(club, text)[1]


def test_the_last_weapon_of_a_machine_is_no_title_of_the_next(club):
    machine = "{}\nCrew: 2\nM.D.C. by Location:\nRotor: 30\nMain Body: 115\nArmament:\n1. Tail Flamer\nDamage: 3D6\n"
    found = preview(club, machine.format("PD-19 DROVER") + "\n" + machine.format("PD-27 THISTLE"))["characters"]
    assert [(each["name"], len(each["sheet"]["weapons"])) for each in found] == [
        ("PD-19 DROVER", 1),
        ("PD-27 THISTLE", 1),
    ]


def test_the_notes_below_a_roster_are_nobody(club):
    found = preview(club, "Name\tLevel\tIQ\nJory\t2\t9\n\nNotes\nCamp\tOld mill\nSession\t11\nAnsk\t7\t14")[
        "characters"
    ]
    assert ([each["name"] for each in found], "Session 11" in str(found[1]["warnings"])) == (["Jory", "Ansk"], True)


def test_a_figure_that_comes_again_at_the_end_of_a_block_is_nobody_new(club):
    found = preview(club, PERSON.format("Hit Points: 99\n") + PERSON.format("").replace("Pim", "Ada"))["characters"]
    assert ([each["name"] for each in found], "99" in str(found[0]["warnings"])) == (["Pim Reed", "Ada Reed"], True)


def test_a_roster_with_short_headings_for_its_weapon_and_its_hide(club):
    wanted = {"natural_rating": 7, "weapons": [{"name": "Claws", "damage": "1d6"}]}
    assert holds(read(club, "Name\tNat. AR\tWeapon\tWeapon dmg\nSkulk\t7\tClaws\t1d6")[0]["sheet"], wanted) == wanted
