"""Controls that must show what they hold, and be there to be seen."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party, Person
from tests.sheets import veteran


@pytest.fixture(scope="module")
def party(server):
    return Party(Person.sign_up(server, "gm"), Person.sign_up(server, "ines"))


def test_rename_opens_with_the_fights_present_name(party, laptop):
    fight = party.fight({"character": party.npc("Ogre", veteran()), "side": "foes"})
    party.gm.visit(laptop, fight.url)
    for was, name in (("Ambush at the ford", "The mill"), ("The mill", "The weir")):
        laptop.locator("#fight-menu summary").click()
        laptop.get_by_role("button", name="Rename").click()
        box = laptop.get_by_role("dialog").get_by_label("Name")
        expect(box).to_have_value(was, timeout=3000)
        box.fill(name)
        box.press("Enter")
        expect(laptop.get_by_role("heading", level=1)).to_have_text(name)
        expect(laptop.get_by_role("dialog")).to_have_count(0)


def test_on_a_phone_the_roster_shows_its_search_as_one_and_all_its_filters(party, phone):
    party.gm.visit(phone, f"/{party.path}characters/")
    expect(phone.get_by_label("Search by name")).to_be_visible(timeout=3000)
    expect(phone.get_by_label("Show")).to_be_visible()
