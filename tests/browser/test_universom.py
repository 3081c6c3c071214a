from playwright.sync_api import expect

from tests.browser.party import Party, Person, scrolls_sideways
from tests.sheets import spacer

SWORD = {"name": "Sword", "factor": 7, "skill": "blades"}


def attack(page, **faces):
    page.locator("#now .own-dice summary").click()
    for purpose, face in faces.items():
        page.locator(f"#now [name={purpose}]").fill(str(face))
    page.locator("#now .big").click()


def test_a_french_gm_and_an_english_player_fight_and_mend_a_wound(server, open_laptop, phone):
    party = Party(Person.sign_up(server, "mj"), Person.sign_up(server, "ines"), "universom")
    ysee = party.hero("Ysée", spacer(training={"blades": 20}, weapons=[SWORD]))
    pirate = party.npc("Pirate", spacer(weapons=[SWORD | {"factor": 12}]))
    fight = party.fight({"character": ysee, "side": "party"}, {"character": pirate, "side": "foes"}, pace="full")
    gm = party.gm.visit(open_laptop("fr"), fight.url)
    party.player.visit(phone, fight.url)

    gm.locator(f"[name='initiative.{fight.ids['Pirate']}']").fill("10")
    gm.locator(f"[name='initiative.{fight.ids['Ysée']}']").fill("1")
    gm.locator("[value=begin_round]").click()
    attack(gm, strike=5, location=60, damage=8)
    phone.locator("#now [name=defence]").fill("90")
    phone.get_by_role("button", name="Parry").click()

    expect(phone.locator("#own")).to_contain_text("Left arm −6/10 Paralysed")
    expect(phone.locator("#own path.paralysed")).to_be_visible()
    expect(gm.locator("#order")).to_contain_text("Bras gauche −6/10")
    expect(phone.locator("#log")).to_contain_text("Left arm")
    expect(gm.locator("#log")).to_contain_text("Bras gauche")
    assert not scrolls_sideways(phone)

    attack(phone, strike=5, location=1, damage=8)
    gm.locator(".choices [value='defend:none']").click()
    expect(gm.locator("#order")).to_contain_text("Mort")
    gm.locator("#decided [value=end]").click()
    expect(phone.locator("#table.ended")).to_be_visible()

    phone.goto(f"/characters/{ysee}/")
    expect(phone.get_by_role("img", name="next point: 1 of 10")).to_be_visible()
    expect(phone.locator("#part-left_arm")).to_contain_text("Paralysed")
    assert not scrolls_sideways(phone)
    gm.goto(f"/characters/{ysee}/")
    gm.locator("#more > summary").click()
    gm.locator("[data-opens=ruling]").click()
    gm.locator("#ruling select").select_option("part:left_arm")
    gm.locator("#ruling .primary").click()
    expect(phone.locator("#part-left_arm")).to_have_text("Left arm 1/10")
