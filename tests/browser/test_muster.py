"""What only a browser shows of the fight line and the stash."""

import uuid

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party
from tests.sheets import veteran


@pytest.fixture
def party(people):
    party = Party(*people)
    party.kesh = party.hero("Kesh", veteran())
    return party


def test_an_unknown_name_is_made_up_at_the_table(party, laptop):
    fight = party.fight({"character": party.kesh, "side": "party"})
    party.gm.visit(laptop, fight.url).keyboard.press("a")
    laptop.locator("[name=line]").fill("wolf, 2 pirates")
    laptop.keyboard.press("Enter")
    laptop.get_by_role("button", name="Make them up").click()
    expect(laptop.locator("#order")).to_contain_text("Pirate ×2")
    expect(laptop.locator("#add")).to_be_hidden()


def test_the_offer_keeps_a_draft_a_draft(party, phone):
    party.gm.visit(phone, f"/{party.path}fights/new/").locator("[name=name]").fill("The cove")
    phone.locator("[name=foes]").fill("2 pirates")
    phone.get_by_role("button", name="Keep as a draft").click()
    phone.get_by_role("button", name="Make them up").click()
    expect(phone.locator("#bar")).to_contain_text("Draft")


def test_a_refused_move_stays_in_sight_through_a_refresh(party, phone):
    def stock(name):
        party.gm.api.post(f"{party.path}stash/", {"key": str(uuid.uuid4()), "name": name, "count": 3})

    for number in range(12):
        stock(f"Torch {number}")
    last = party.player.visit(phone, f"/{party.path}stash/").get_by_role("form", name="Torch 11")
    last.locator("[name=count]").fill("4")
    last.get_by_role("button").click()
    refusal = phone.get_by_text("This is at most 3, not 4.")
    expect(refusal).to_be_in_viewport()
    stock("Zither")
    expect(phone.get_by_text("Zither")).to_be_attached()
    expect(refusal).to_be_in_viewport()
