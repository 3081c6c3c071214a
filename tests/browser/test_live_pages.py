"""Live updates never work against the reader."""

import pytest
from playwright.sync_api import expect

from tests.sheets import arm, plain, veteran


@pytest.fixture
def kesh(party):
    return party.hero("Kesh", veteran(weapons=[arm()]))


def duel(party, kesh):
    bandits = {"character": party.npc("Bandit", plain()), "side": "foes", "count": 12}
    return party.fight({"character": kesh, "side": "party"}, bandits)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_deleting_a_character_leads_both_its_readers_to_the_roster_and_is_undone(party, kesh, laptop, phone):
    gm, player = party.gm.visit(laptop, f"/characters/{kesh}/"), party.player.visit(phone, f"/characters/{kesh}/")
    gm.locator("#more > summary").click()
    press(gm, "Delete")
    gm.get_by_role("dialog").get_by_role("button", name="Delete").click()
    for screen in (gm, player):
        expect(screen.get_by_role("heading", name="Characters", exact=True)).to_be_visible()
        expect(screen.get_by_text("Kesh has been deleted.")).to_have_count(1)
    press(player, "Undo")
    expect(player.get_by_role("heading", name="Kesh", exact=True)).to_be_visible()


def test_leaving_is_undone_and_a_removed_player_is_told(party, phone):
    player = party.player.visit(phone, f"/{party.path}people/")
    player.on("dialog", lambda dialog: dialog.accept())
    press(player, "Leave the campaign")
    press(player, "Undo")
    expect(player.get_by_role("heading", name="The Long Road", level=1)).to_be_visible()
    [seat] = [each for each in party.gm.api.get(f"{party.path}members/")["results"] if each["role"] == "player"]
    party.gm.api.call("DELETE", f"members/{seat['id']}/")
    expect(player.get_by_text("You no longer have a seat in that campaign.")).to_be_visible()


def test_a_region_that_refreshes_leaves_a_notice_for_the_next_page(party, kesh, phone):
    player = party.player.visit(phone, f"/{party.path}")
    player.request.get(f"/{party.path}gone/", max_redirects=0)
    for name in ("Keshara", "Kesh the Bold"):  # The first may be fetched by a request that is older than the notice.
        party.gm.api.call("PATCH", f"characters/{kesh}/", {"name": name})
        expect(player.locator("#overview")).to_contain_text(name)
    player.goto("/")
    expect(player.get_by_text("That page is no longer open to you.")).to_be_visible()


def test_a_player_at_the_table_is_told_of_their_removal(party, kesh, phone):
    player = party.player.visit(phone, duel(party, kesh).url)
    expect(player.get_by_text("Standing orders of Kesh")).to_be_visible()
    [seat] = [each for each in party.gm.api.get(f"{party.path}members/")["results"] if each["role"] == "player"]
    party.gm.api.call("DELETE", f"members/{seat['id']}/")
    expect(player.get_by_text("You no longer have a seat in that campaign.")).to_be_visible()


def test_a_shared_screen_whose_fight_is_gone_never_turns_into_a_page_of_the_gm(party, kesh, laptop):
    fight = party.fight({"character": kesh, "side": "party"}, draft=True)
    fight.command("start")
    screen = party.gm.visit(laptop, f"{fight.url}screen/")
    notice = screen.get_by_text("This fight is no longer on the table.")
    fight.command("undo", entry=fight.state["log"][-1]["id"])
    expect(notice).to_be_visible()
    fight.command("start")
    expect(notice).to_be_hidden()
    assert screen.url.endswith("/screen/")


def test_a_question_reaches_a_phone_on_another_page_however_far_it_is_scrolled(party, kesh, phone):
    player = party.player.visit(phone, f"/characters/{kesh}/")
    player.get_by_role("link", name="Print").focus()
    player.evaluate("scrollTo(0, document.body.scrollHeight)")
    fight = duel(party, kesh)
    fight.begin("Kesh")
    expect(player.get_by_role("link", name="act for Kesh")).to_be_in_viewport()
    fight.answer("pass")
    expect(player.locator("#asked")).to_be_hidden()
    party.gm.api.post(f"{party.path}calls/", {"save": "poison", "target": 12})
    player.get_by_role("link", name="Group check for Kesh").click()
    expect(player.get_by_role("button", name="Roll for Kesh")).to_be_in_viewport()


