from playwright.sync_api import expect


def test_a_gm_signs_up_and_sees_a_guest_arrive_by_the_link(laptop, phone):
    laptop.goto("/")
    laptop.get_by_role("link", name="Start a campaign").click()
    laptop.get_by_label("Username").fill("heron")
    for field in laptop.locator("[type=password]").all():
        field.fill("nine silver herons")
    laptop.get_by_role("button", name="Sign up").click()
    laptop.get_by_role("link", name="Start a campaign").click()
    laptop.get_by_label("Name of the campaign").fill("The Long Road")
    laptop.keyboard.press("Enter")
    laptop.get_by_role("link", name="Invite your players").click()
    laptop.get_by_role("button", name="Make a link").click()

    phone.goto(laptop.locator("input[readonly]").input_value())
    phone.get_by_label("Your name").fill("Inès")
    phone.get_by_role("button", name="Take my seat").click()

    expect(phone.get_by_role("link", name="The Long Road")).to_be_visible()
    expect(laptop.get_by_role("listitem").filter(has_text="Inès")).to_contain_text("guest")


def test_one_browser_is_the_demos_gm_and_its_player_at_once(laptop):
    laptop.goto("/")
    with laptop.expect_websocket(lambda socket: "/as/player/" in socket.url) as opened:
        laptop.get_by_role("link", name="Try both side by side").first.click()
    expect(laptop.frame_locator("[name=gm]").locator(".account")).to_have_text("Demo GM")
    expect(laptop.frame_locator("[name=player]").locator(".account")).to_have_text("Demo player")
    assert "serial" in opened.value.wait_for_event("framereceived", lambda frame: '"table"' in frame)
