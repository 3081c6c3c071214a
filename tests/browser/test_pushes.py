"""A table follows the fight by pushes alone, and mends itself when they are lost, late or doubled."""

import json
import uuid

import pytest
from playwright.sync_api import expect

from tests.sheets import arm, veteran

OUTLINE = """() => [...document.querySelectorAll("#order, #log, #own, #bar")].map((part) => part.innerText)"""


@pytest.fixture
def fight(party):
    sheet = veteran(max_sdc=500, weapons=[arm()])
    wolves = {"character": party.npc("Wolf", sheet), "side": "foes", "count": 3}
    fight = party.fight({"character": party.hero("Kesh", sheet), "side": "party"}, wolves, pace="quick")
    fight.begin(first="Kesh")
    return fight


class Line:
    """Stands between a page and its socket, and keeps the pushes of the table until the test passes them on."""

    def __init__(self, page):
        self.page, self.pushes = page, []
        page.route_web_socket("**/live/", self._connect)

    def _connect(self, to_page):
        self.to_page = to_page
        to_page.connect_to_server().on_message(self._hear)

    def _hear(self, message):
        if message != "pong" and "table" in (news := json.loads(message)):
            if "html" in news["table"]:
                self.pushes.append(message)
        else:
            self.to_page.send(message)

    def wait_for(self, count):
        for _ in range(750):
            if len(self.pushes) >= count:
                return
            self.page.wait_for_timeout(20)
        pytest.fail("Nothing was pushed.")


def wound(fight, amount):
    fight.command("damage", fighter=fight.ids["Kesh"], amount=amount)


def test_a_turn_costs_no_request_and_reaches_both_screens(party, fight, laptop, phone):
    for person, page in ((party.gm, laptop), (party.player, phone)):
        person.visit(page, fight.url).wait_for_load_state("networkidle")
    wound(fight, 7)
    requests = []
    for page in (laptop, phone):
        expect(page.locator("#order")).to_contain_text("493")
        page.on("request", lambda request: requests.append(request.url))
    laptop.keyboard.press("s")
    for page in (laptop, phone):
        expect(page.locator("#log")).to_contain_text("Kesh waits.")
    assert [url for url in requests if fight.url in url] == []


@pytest.mark.parametrize("passed_on", ["0 2 3", "0 2 1 3", "0 1 1 2 3 2 3", "0 3 2 1", "3"])
def test_pushes_that_are_lost_late_or_doubled_leave_the_true_table(party, fight, phone, passed_on):
    line = Line(phone)
    party.player.visit(phone, fight.url)
    line.wait_for(1)
    phone.get_by_label("Modifier").fill("+2")
    wound(fight, 7)
    line.wait_for(2)
    party.gm.api.post(f"{party.path}talk/", {"key": str(uuid.uuid4()), "text": "Look out"})
    line.wait_for(3)
    fight.command("condition", fighter=fight.ids["Wolf 2"], name="Dazzled")
    line.wait_for(4)
    for number in passed_on.split():
        line.to_page.send(line.pushes[int(number)])
    for part, words in (("#order", "Dazzled"), ("#own", "493"), ("#log", "Look out")):
        expect(phone.locator(part)).to_contain_text(words)
    expect(phone.get_by_label("Modifier")).to_have_value("+2")
    expect(phone.get_by_label("Modifier")).to_be_focused()
    shown = phone.evaluate(OUTLINE)
    phone.reload()
    assert phone.evaluate(OUTLINE) == shown


def test_an_answer_whose_push_never_comes_is_fetched(party, fight, phone):
    line = Line(phone)
    party.player.visit(phone, fight.url)
    line.wait_for(1)
    phone.get_by_role("button", name="Pass").tap()
    expect(phone.locator("#log")).to_contain_text("Kesh waits.")


@pytest.mark.parametrize("fault", ["the answer is lost", "all that follows is lost", "the socket closes"])
def test_an_answer_acts_once_when_its_socket_fails(party, fight, phone, fault):
    answers = []

    def connect(line):
        server = line.connect_to_server()
        server.on_message(lambda message: answers or line.send(message))

        def hear(message):
            if is_answer := message.startswith("answer"):
                answers.append(message)
            if not (is_answer and fault == "the answer is lost"):
                server.send(message)
            if is_answer and fault == "the socket closes":
                line.close()

        line.on_message(hear)

    phone.route_web_socket("**/live/", connect)
    party.player.visit(phone, fight.url).wait_for_load_state("networkidle")
    with phone.expect_response("**/command/") as posted:
        phone.get_by_role("button", name="Pass").tap()
    expect(phone.locator("#log").get_by_text("Kesh waits.")).to_have_count(1)
    kesh = fight.fighter("Kesh")
    assert (len(answers), posted.value.status, kesh["actions"] - kesh["actions_left"]) == (1, 200, 1)


def test_an_answer_that_arrives_after_its_post_failed_leaves_no_call_to_try_again(party, fight, phone):
    held = []

    def connect(line):
        server = line.connect_to_server()
        line.on_message(lambda said: held.append((server, said)) if said.startswith("answer") else server.send(said))

    phone.route_web_socket("**/live/", connect)
    phone.route("**/command/", lambda request: request.abort())
    party.player.visit(phone, fight.url).wait_for_load_state("networkidle")
    phone.get_by_role("button", name="Pass").tap()
    expect(phone.get_by_text("That did not go through.")).to_be_visible()
    [(server, answer)] = held
    server.send(answer)
    expect(phone.locator("#log")).to_contain_text("Kesh waits.")
    expect(phone.get_by_text("That did not go through.")).to_be_hidden()


def test_a_refused_answer_is_explained_and_can_be_corrected(party, fight, phone):
    party.player.visit(phone, fight.url).wait_for_load_state("networkidle")
    phone.get_by_label("Modifier").fill("lots")
    phone.locator(".big").tap()
    expect(phone.get_by_label("Modifier")).to_have_attribute("aria-invalid", "true")
    expect(phone.get_by_label("Modifier")).to_have_value("lots")
    phone.get_by_label("Modifier").fill("2")
    expect(phone.locator("#now .errorlist")).to_have_count(0)
    phone.locator(".big").click(position={"x": 5, "y": 5})
    expect(phone.locator("#now")).not_to_contain_text("Your turn, Kesh")


def test_enter_answers_the_question_after_a_click_on_undo(party, fight, laptop):
    wound(fight, 7)
    party.gm.visit(laptop, fight.url).wait_for_load_state("networkidle")
    laptop.get_by_role("button", name="Undo").click()
    expect(laptop.locator("#log .undone")).to_have_count(1)
    laptop.keyboard.press("Enter")
    expect(laptop.locator("#undo")).to_contain_text("Kesh’s attack")
    expect(laptop.locator("#log .undone")).to_have_count(1)
