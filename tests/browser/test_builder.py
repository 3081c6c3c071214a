from playwright.sync_api import expect

from tests.server import PASSWORD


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
