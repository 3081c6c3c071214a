"""What only a browser shows of the table's keys, its alerts and the health control."""

import pytest
from playwright.sync_api import expect

from tests.sheets import arm, plain, veteran

# A phone plays no sound from a context made outside a tap, and Android has no `new Notification`.
AS_ON_ANDROID = """
window.told = [];
localStorage.chime = "on";
window.AudioContext = class extends AudioContext {
  isAllowed = window.event?.isTrusted && /^(click|key)/.test(window.event.type);
};
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function () {
  told.push(this.context.isAllowed ? "chime" : "silence");
  start.call(this);
};
window.Notification = class {
  static permission = "granted";
  constructor() { throw new TypeError("Illegal constructor"); }
};
ServiceWorkerRegistration.prototype.showNotification = async function (title) { if (this.active) told.push(title); };
Object.defineProperty(document, "hidden", { get: () => true });
"""


@pytest.fixture
def kesh(party):
    rifle = arm("Rifle", "3d6", reach="gun", ammo=3, burst=3)
    return party.hero("Kesh", veteran(weapons=[rifle, arm()]))


@pytest.fixture
def fight(party, kesh):
    wolf = party.npc("Wolf", plain(max_hp=500, weapons=[arm("Bite", "1d6")]))
    return party.fight({"character": kesh, "side": "party"}, {"character": wolf, "side": "foes"})


@pytest.mark.parametrize("is_over", [False, True])
def test_no_key_reaches_the_card_behind_the_open_options(party, fight, laptop, is_over):
    fight.begin(first="Kesh")
    if is_over:
        fight.command("end")
    party.gm.visit(laptop, fight.url)
    before = fight.state["fighters"]
    laptop.keyboard.press("o")
    expect(laptop.locator("#fight-menu > div :focus")).to_be_visible()
    laptop.evaluate("document.activeElement.blur()")
    for key in ("Enter", "s", "u", "Escape", "?"):
        laptop.keyboard.press(key)
    expect(laptop.get_by_role("dialog")).to_contain_text("Send the proposed answer")
    assert (fight.state["fighters"], laptop.url.endswith(fight.url)) == (before, True)


def test_o_then_enter_presses_the_first_option_and_nothing_else(party, fight, laptop):
    fight.begin(first="Kesh")
    party.gm.visit(laptop, fight.url)
    laptop.keyboard.press("o")
    laptop.keyboard.press("Enter")
    expect(laptop.locator("#log")).to_contain_text("Quick pace")
    expect(laptop.locator("#now")).to_contain_text("Kesh acts")
    expect(laptop.locator("#fight-menu > div")).to_be_hidden()


@pytest.mark.parametrize("on_sheet", [False, True])
def test_a_phone_chimes_and_notifies_once_for_a_question(party, kesh, fight, phone, on_sheet):
    phone.add_init_script(AS_ON_ANDROID)
    party.player.visit(phone, f"/characters/{kesh}/" if on_sheet else fight.url)
    phone.locator("h1").tap()
    fight.begin(first="Kesh")
    expect(phone.locator("[data-asking]:not([data-asking=''])").first).to_be_attached()
    fight.command("condition", fighter=fight.ids["Kesh"], name="Dazzled")
    phone.wait_for_timeout(2000)
    sound, notification = phone.evaluate("told")
    assert sound == "chime"
    assert notification in phone.title()


def test_the_health_control_keeps_its_action_through_use_news_and_a_reload(party, kesh, phone):
    party.gm.api.post(f"characters/{kesh}/upkeep/", {"action": "wound", "amount": 9})
    party.player.visit(phone, f"/characters/{kesh}/")
    action = phone.get_by_label("What happens")
    action.select_option("heal")
    party.gm.api.patch(f"characters/{kesh}/", {"name": "Kesh the Bold"})
    expect(phone.locator("h1")).to_have_text("Kesh the Bold")
    for _ in range(2):
        expect(action).to_have_value("heal")
        phone.locator("#tend-amount").fill("2")
        phone.locator("#tend-apply").tap()
        expect(phone.locator("#tend-amount")).to_have_value("")
    phone.reload()
    expect(action).to_have_value("heal")
    health = party.gm.api.get(f"characters/{kesh}/")["health"]
    assert health["hp"] + health["sdc"] == health["max_hp"] + health["max_sdc"] - 5


def test_a_burst_empties_the_gun_and_the_big_button_follows_the_weapon(party, fight, phone):
    fight.begin(first="Kesh")
    party.player.visit(phone, fight.url)
    big, weapon, move = phone.locator("button.big"), phone.locator("[name=weapon]"), phone.locator("[name=move]")
    phone.locator(".more summary").tap()
    move.select_option(label="Burst (Rifle) · 1 action")
    weapon.nth(2).tap()
    expect(move).to_have_value("")
    weapon.first.tap()
    move.select_option(label="Wild shot (Rifle) · 1 action")
    phone.get_by_role("radio", name="Rifle (Burst)").tap()
    expect(move).to_be_hidden()
    expect(big).to_contain_text("Rifle (Burst) at Wolf")
    phone.get_by_text("I rolled real dice").tap()
    phone.locator("[name=strike]").fill("1")
    big.tap()
    expect(phone.locator("#now")).to_contain_text("Next to act: Wolf")
    fight.answer("pass")

    expect(big).to_have_accessible_name("Reload: Rifle")
    weapon.nth(1).tap()
    expect(big).to_contain_text(" at Wolf")
    weapon.first.tap()
    big.tap()
    expect(phone.locator("#log")).to_contain_text("Kesh reloads: Rifle.")


def test_bursts_follow_each_other_until_too_few_shots_are_left(party, phone):
    gunner = party.hero("Kesh", veteran(weapons=[arm("Rifle", "3d6", reach="gun", ammo=7, burst=3)]))
    wolf = party.npc("Wolf", plain(max_hp=500))
    fight = party.fight({"character": gunner, "side": "party"}, {"character": wolf, "side": "foes"})
    fight.begin(first="Kesh")
    party.player.visit(phone, fight.url)
    big = phone.locator("button.big")
    phone.get_by_role("radio", name="Rifle (Burst)").tap()
    for _burst in range(2):
        expect(big).to_contain_text("Rifle (Burst) at Wolf")
        if not phone.locator("[name=strike]").is_visible():
            phone.get_by_text("I rolled real dice").tap()
        phone.locator("[name=strike]").fill("1")
        big.tap()
        expect(phone.locator("#now")).to_contain_text("Next to act: Wolf")
        fight.answer("pass")
    expect(big).to_contain_text("Rifle at Wolf")
    expect(phone.get_by_role("radio", name="That takes 3 shots")).to_be_disabled()
