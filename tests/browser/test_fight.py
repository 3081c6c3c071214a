import re

import pytest
from playwright.sync_api import expect

from tests.browser.party import scrolls_sideways
from tests.sheets import arm, plain, veteran


@pytest.fixture
def kesh(party):
    return party.hero("Kesh", veteran(weapons=[arm()]))


@pytest.fixture
def set_fight(party, kesh):
    def set_fight(wolves):
        wolf = party.npc("Wolf", plain(max_hp=5, max_sdc=0, weapons=[arm("Bite", "1d6")]))
        return party.fight({"character": kesh, "side": "party"}, {"character": wolf, "side": "foes", "count": wolves})

    return set_fight


@pytest.fixture
def fight(set_fight):
    return set_fight(wolves=2)


@pytest.fixture
def bitten(fight):
    """Kesh has a bite to answer."""
    fight.begin(first="Wolf 1")
    fight.answer("attack", target=fight.ids["Kesh"], weapon="Bite", dice={"strike": [15], "damage": [3]})
    return fight


def button(page, name):
    return page.locator("#now").get_by_role("button", name=name)


def daze(fight):
    """News that leaves the open question as it is."""
    fight.command("condition", fighter=fight.ids["Kesh"], name="Dazzled")


def hold(page, url):
    """Keeps the page's requests for an address on the wire, until the test lets them go."""
    held = []
    page.route(url, lambda route: held.append(route))  # noqa: PLW0108 - Playwright cannot wrap a built-in method.
    return held


def first_of(page, held):
    for _ in range(750):
        if held:
            return held[0]
        page.wait_for_timeout(20)
    pytest.fail("The page sent no request.")


def test_a_gm_and_a_player_fight_to_the_end_and_the_player_earns_xp(party, kesh, set_fight, laptop, phone):
    fight = set_fight(wolves=1)
    party.gm.visit(laptop, fight.url)
    party.player.visit(phone, fight.url)
    expect(phone.locator("#now")).to_contain_text("The fight is about to begin")
    laptop.get_by_label("Initiative die of Kesh").fill("2")
    laptop.get_by_label("Initiative die of Wolf 1").fill("19")
    laptop.keyboard.press("Enter")

    expect(laptop.locator("#now")).to_contain_text("Wolf 1 acts")
    expect(phone).not_to_have_title(re.compile("Your turn"))
    laptop.keyboard.press("i")
    laptop.keyboard.type("15")
    laptop.keyboard.press("Enter")

    expect(phone).to_have_title(re.compile("Your turn"))
    expect(button(phone, "Parry")).to_be_in_viewport()
    assert not scrolls_sideways(phone)
    phone.get_by_label("I rolled (d20)").fill("18")
    button(phone, "Parry").tap()

    expect(phone.locator("#now")).to_contain_text("Your turn, Kesh")
    phone.get_by_text("I rolled real dice").tap()
    phone.locator("[name=strike]").fill("17")
    phone.locator("[name=damage]").fill("6 6")
    assert not scrolls_sideways(phone)
    button(phone, "Sword at Wolf 1").tap()

    expect(laptop.locator("#now")).to_contain_text("Wolf 1 defends")
    expect(phone).not_to_have_title(re.compile("Your turn"))
    laptop.keyboard.press("t")
    expect(laptop.locator("#now")).to_contain_text("Wolf 1 is hit")
    laptop.keyboard.press("t")
    expect(button(laptop, "End the fight")).to_be_visible()
    laptop.keyboard.press("Enter")
    expect(phone.locator("#now")).to_contain_text("The fight is over")
    assert not scrolls_sideways(phone)

    phone.goto(f"/characters/{kesh}/")
    laptop.get_by_role("link", name=re.compile(r"Award \d+ XP each")).click()
    laptop.locator("#id_xp").fill("175")
    laptop.get_by_role("button", name="Award XP").click()
    expect(laptop.locator("#awards")).to_contain_text("+175 XP")
    expect(phone.locator("main")).to_contain_text("175")


def test_a_phone_says_that_it_is_offline_and_catches_up_by_itself(party, fight, phone):
    lines = []
    phone.route_web_socket("**/live/", lambda line: lines.append((line, line.connect_to_server())))
    party.player.visit(phone, fight.url)
    line, _server = first_of(phone, lines)
    phone.context.set_offline(True)
    line.close()
    expect(phone.get_by_text("Offline. Reconnecting")).to_be_visible()
    fight.begin(first="Kesh")
    phone.context.set_offline(False)
    expect(phone.locator("#now")).to_contain_text("Your turn, Kesh")
    expect(phone.get_by_text("Offline. Reconnecting")).to_be_hidden()
    assert len(lines) > 1


def test_an_older_table_never_replaces_a_newer_one(party, bitten, phone):
    phone.route_web_socket("**/live/", lambda line: line.close())  # So it polls.
    party.player.visit(phone, bitten.url)
    held = hold(phone, f"**{bitten.url}")
    daze(bitten)
    late = first_of(phone, held)
    old_table = late.fetch()
    phone.get_by_label("I rolled (d20)").fill("20")
    button(phone, "Parry").tap()
    expect(button(phone, "Parry")).to_be_hidden()
    held.clear()
    daze(bitten)
    late.fulfill(response=old_table)
    first_of(phone, held)  # The page asks again only once it has dealt with the late reply.
    assert button(phone, "Parry").count() == 0


