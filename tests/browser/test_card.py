"""The big button says what will happen, and then that happens."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party, scrolls_sideways
from tests.sheets import arm, layer, spacer, veteran

POWERS = [{"name": "Cinder", "cost": 5, "damage": "1d6"}, {"name": "Mend", "cost": 2, "healing": "1d4"}]
WEAPONS = [arm("Pistol", "4d6", reach="gun", ammo=6), arm("Grenade", "1d6", reach="bow", blast=True)]


@pytest.fixture
def fight(party):
    heroes = party.hero("Kesh", veteran(max_ppe=20, powers=POWERS, weapons=WEAPONS)), party.hero("Mara", veteran())
    wolves = {"character": party.npc("Wolf", veteran(max_sdc=90)), "side": "foes", "count": 2}
    fight = party.fight(*({"character": hero, "side": "party"} for hero in heroes), wolves)
    fight.begin(first="Kesh")
    return fight


def says(page, words):
    expect(page.locator(".big > span")).to_have_text(words)


def pick(page, name):
    page.locator("#now label", has_text=name).locator("input").tap()


def test_a_player_who_picks_a_spell_casts_it_and_each_tab_keeps_its_targets(party, fight, phone):
    party.player.visit(phone, fight.url)
    pick(phone, "Wolf 2")
    says(phone, "Pistol at Wolf 2 · +0 · 80%")
    phone.get_by_role("radio", name="Cast").tap()
    says(phone, "Cast Cinder on Wolf 2 · 5 P.P.E.")
    pick(phone, "Mend")
    says(phone, "Cast Mend on Kesh · 2 P.P.E.")
    pick(phone, "Mara")
    says(phone, "Cast Mend on Mara, Kesh · 2 P.P.E.")
    pick(phone, "Mara")
    pick(phone, "Kesh")
    says(phone, "Choose a target")
    expect(phone.locator(".big")).to_be_disabled()
    pick(phone, "Mara")
    phone.get_by_role("radio", name="Attack").tap()
    says(phone, "Pistol at Wolf 2 · +0 · 80%")
    phone.get_by_role("radio", name="Cast").tap()
    fight.command("condition", fighter=fight.ids["Wolf 1"], name="Dazzled")
    fight.command("damage", fighter=fight.ids["Wolf 1"], amount=60)
    expect(phone.locator("#log")).to_contain_text("60")
    says(phone, "Cast Mend on Mara · 2 P.P.E.")
    assert not scrolls_sideways(phone)
    phone.locator(".big").tap()
    expect(phone.locator("#log")).to_contain_text("Kesh casts Mend")
    assert "Pistol" not in phone.locator("#log").inner_text()


def test_a_blast_takes_several_from_the_one_list_and_a_shot_only_one(party, fight, phone):
    party.player.visit(phone, fight.url)
    expect(phone.get_by_role("radio", name="Mara")).to_be_hidden()
    pick(phone, "Grenade")
    pick(phone, "Wolf 2")
    pick(phone, "Mara")
    says(phone, re.compile("^Grenade at Wolf 1, Wolf 2, Mara"))
    pick(phone, "Pistol")
    says(phone, re.compile("^Pistol at Wolf 1 ·"))
    pick(phone, "Somebody else")
    pick(phone, "Mara")
    says(phone, re.compile("^Pistol at Mara ·"))


def test_the_keys_reach_every_tab_and_the_button_follows(party, fight, laptop):
    party.gm.visit(laptop, fight.url)
    for keys, words in [
        ("2", "Pistol at Wolf 2 · +0 · 80%"),
        ("m - 3 Escape h", "Pistol at Wolf 2 · −3 · 65% · in secret"),
        ("c", "Cast Cinder on Wolf 2 · 5 P.P.E."),
        ("1", "Cast Cinder on Wolf 1 · 5 P.P.E."),
        ("n", "Pass"),
        ("w h w w", "Fist at Wolf 1 · −3 · 65%"),
        ("v", re.compile(r"^Fist \(Power blow\) at Wolf 1 .*\s2\sactions$")),
    ]:
        for key in keys.split():
            laptop.keyboard.press(key)
        says(laptop, words)
    laptop.keyboard.press("Enter")
    expect(laptop.locator("#undo")).to_contain_text("Kesh")
    assert fight.fighter("Kesh")["actions_left"] == 2


def test_a_chosen_move_outlasts_news_and_a_foe_in_a_machine_is_named_by_it(party, fight, phone):
    party.player.visit(phone, fight.url)
    phone.locator(".more > summary").tap()
    phone.locator("#move").select_option("wild?weapon=" + phone.locator("[name=weapon]:checked").get_attribute("value"))
    expect(phone.locator("#move")).to_be_in_viewport()
    car = {"name": "Car", "kind": "object", "sheet": {"max_sdc": 50, "seats": 2, "locations": [layer(5, "Wheel")]}}
    added = fight.command("add", character=party.gm.api.post(f"{party.path}characters/", car)["id"], side="foes")
    car_id = next(fighter["id"] for fighter in added["fighters"] if fighter["name"] == "Car")
    fight.command("place", fighter=fight.ids["Wolf 1"], machine=car_id)
    expect(phone.locator("#move")).to_contain_text("Wheel")
    says(phone, "Pistol (Wild shot) at Car · −6 · 50%")


def test_dice_that_were_typed_for_one_turn_are_not_left_on_the_next_card(party, fight, laptop):
    party.gm.visit(laptop, fight.url)
    for key in ("i", "1", "Enter"):
        laptop.keyboard.press(key)
    expect(laptop.locator("#log")).to_contain_text("Kesh misses")
    laptop.keyboard.press("u")
    expect(laptop.locator("#now")).to_contain_text("Kesh acts")
    expect(laptop.locator("[name=strike]")).to_have_value("")


@pytest.mark.parametrize(
    ("system", "sheet"),
    [("megaverse", veteran(max_ppe=20, max_isp=20)), ("universom", spacer())],
    ids=["megaverse", "universom"],
)
def test_thirteen_fighters_and_the_big_button_fit_on_a_laptop(people, laptop, system, sheet):
    party = Party(*people, system)
    heroes = [{"character": party.hero(f"Brother {name}", sheet), "side": "party"} for name in "ABCD"]
    fight = party.fight(*heroes, {"character": party.npc("Wolf", sheet), "side": "foes", "count": 9})
    fight.answer("begin_round")
    party.gm.visit(laptop, fight.url)
    expect(laptop.locator(".unit")).to_have_count(13)
    for part in (".unit >> nth=0", ".unit >> nth=12", ".big"):
        expect(laptop.locator(part)).to_be_in_viewport(ratio=1)


def test_a_mage_with_eighty_spells_finds_one_by_typing_and_again_at_the_top(party, phone):
    powers = [{"name": f"Charm {number}", "cost": 1, "damage": "1"} for number in range(79)]
    mage = party.hero("Kesh", veteran(max_ppe=20, powers=[*powers, {"name": "Éclair", "cost": 2, "damage": "2d4"}]))
    fight = party.fight(
        {"character": mage, "side": "party"}, {"character": party.npc("Wolf", veteran()), "side": "foes"}
    )
    fight.begin(first="Kesh")
    party.player.visit(phone, fight.url)
    phone.get_by_role("radio", name="Cast").tap()
    phone.get_by_role("searchbox").fill("2d4")
    expect(phone.locator("#now [data-name]:visible")).to_have_count(1)
    phone.get_by_role("searchbox").fill("ecl")
    expect(phone.locator("#now [data-name]:visible")).to_have_count(1)
    says(phone, "Cast Éclair on Wolf · 2 P.P.E.")
    phone.locator(".big").tap()
    expect(phone.locator("#log")).to_contain_text("Kesh casts Éclair")
    fight.answer("pass")
    phone.get_by_role("radio", name="Cast").tap()
    expect(phone.locator("#now [data-name]:visible").first).to_contain_text("Éclair")


def test_with_no_foe_left_a_harmful_spell_is_aimed_at_nobody(party, phone):
    heroes = party.hero("Kesh", veteran(max_ppe=20, powers=POWERS)), party.hero("Mara", veteran())
    fight = party.fight(*({"character": hero, "side": "party"} for hero in heroes))
    fight.begin(first="Kesh")
    party.player.visit(phone, fight.url)
    phone.get_by_role("radio", name="Cast").tap()
    says(phone, "Choose a target")
