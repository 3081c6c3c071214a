"""Editing a section of a sheet, or a row, through the form that it draws."""

import pytest
from django.urls import reverse

from characters.editing import MOST_ROWS
from rules.games import GAMES
from tests.sheets import veteran
from tests.web.test_character_pages import OpenForm

SKILLS = [{"name": f"Craft {number}", "base": 30, "step": 5} for number in range(MOST_ROWS + 1)]


def opened(person, character, part, row=""):
    return OpenForm(person, f"{reverse('character-section', args=[character.id, part])}?row={row}")


@pytest.mark.parametrize("game", GAMES.values())
@pytest.mark.parametrize("kind", ["pc", "object"])
def test_each_field_of_the_whole_form_is_in_one_section(game, kind):
    model = game.sheet_model
    whole = model.object_fields if kind == "object" else model.creature_fields()
    bookkeeping = {"format", "creature", "hit_dice", "hit_dice_due", "level_gains"}
    fields = [name for section in model.sections_of(kind).values() for name in section.fields]
    assert sorted(fields) == sorted(set(whole) - bookkeeping)


@pytest.mark.parametrize("system", GAMES)
def test_saving_any_section_untouched_changes_nothing(new_club, gm, system):
    club = new_club(system)
    path = f"characters/{gm.post(f'{club.path}characters/random/', {'kind': 'pc'})['id']}/"
    before = gm.get(path)
    for part in (*club.campaign.game.sheet_model.sections_of("pc"), "orders"):
        OpenForm(gm, f"/{path}edit/{part}/").save()
    assert gm.get(path) == before


def test_a_row_changes_alone_and_what_changed_meanwhile_stays(club, gm):
    sage = club.character("Sage", veteran(skills=SKILLS))
    form = opened(gm, sage, "skills", "Craft 3")
    assert [name for name in form.data if name.endswith(".base")] == ["sheet-skills.0.base"]
    gm.patch(f"characters/{sage.id}/", {"sheet": {"max_hp": 77, "skills": [{"name": "Prowl"}, *SKILLS]}})
    form.type({"sheet-skills.0.base": "61"})
    form.save()
    sheet = club.read(sage)["sheet"]
    assert [skill["base"] for skill in sheet["skills"]] == [None, 30, 30, 30, 61, 30, 30, 30, 30, 30]
    assert sheet["max_hp"] == 77


def test_a_long_list_takes_a_new_row_and_loses_one(club, gm):
    sage = club.character("Sage", veteran(skills=SKILLS))
    form = opened(gm, sage, "skills")
    assert not [name for name in form.data if name.endswith(".base")]
    form.add_row("sheet-skills", name="Prowl")
    form.save()
    form = opened(gm, sage, "skills", "Craft 0")
    form.remove_row("sheet-skills", 0)
    form.save()
    assert [s["name"] for s in club.read(sage)["sheet"]["skills"]] == [*(s["name"] for s in SKILLS[1:]), "Prowl"]


def test_a_fault_is_shown_beside_its_field(club, gm):
    form = opened(gm, club.character("Sage", veteran(skills=SKILLS)), "skills", "Craft 5")
    form.type({"sheet-skills.0.base": "lots"})
    assert 'id="id_sheet-skills.0.base_error"' in form.save(400).text


@pytest.mark.parametrize("typed", [{}, {"sheet-skills.0.base": "120"}, {"sheet-skills.0.name": "Prowl"}])
def test_a_skill_takes_the_chance_that_is_typed_whatever_else_changes(club, gm, typed):
    sage = club.character("Sage", veteran(skills=SKILLS))
    before = club.read(sage)["derived"]["skills"]
    form = opened(gm, sage, "skills", "Craft 3")
    assert form.data["chance"] in (str(before["Craft 3"]["chance"]), [str(before["Craft 3"]["chance"])])
    form.type({"chance": "21 %"} | typed)
    form.save()
    after = club.read(sage)["derived"]["skills"]
    assert after.pop(typed.get("sheet-skills.0.name", "Craft 3"))["chance"] == 21
    assert after == {name: skill for name, skill in before.items() if name != "Craft 3"}


def test_the_typed_chance_of_a_librarys_skill_holds_its_class_bonus(club, gm):
    gm.post(f"{club.path}library/classes/", {"name": "Poacher", "skill_bonuses": {"Prowl": 15}})
    poacher = club.character("Wat", veteran(occ="Poacher", skills=[{"name": "Prowl", "kind": "class"}]))
    form = opened(gm, poacher, "skills", "Prowl")
    form.type({"chance": "33"})
    form.save()
    assert club.read(poacher)["derived"]["skills"]["Prowl"]["chance"] == 33


def test_a_chance_that_is_left_alone_follows_the_base_and_one_that_is_no_number_saves_nothing(club, gm):
    sage = club.character("Sage", veteran(skills=SKILLS))
    before = club.read(sage)["derived"]["skills"]["Craft 3"]["chance"]
    for chance, status in (("lots", 400), (str(before), 302)):
        form = opened(gm, sage, "skills", "Craft 3")
        form.type({"sheet-skills.0.base": str(30 + status // 100), "chance": chance})
        form.save(status)
    assert club.read(sage)["derived"]["skills"]["Craft 3"]["chance"] == before + 3


@pytest.mark.parametrize(
    ("pools", "is_offered"), [({"max_ppe": 43}, True), ({"max_isp": 9}, True), ({"max_ppe": 7}, False)]
)
def test_a_caster_with_no_powers_has_their_section_to_open(club, gm, pools, is_offered):
    caster = club.character("Sage", veteran(**pools))
    assert ("No powers yet" in gm.browser.get(caster.get_absolute_url()).text) == is_offered


def test_a_few_tall_rows_show_only_their_names(club, gm):
    sage = club.character("Sage", veteran(powers=[{"name": f"Veil {number}"} for number in range(4)]))
    assert not [name for name in opened(gm, sage, "powers").data if name.endswith(".cost")]
    assert "sheet-powers.0.cost" in opened(gm, sage, "powers", club.read(sage)["sheet"]["powers"][2]["id"]).data
