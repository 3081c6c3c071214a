import uuid

import pytest
from playwright.sync_api import expect

from tests.server import PASSWORD
from tests.sheets import arm, layer, veteran


@pytest.fixture(scope="module")
def account(server):
    name = f"gm-{uuid.uuid4().hex[:8]}"
    return name, server.add_user(name)


@pytest.fixture
def api(account):
    return account[1]


@pytest.fixture
def kesh(api):
    campaign = api.post("campaigns/", {"name": "The Long Road", "system": "megaverse"})
    sheet = veteran(pp=18, skills=[{"name": "Wilderness Survival"}], weapons=[arm()], armour=[layer(30, rating=14)])
    character = api.post(f"campaigns/{campaign['id']}/characters/", {"name": "Kesh", "kind": "pc", "sheet": sheet})
    return f"characters/{character['id']}/"


@pytest.fixture
def visit(account):
    def visit(page, path):
        page.goto(f"/{path}")
        page.locator("[name=username]").fill(account[0])
        page.locator("[name=password]").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url(lambda url: url.endswith(path) and "next=" not in url)

    return visit


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_an_update_leaves_alone_what_is_typed_focused_and_open(laptop, visit, api, kesh):
    visit(laptop, kesh)
    parry = laptop.locator(".stat", has_text="Parry")
    laptop.get_by_label("Modifier").fill("-1")
    parry.locator("summary").click()
    laptop.get_by_label("Modifier").focus()
    api.patch(kesh, {"sheet": {"max_hp": 33}})
    expect(laptop.locator("#health")).to_contain_text("33/33")
    expect(laptop.get_by_label("Modifier")).to_have_value("-1")
    expect(laptop.get_by_label("Modifier")).to_be_focused()
    expect(parry.get_by_text("P.P.")).to_be_visible()


def test_a_phone_rolls_and_edits_without_scrolling_sideways(phone, visit, kesh):
    visit(phone, kesh)
    for figure in phone.locator(".sum").all():
        figure.locator("summary").tap()
        box = figure.locator("ul").bounding_box()
        assert 0 <= box["x"] <= phone.viewport_size["width"] - box["width"], figure.inner_text()
        phone.keyboard.press("Escape")
    phone.get_by_role("textbox", name="I rolled").fill("120")
    phone.get_by_role("button", name="Wilderness Survival").tap()
    expect(phone.locator("#outcome")).to_contain_text("A d100 shows 1 to 100, not 120.")
    expect(phone.get_by_role("textbox", name="I rolled")).to_have_value("120")
    phone.get_by_role("textbox", name="I rolled").fill("12")
    phone.get_by_role("button", name="Wilderness Survival").tap()
    expect(phone.locator("#outcome")).to_contain_text("12 against 35")
    expect(phone.locator("#outcome .die")).to_be_in_viewport()
    expect(phone.get_by_role("textbox", name="I rolled")).to_have_value("")
    assert fits(phone)
    phone.get_by_role("link", name="Edit", exact=True).tap()
    expect(phone.get_by_role("button", name="Save")).to_be_in_viewport()
    assert fits(phone)


def test_enter_saves_and_does_nothing_else(laptop, visit, api, kesh):
    before = api.get(kesh)["sheet"]
    visit(laptop, f"{kesh}edit/")
    laptop.get_by_label("HP", exact=True).fill("21")
    laptop.keyboard.press("Enter")
    expect(laptop.locator("#health")).to_contain_text("21/21")
    assert api.get(kesh)["sheet"] == before | {"max_hp": 21}


def test_a_weapon_comes_from_the_library_in_one_pick(laptop, visit, api, kesh):
    visit(laptop, f"{kesh}edit/")
    weapons = laptop.get_by_role("group", name="Weapons", exact=True)
    weapons.get_by_role("button", name="Remove this line").click()
    weapons.get_by_text("Add from the library").click()
    weapons.get_by_role("button", name="Laser rifle").click()
    laptop.keyboard.press("Enter")
    expect(laptop.locator("#combat")).to_contain_text("3d6 M.D.")
    [rifle] = api.get(kesh)["sheet"]["weapons"]
    assert (rifle["reach"], rifle["ammo"], rifle["proficiency"]) == ("gun", 20, "Energy Rifle")


def test_a_new_row_fills_itself_from_its_name(laptop, visit, kesh):
    visit(laptop, f"{kesh}edit/")
    weapons = laptop.get_by_role("group", name="Weapons", exact=True)
    weapons.get_by_role("button", name="Add a line").click()
    laptop.keyboard.type("laser rifle")
    laptop.keyboard.press("Tab")
    expect(weapons.get_by_label("Damage", exact=True).last).to_have_value("3d6")


def test_enter_in_the_points_field_deals_the_wound_and_nothing_else(laptop, visit, api, kesh):
    api.patch(kesh, {"sheet": {"max_ppe": 10, "powers": [{"name": "Spark", "cost": 3}]}})
    visit(laptop, kesh)
    laptop.get_by_label("Points", exact=True).fill("7")
    laptop.keyboard.press("Enter")
    expect(laptop.locator("#health .gauge.armour")).to_contain_text("23/30")
    expect(laptop.get_by_label("Points", exact=True)).to_have_value("")
    expect(laptop.locator(".rolled")).to_have_count(0)
    assert api.get(kesh)["health"]["ppe"] == 10
    laptop.get_by_role("button", name="Use Spark").dblclick()
    expect(laptop.locator("#health .gauge.pool")).to_contain_text("7/10")


def test_a_row_is_edited_where_it_stands(laptop, visit, api, kesh):
    visit(laptop, kesh)
    laptop.get_by_role("link", name="Change Wilderness Survival").click()
    editor = laptop.locator("#skills #editor")
    editor.get_by_label("Base").fill("lots")
    laptop.keyboard.press("Enter")
    expect(editor.get_by_label("Base")).to_have_attribute("aria-invalid", "true")
    editor.get_by_label("Base").fill("71")
    api.patch(kesh, {"sheet": {"max_hp": 44}})
    expect(laptop.locator("#health")).to_contain_text("44/44")
    editor.get_by_role("button", name="Save").click()
    expect(editor).to_have_count(0)
    expect(laptop.locator("#skills")).to_contain_text("76%")
    assert api.get(kesh)["sheet"]["max_hp"] == 44


def test_what_is_typed_in_a_row_that_has_just_opened_replaces_its_chance(phone, visit, kesh):
    visit(phone, kesh)
    phone.get_by_role("link", name="Change Wilderness Survival").tap()
    expect(phone.get_by_label("Chance", exact=True)).to_be_focused()
    phone.keyboard.type("83\n")
    expect(phone.locator("#skills")).to_contain_text("83%")


def test_a_modifier_is_switched_off(laptop, visit, api, kesh):
    api.patch(kesh, {"sheet": {"modifiers": [{"name": "Amulet", "to": "dodge", "value": 2}]}})
    visit(laptop, kesh)
    laptop.get_by_role("switch", name="Amulet").click()
    expect(laptop.get_by_role("switch", name="Amulet")).not_to_be_checked()