def test_a_double_click_passes_once_even_if_the_next_card_is_already_there(party, fight, laptop):
    fight.begin(first="Wolf 1")
    party.gm.visit(laptop, fight.url)
    button(laptop, "Pass").click()
    expect(laptop.locator("#now")).not_to_contain_text("Wolf 1 acts")
    button(laptop, "Pass").hover()
    laptop.mouse.down(click_count=2)
    laptop.mouse.up(click_count=2)
    daze(fight)
    expect(laptop.locator("#order")).to_contain_text("Dazzled")
    assert sum(fighter["actions"] - fighter["actions_left"] for fighter in fight.state["fighters"]) == 1


def test_the_gm_answers_for_an_absent_player_who_is_then_told_so(party, bitten, laptop, phone):
    held = []

    def hold_answers(line):
        server = line.connect_to_server()
        line.on_message(lambda said: held.append((server, said)) if said.startswith("answer") else server.send(said))

    phone.route_web_socket("**/live/", hold_answers)
    party.player.visit(phone, bitten.url).wait_for_load_state("networkidle")
    party.gm.visit(laptop, bitten.url)
    expect(laptop.locator("#now")).to_contain_text(f"Waiting for {party.player.name}")
    laptop.get_by_label("I rolled (d20)").fill("20")
    button(phone, "Dodge").tap()
    button(laptop, "Parry").click()
    expect(button(phone, "Dodge")).to_be_hidden()
    server, answer = first_of(phone, held)
    server.send(answer)
    expect(phone.locator("#aside")).to_have_text(f"{party.gm.name} has already answered that.")
    expect(phone.locator("#failed")).to_be_hidden()
    kesh = bitten.fighter("Kesh")
    assert kesh["actions_left"] == kesh["actions"]


def test_an_update_leaves_alone_what_is_typed_picked_open_and_scrolled(party, fight, phone):
    fight.begin(first="Kesh")
    party.player.visit(phone, fight.url)
    phone.locator(".chip", has_text="Wolf 2").tap()
    phone.get_by_role("radio", name="Fist").tap()
    phone.locator(".more summary").tap()
    phone.get_by_label("Move").select_option(label="Power blow · 2 actions")
    phone.get_by_text("I rolled real dice").tap()
    note = phone.locator("[name=strike]")
    note.fill("1")
    phone.evaluate("scrollTo(0, 120)")
    place = note.bounding_box()["y"]
    fight.command("damage", fighter=fight.ids["Wolf 1"], amount=1)
    expect(phone.locator("#log")).to_contain_text("Wolf 1")
    daze(fight)
    expect(phone.locator("#order")).to_contain_text("Dazzled")
    assert note.bounding_box()["y"] == pytest.approx(place, abs=2)
    phone.keyboard.type("7")
    expect(note).to_have_value("17")
    expect(phone.locator(".big")).to_contain_text("Fist (Power blow) at Wolf 2")


def test_an_impossible_die_is_refused_beside_its_field_until_it_is_mended(party, bitten, phone):
    party.player.visit(phone, bitten.url)
    die = phone.get_by_label("I rolled (d20)")
    die.fill("27")
    button(phone, "Parry").tap()
    cause = phone.locator(".rolled + .errorlist")
    expect(cause).to_contain_text("not 27")
    daze(bitten)
    expect(phone.locator("#order")).to_contain_text("Dazzled")
    expect(cause).to_be_visible()
    expect(die).to_have_value("27")
    expect(die).to_be_focused()
    expect(die).to_have_accessible_description(re.compile("not 27"))
    die.fill("17")
    phone.keyboard.press("Enter")
    expect(die).to_be_hidden()
    expect(cause).to_be_hidden()


def test_thirteen_fighters_fit_a_laptop_and_the_gms_menu_stays_open(party, set_fight, laptop):
    fight = set_fight(wolves=12)
    party.gm.visit(laptop, fight.url)
    overflow = "document.documentElement.scrollHeight - innerHeight"
    assert laptop.evaluate(overflow) <= 0
    laptop.keyboard.press("o")
    fight.begin(first="Kesh")
    expect(laptop.locator("#now")).to_contain_text("Kesh acts")
    expect(laptop.get_by_role("button", name="Go to quick pace")).to_be_visible()
    assert laptop.evaluate(overflow) <= 0
    assert not scrolls_sideways(laptop)


def test_the_gm_adds_fighters_twice_and_undoes_by_keyboard(party, fight, laptop):
    party.gm.visit(laptop, fight.url)
    for newcomer in ("Wolf 3", "Wolf 4"):
        laptop.keyboard.press("a")
        laptop.keyboard.type("1 wolf")
        laptop.keyboard.press("Enter")
        expect(laptop.locator("#order")).to_contain_text(newcomer)
        expect(laptop.get_by_role("dialog")).to_be_hidden()
    laptop.keyboard.press("u")
    expect(laptop.locator("#order")).not_to_contain_text("Wolf 4")
    laptop.locator("#order").get_by_role("button", name="Wolf 3").click()
    expect(laptop.get_by_role("dialog")).to_contain_text("Wolf 3")


def test_behind_a_proxy_that_refuses_sockets_a_page_polls_and_says_why(party, fight, phone):
    phone.add_init_script(
        "window.WebSocket = class extends WebSocket { constructor(address) { super(`${address}refused/`); } }"
    )
    party.player.visit(phone, fight.url)
    expect(phone.get_by_text("The live connection is not getting through")).to_be_visible()
    fight.begin(first="Kesh")
    expect(phone.locator("#now")).to_contain_text("Your turn, Kesh")
    expect(phone.get_by_text("Offline. Reconnecting")).to_be_hidden()
