import re
from itertools import pairwise
from uuid import uuid4

from playwright.sync_api import expect

from tests.server import PASSWORD, eventually


def test_a_character_is_built_on_a_phone_across_a_closed_tab(server, phone):
    campaign = server.add_user("builder").post("campaigns/", {"name": "Far Stars", "system": "universom"})
    roster = f"/campaigns/{campaign['id']}/characters/"
    phone.goto(f"/login/?next={roster}")
    phone.locator("[name=username]").fill("builder")
    phone.locator("[name=password]").fill(PASSWORD)
    phone.keyboard.press("Enter")

    def tap(name):
        phone.get_by_role("button", name=name).tap()

    tap("Build step by step")
    tap("Roll the attributes")
    expect(phone.get_by_role("button", name="Roll again")).to_be_visible()
    for attribute, score in {"Strength": "12", "Constitution": "11"}.items():
        phone.get_by_role("textbox", name=attribute).fill(score)
    phone.keyboard.press("Tab")
    expect(phone.locator("#figures .stat", has_text="Physique").locator("summary")).to_have_text("23")
    tap("Next")
    tap("Saurian")
    tap("Dune clan")
    expect(phone.locator("#figures")).to_contain_text("Dune clan")
    tap("Next")
    phone.get_by_role("button", name="Raise Blades").click(click_count=3)
    expect(phone.locator("#points-left b")).to_have_text("60")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360

    phone.goto(roster)
    phone.get_by_role("link", name="Go on building").tap()
    expect(phone.locator("#skill-blades")).to_contain_text("+15")
    tap("Next")
    tap("Sword")
    expect(phone.locator("#figures")).to_contain_text("Sword")
    tap("Next")
    phone.get_by_role("textbox", name="Name").fill("Ssark")
    tap("Finish the character")
    expect(phone.locator("#sheet h1")).to_have_text("Ssark")


def test_a_megaverse_character_is_built_and_levelled(server, phone):
    gm = server.add_user("leveller")
    campaign = gm.post("campaigns/", {"name": "Long Roads", "system": "megaverse"})["id"]
    phone.goto(f"/login/?next=/campaigns/{campaign}/characters/")
    phone.locator("[name=username]").fill("leveller")
    phone.locator("[name=password]").fill(PASSWORD)
    phone.keyboard.press("Enter")

    def pick_and_go_on(*ids):
        for each in ids:
            phone.locator(f"#{each}").tap()
            expect(phone.locator(f"#{each}")).to_have_attribute("aria-pressed", "true")
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        with phone.expect_navigation():
            phone.locator("#onward").tap()

    phone.get_by_role("button", name="Build step by step").tap()
    pick_and_go_on("species-dwarf")
    phone.get_by_role("button", name="Roll the attributes").tap()
    expect(phone.get_by_role("button", name="Roll again")).to_be_visible()
    pick_and_go_on()
    pick_and_go_on("alignment-scrupulous")
    pick_and_go_on("class-sellsword")
    pick_and_go_on("proficiency-axe", "physical-boxing")
    expect(phone.locator("#picks-left b")).to_have_text(["0", "4", "2"])
    phone.locator(".categories").get_by_role("link", name="Medical").tap()
    stuck = ("#picks-left", "#sift-skill-list", ".categories", "#category-medical h3")
    for upper, lower in pairwise(phone.locator(each).bounding_box() for each in stuck):
        assert upper["y"] + upper["height"] <= lower["y"] + 1
    phone.locator(".categories").get_by_role("link", name="Wilderness").tap()
    phone.locator("#sift-skill-list").fill("surviv wild")
    expect(phone.locator("#skill-list li:visible")).to_have_text([re.compile("Wilderness Survival")])
    phone.locator("#sift-skill-list").fill("climb")
    search, found = (phone.locator(each).bounding_box() for each in ("#sift-skill-list", "#one-climbing-related"))
    assert search["y"] + search["height"] <= found["y"] < phone.viewport_size["height"] / 2
    pick_and_go_on("one-climbing-related")
    pick_and_go_on("weapon-axe", "armour-mail", "gear-rope")
    phone.get_by_role("textbox", name="Name").fill("Brokka")
    phone.get_by_role("button", name="Finish the character").tap()
    expect(phone.locator("#sheet h1")).to_have_text("Brokka")

    brokka = gm.get(f"campaigns/{campaign}/characters/")["results"][0]["id"]
    grants = [{"character": brokka, "xp": 2000}]
    award = gm.post(f"campaigns/{campaign}/awards/", {"key": str(uuid4()), "reason": "A troll", "grants": grants})
    eventually(lambda: gm.get(f"awards/{award['id']}/")["status"] == "done")
    phone.reload()
    expect(phone.locator("#sheet")).to_contain_text("level 2", ignore_case=True)
