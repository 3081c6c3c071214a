from playwright.sync_api import expect

from tests.browser.party import Party, Person, scrolls_sideways
from tests.sheets import arm, plain, veteran


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_an_evening_from_opening_to_recap(server, laptop, phone):
    party = Party(Person.sign_up(server, "gm"), Person.sign_up(server, "ines"))
    kesh = party.hero("Kesh", veteran(weapons=[arm()]))
    bandit = party.npc("Bandit", plain(max_hp=5, max_sdc=0, weapons=[arm("Cudgel", "1d6")]))
    home = f"/{party.path}"
    gm, player = party.gm.visit(laptop, home), party.player.visit(phone, home)

    press(gm, "Open a game night")
    expect(player.locator("#tonight")).to_contain_text("Game night 1")

    player.get_by_label("Talk or roll").fill("Who goes there?")
    player.keyboard.press("Enter")
    expect(gm.locator("#log")).to_contain_text("Who goes there?")

    gm.get_by_role("link", name="Ask for a check").click()
    gm.locator("[name=subject]").select_option(label="Poison")
    press(gm, "Ask the players")
    press(player, "Roll for Kesh")
    expect(gm.locator("#log")).to_contain_text("Group check")

    letter = party.gm.api.post(f"{party.path}pages/", {"title": "A letter", "text": "Beware.", "audience": "all"})
    gm.goto(f"/pages/{letter['id']}/")
    press(gm, "Show to everybody")
    for screen in (player, gm):
        expect(screen.get_by_role("dialog")).to_contain_text("Beware.")
        press(screen, "Close")
        expect(screen.locator("body > .handout")).to_have_count(0)

    fight = party.fight({"character": kesh, "side": "party"}, {"character": bandit, "side": "foes"})
    fight.begin("Kesh")
    player.get_by_role("link", name="Go to the fight").click()
    expect(player.locator("#table")).to_contain_text("Bandit")
    fight.command("damage", fighter=fight.ids["Bandit"], amount=50)
    fight.command("end")
    gm.goto(fight.url)
    press(gm, "Loot the fallen foes")
    player.goto(home)
    expect(player.locator("#stash-card")).to_contain_text("Cudgel")

    gm.goto(home)
    gm.get_by_role("link", name="Recap and close").click()
    press(gm, "Close the game night")
    expect(gm.get_by_role("button", name="Keep as a journal page")).to_be_visible()
    player.goto(gm.url)
    expect(player.locator("#recap h2")).to_have_text(["Ambush at the ford", "Checks", "Handouts", "Loot"])
    assert not scrolls_sideways(player)
