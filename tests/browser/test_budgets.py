"""How many keys and taps the common things take, and a whole fight without a mouse."""

import re

from playwright.sync_api import expect

from tests.sheets import arm, veteran

STURDY = veteran(weapons=[arm()], max_sdc=2000)
INPUT_LISTENER = """for (const kind of ["keydown", "pointerdown"])
  addEventListener(kind, () => sessionStorage[kind] = Number(sessionStorage[kind] ?? 0) + 1, true)"""


def watch(page):
    page.add_init_script(INPUT_LISTENER)
    return page


def inputs(page):
    """The keys and the taps that the browser has felt since the last count."""
    return tuple(
        page.evaluate("""["keydown", "pointerdown"].map((kind) => {
          const count = Number(sessionStorage[kind] ?? 0);
          sessionStorage.removeItem(kind);
          return count;
        })""")
    )


def send(page, key="Enter"):
    """Presses a key that gives a command, and waits for the table that follows."""
    version = page.locator("#table").get_attribute("data-version")
    page.keyboard.press(key)
    page.wait_for_function("(old) => document.getElementById('table').dataset.version !== old", arg=version)


def sit_down(person, page, fight):
    person.visit(watch(page), fight.url)
    expect(page.locator("#now")).to_be_visible()
    inputs(page)
    return page


def blows(page):
    return page.locator("#log > .entry")


def ambush(party, heroes, bandits):
    fighters = [{"character": party.hero(name, STURDY), "side": "party"} for name in heroes]
    fighters.append({"character": party.npc("Bandit", STURDY), "side": "foes", "count": bandits, "group": True})
    return party.fight(*fighters, pace="quick")


def begin(fight, kesh, bandits):
    fight.answer("begin_round", initiative={fight.ids["Kesh"]: kesh, fight.ids["Bandit 1"]: bandits})


def test_the_same_attack_takes_one_input_a_new_target_two_and_an_npcs_defence_none(party, laptop):
    fight = ambush(party, ["Kesh"], bandits=2)
    begin(fight, kesh=20, bandits=1)
    sit_down(party.player, laptop, fight)

    def bandits_pass():
        fight.answer("pass")
        expect(laptop.locator("#now")).to_contain_text("Your turn, Kesh")

    fight.answer("attack", target=fight.ids["Bandit 2"], weapon="Sword", dice={"strike": [12]})
    expect(blows(laptop).first).to_contain_text(re.compile("parr", re.IGNORECASE))
    assert [prompt["kind"] for prompt in fight.state["prompts"]] == ["act"]
    assert inputs(laptop) == (0, 0)

    bandits_pass()
    send(laptop)
    expect(blows(laptop).first).to_contain_text(re.compile("Kesh.*Bandit 2", re.DOTALL))
    assert inputs(laptop) == (1, 0)

    bandits_pass()
    laptop.keyboard.press("1")
    send(laptop)
    expect(blows(laptop).first).to_contain_text(re.compile("Kesh.*Bandit 1", re.DOTALL))
    assert inputs(laptop) == (2, 0)


def test_eight_bandits_attack_in_one_input_and_free_parries_take_none(party, laptop, phone):
    fight = ambush(party, ["Kesh"], bandits=8)
    begin(fight, kesh=1, bandits=20)
    sit_down(party.gm, laptop, fight)
    sit_down(party.player, phone, fight)

    send(laptop)

    expect(phone.locator("#now")).to_contain_text("Your turn, Kesh")
    expect(blows(phone).first).to_contain_text(re.compile("parr", re.IGNORECASE))
    spent = {fighter["name"]: fighter["actions"] - fighter["actions_left"] for fighter in fight.state["fighters"]}
    assert spent == {"Kesh": 0} | {f"Bandit {number}": 1 for number in range(1, 9)}
    assert (inputs(laptop), inputs(phone)) == ((1, 0), (0, 0))


def test_five_wolves_take_one_line_and_enter(party, laptop):
    party.npc("Wolf", STURDY)
    sit_down(party.gm, laptop, ambush(party, ["Kesh"], bandits=2))
    laptop.keyboard.press("a")
    laptop.keyboard.type("5 wolf")
    send(laptop)
    expect(laptop.locator("#order")).to_contain_text("Wolf ×5")
    assert inputs(laptop) == (1 + len("5 wolf") + 1, 0)


def test_an_invite_leads_to_a_sheet_of_ones_own_in_a_name_and_three_taps(party, phone):
    invite = party.gm.api.post(f"{party.path}invites/", {"role": "player"})
    watch(phone).goto(f"/join/{invite['code']}/")
    phone.get_by_label("Your name").tap()
    phone.keyboard.type("Mara")
    phone.get_by_role("button", name="Take my seat").tap()
    phone.get_by_role("button", name="Roll one at random").tap()
    expect(phone.locator("#sheet h1")).to_be_visible()
    assert inputs(phone) == (len("Mara"), 3)
    [character] = party.gm.api.get(f"{party.path}characters/")["results"]
    assert character["owner"]
    assert character["id"] in phone.url


def test_the_gm_runs_three_rounds_of_five_against_eight_on_the_keyboard_alone(party, laptop):
    party.npc("Wolf", STURDY)
    fight = ambush(party, ["Kesh", "Mara", "Odo", "Pell", "Runa"], bandits=8)
    sit_down(party.gm, laptop, fight)
    commands = 0
    keyboard, order = laptop.keyboard, laptop.locator("#order")

    def open_the_wolfs_tools():
        for _ in range(8):
            keyboard.press("j")
            if laptop.evaluate("document.activeElement.innerText").startswith("Wolf"):
                break
        keyboard.press("Enter")
        expect(laptop.get_by_role("dialog", name="Wolf").get_by_label("Points")).to_be_focused()

    while "Round 4" not in laptop.locator(".clock").inner_text() and commands <= 75:
        send(laptop)
        commands += 1
    assert commands <= 75
    assert {fighter["side"] for fighter in fight.state["fighters"] if fighter["health"]["sdc"] < 2000} == {
        "party",
        "foes",
    }

    keyboard.press("a")
    keyboard.type("1 wolf")
    send(laptop)
    open_the_wolfs_tools()
    keyboard.type("7")
    send(laptop)
    expect(order).to_contain_text(re.compile("1,?993"))

    open_the_wolfs_tools()
    for _ in range(5):
        keyboard.press("Tab")
    keyboard.type("Dazzled")
    send(laptop)
    expect(order).to_contain_text("Dazzled")
    send(laptop, "u")
    expect(order).not_to_contain_text("Dazzled")

    send(laptop, "x")
    expect(laptop.locator("#now")).to_contain_text("The fight is over")
    _keys, taps = inputs(laptop)
    assert taps == 0