def test_a_question_reaches_a_page_that_is_still_learning_of_its_fight(party, kesh, phone):
    """The answer that names the fight among the banner's topics is on its way when the first round begins."""
    held = []
    fight = party.fight({"character": kesh, "side": "party"}, draft=True)
    player = party.player.visit(phone, f"/characters/{kesh}/")
    player.wait_for_load_state("networkidle")

    def hold(route):
        held.append((route, route.fetch()))
        player.evaluate("window.held = true")

    player.route("**/asked/**", hold, times=1)
    fight.command("start")
    player.wait_for_function("() => window.held")
    with player.expect_request(f"**/characters/{kesh}/"):
        fight.begin("Kesh")
    [(route, stale)] = held
    route.fulfill(response=stale)
    expect(player.get_by_role("link", name="act for Kesh")).to_be_visible()


def test_a_table_that_is_scrolled_down_says_that_its_card_waits(party, kesh, phone):
    fight = duel(party, kesh)
    player = party.player.visit(phone, fight.url)
    player.get_by_label("Talk or roll").scroll_into_view_if_needed()
    fight.begin("Kesh")
    press(player, "Your turn!")
    expect(player.locator(".question")).to_be_in_viewport()
    expect(player.locator("#nudge")).to_be_hidden()
    expect(player.locator("#asked")).to_be_hidden()


def test_an_answer_from_the_foot_of_a_long_card_leads_back_to_the_top(party, kesh, phone):
    fight = duel(party, kesh)
    fight.begin("Kesh")
    player = party.player.visit(phone, fight.url)
    player.locator(".question .more > summary").click()
    expect(player.locator(".glance")).to_be_visible()
    player.get_by_role("radio", name="Other").tap()
    note = player.get_by_label("Something else")
    note.evaluate("field => field.scrollIntoView()")
    assert player.evaluate("document.getElementById('now').getBoundingClientRect().top") < 0
    note.fill("Bars the door")
    note.press("Enter")
    expect(player.locator("#waiting h2")).to_be_in_viewport()


def test_the_voices_follow_the_roster_and_keep_the_one_that_is_chosen(party, kesh, laptop):
    gm = party.gm.visit(laptop, f"/{party.path}")
    gm.get_by_label("Speak as").select_option(label="Kesh")
    for said in (1, 2):
        gm.get_by_label("Talk or roll").fill("Run!")
        gm.keyboard.press("Enter")
        expect(gm.locator("#log > li", has_text="Run!")).to_have_count(said)
    party.npc("Abel", plain())
    party.gm.api.patch(f"characters/{kesh}/", {"name": "Varro"})
    expect(gm.locator("#talk-speaker option")).to_have_text([party.gm.name, "Abel", "Varro"])
    expect(gm.get_by_label("Speak as")).to_have_value(kesh)


def test_a_double_click_rolls_once(party, kesh, laptop):
    player = party.player.visit(laptop, f"/characters/{kesh}/")
    player.locator("#save-poison").dblclick(delay=150)
    expect(player.locator("#outcome")).to_contain_text("Poison")
    player.locator("#save-magic, [name=save]:not(#save-poison)").first.click()
    expect(player.locator("#outcome")).not_to_contain_text("Poison")
    assert sum("Poison" in entry["text"] for entry in party.gm.api.get(f"{party.path}log/")["results"]) == 1


def test_a_page_that_slept_catches_up_when_it_wakes(party, kesh, phone):
    """Its socket looks open, and has heard nothing."""
    asleep = []

    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda message: asleep or socket.send(message))

    phone.route_web_socket("**/live/", relay)
    fight = duel(party, kesh)
    player = party.player.visit(phone, fight.url)
    fight.command("condition", fighter=fight.ids["Kesh"], name="Drowsy")
    expect(player.locator("#order")).to_contain_text("Drowsy")
    asleep.append(True)
    fight.begin("Kesh")
    expect(player.locator(".question")).to_have_count(0)
    player.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(player.locator(".question")).to_contain_text("Your turn", timeout=2500)
