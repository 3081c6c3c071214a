"""Damage typed as books print it, with its unit after the dice."""

import pytest

from tests.filling import Filling
from tests.sheets import arm, plain


@pytest.mark.parametrize(
    "typed", ["2D6 M.D.", "2d6MD", "2D6 M.D.C.", "2d6 (m.d.)", "2D6\xa0M. D.", "2d6 mega-damage", "2d6 méga-dégâts"]
)
def test_a_unit_typed_after_the_dice_ticks_its_box(club, gm, kesh, typed):
    path = f"{kesh.get_absolute_url()}edit/"
    form = Filling(gm.browser.get(path).text).type({"sheet-weapons.0.damage": typed, "sheet-punch": typed})
    form.add_row("sheet-powers", name="Bolt", damage=typed, mega="")
    assert form.send(gm.browser, path).status_code == 302
    sheet = club.read(kesh)["sheet"]
    assert [(each["damage"], each["mega"]) for each in (*sheet["weapons"], *sheet["powers"])] == [("2d6", True)] * 2
    assert (sheet["punch"], sheet["punch_is_mega"]) == ("2d6", True)


def test_a_burst_takes_a_unit_and_sdc_unticks_the_box(club):
    weapons = [arm("Rail gun", "1D4 M.D.", burst=20, burst_damage="1D4x10 M.D."), arm("Axe", "1D8+2 S.D.C.", mega=True)]
    gun, axe = club.read(club.character("Borg", plain(weapons=weapons)))["sheet"]["weapons"]
    assert (gun["damage"], gun["burst_damage"], gun["mega"]) == ("1d4", "1d4x10", True)
    assert (axe["damage"], axe["mega"]) == ("1d8+2", False)


@pytest.mark.parametrize(
    ("weapon", "cause"),
    [(arm("Gun", "2d6 S.D.C.", burst_damage="4d6 M.D."), "either M.D. or S.D.C."), (arm("Gun", "M.D."), "not a dice")],
)
def test_a_unit_that_leaves_a_doubt_is_refused(club, gm, weapon, cause):
    assert cause in gm.post(f"{club.path}library/weapons/", weapon, status=400)["detail"]


def test_damage_that_has_no_box_takes_sdc_and_says_why_not_md(club, gm):
    assert gm.patch(f"{club.path}library/", {"fist": "1D6 S.D.C."})["fist"] == "1d6"
    assert "cannot be M.D." in gm.patch(f"{club.path}library/", {"fist": "1D6 M.D."}, status=400)["detail"]


@pytest.mark.parametrize("table", ["weapons", "powers"])
def test_the_librarys_form_and_a_pasted_table_take_units(club, gm, table):
    path = f"/{club.path}library/{table}/"
    Filling(gm.browser.get(f"{path}new/").text).type({"name": "Typed", "damage": "2D6 M.D."}).send(
        gm.browser, f"{path}new/"
    )
    gm.browser.post(f"{path}paste/", {"text": "Name\tDamage\nPasted\t2D6 M.D.", "add": ""})
    found = [club.campaign.rulebook.library.find(table, name) for name in ("Typed", "Pasted")]
    assert [entry and (entry.damage, entry.mega) for entry in found] == [("2d6", True)] * 2
