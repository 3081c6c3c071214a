"""Tables of characters as people type and paste them."""

import pytest

from tests.web.test_imports import BLOCK, send
from tests.web.test_spreadsheets import workbook


def characters(club, text):
    return send(club, text.encode())["characters"]


@pytest.mark.parametrize(
    "text",
    [
        "Name\tWeapons\nAda\tZapper (2D6 M.D.)",
        "Name\tWeapons\nAda\tZapper (Damage: 2D6 M.D.)",
        "Name\tWeapons\nAda\tZapper 2D6 M.D.",
        "Name,Weapons\nAda,Zapper: 2d6 MD; Club 1d8",
        "Name\tWeapon\tDamage\nAda\tZapper\t2D6 M.D.",
        "Nom;Dégâts;Arme\nAda;2D6 MD;Zapper",
    ],
)
def test_damage_with_its_unit(club, text):
    (ada,) = characters(club, text)
    zapper = ada["sheet"]["weapons"][0]
    assert (zapper["name"], zapper["damage"], zapper["mega"], ada["sheet"]["notes"]) == ("Zapper", "2d6", True, "")


def test_a_weapon_of_the_library_keeps_its_other_figures(club):
    (ada,) = characters(club, "Name,Weapon,Damage\nAda,Rifle,2D6 M.D.")
    assert [(w["damage"], w["mega"], w["reach"]) for w in ada["sheet"]["weapons"]] == [("2d6", True, "gun")]


def test_dice_that_belong_to_no_weapon_say_what_they_need(club):
    assert "the weapon’s name" in characters(club, "Name,Damage\nAda,2D6 M.D.")[0]["warnings"][0]


def test_points_with_their_own_unit_and_no_other(club):
    (ada,) = characters(club, "Name,M.D.C.,S.D.C.\nAda,120 M.D.C.,30 MDC")
    assert (ada["sheet"]["max_mdc"], ada["sheet"]["notes"]) == (120, "S.D.C.: 30 MDC")


@pytest.mark.parametrize("system", ["megaverse", "universom"])
@pytest.mark.parametrize("separator", "\t;,")
def test_names_in_quotes(new_club, system, separator):
    typed = ['"Doc" Hale', 'Jo "Boom" Ray', '"Red" and "Blue"', '"Ann ""Q"" Lee"', '"Plain"']
    found = characters(
        new_club(system), "\n".join(f"{a}{separator}{b}" for a, b in [("Name", "Strength")] + [(n, 9) for n in typed])
    )
    assert [each["name"] for each in found] == [*typed[:3], 'Ann "Q" Lee', "Plain"]


@pytest.mark.parametrize("system", ["megaverse", "universom"])
@pytest.mark.parametrize(
    "content",
    [
        b"Who,Strength,Intelligence\nAda,9,12",
        b"Our crew\nStrength\tIntelligence\n9\t12\n10\t8",
        workbook([["Who", "Strength", "Intelligence"], ["Ada", 9, 12]]),
    ],
    ids=["csv", "pasted", "xlsx"],
)
def test_a_table_with_no_names_is_told_so(new_club, system, content):
    assert "no column headed “Name”" in send(new_club(system), content, status=400)["detail"]


def test_a_row_of_attributes_under_their_labels_is_still_a_stat_block(club):
    (ada,) = characters(club, "Ada\nIQ\tME\tMA\n12\t9\t10\nHP\tSDC\n20\t30")
    assert (ada["name"], ada["sheet"]["attributes"]["me"], ada["health"]["sdc"]) == ("Ada", 9, 30)


@pytest.mark.parametrize(
    "text",
    [
        f"{BLOCK}W.P. Sword, W.P. Bullwhip",
        f"{BLOCK}Weapons: Lash 1D6 (W.P. Bullwhip)",
        "Name,W.P.\nAda,Sword; Bullwhip",
        '{"core": {}, "wp": [{"name": "W.P. Sword"}, {"name": "W.P. Bullwhip"}]}',
    ],
)
def test_a_proficiency_that_the_library_lacks_is_named(club, text):
    warnings = [each for each in characters(club, text)[0]["warnings"] if "W.P." in each]
    assert warnings == ["W.P. Bullwhip is not in the library, so it gives no bonus."]


@pytest.mark.parametrize("around", ["Arms of the north\n\n{}", "sep=;\n{}", "```csv\n{}\n```", "Kept by: Jo, GM\n{}"])
def test_a_library_table_may_stand_under_a_title_or_in_a_fence(club, gm, around):
    url, text = f"{club.path}library/weapons/paste/", around.format("Nom;Damage\nFlail;2d6")
    assert [each["name"] for each in gm.post(url, {"text": text, "preview": True}, status=200)["results"]] == ["Flail"]
    line = text[: text.index("Flail")].count("\n") + 1
    assert gm.post(url, {"text": text.replace("2d6", "lots")}, status=400)["detail"].startswith(f"Line {line},")


def test_the_tabs_of_a_workbook_are_no_character(club):
    found = characters(club, "Name\tLevel\tHP\nAda\t3\t21\nBo\t5\t34\n\nTown\tBandits\tSheet3")
    assert [each["name"] for each in found] == ["Ada", "Bo"]


def test_a_short_note_below_full_rows_is_no_entry(club, gm):
    rows = "".join(f"{name},2D6,100,12\n" for name in ("Wren", "Lark", "Kite"))
    text = f"Weapon,Damage,Range,Payload\n{rows},,,\nPrices may vary,,,"
    reply = gm.post(f"{club.path}library/weapons/paste/", {"text": text, "preview": True}, status=200)
    assert [each["name"] for each in reply["results"]] == ["Wren", "Lark", "Kite"]
    assert "outside the table" in " ".join(reply["warnings"])


def test_a_weapons_cell_may_give_a_burst_a_radius_or_only_words(club, gm):
    rows = ["Wren\t3D6 M.D. single, 1D6x10 M.D. per 3-shot burst\t90", "Egg\t5D6 M.D. to a 12 ft radius\tThrown"]
    text = "\n".join(["Weapon\tDamage\tRange", *rows])
    reply = gm.post(f"{club.path}library/weapons/paste/", {"text": text, "preview": True}, status=200)
    found = [[each[key] for key in ("damage", "mega", "burst_damage", "radius_m")] for each in reply["results"]]
    assert found == [["3d6", True, "1d6x10", None], ["5d6", True, None, 4]]
    assert "Thrown" in " ".join(reply["warnings"])
