from playwright.sync_api import expect

from tests.browser.party import Party, Person, scrolls_sideways


def test_a_writer_who_loses_their_seat_keeps_their_text(server, phone):
    party = Party(Person.sign_up(server, "gm"), Person.sign_up(server, "ines"))
    page = party.gm.api.post(f"{party.path}pages/", {"title": "The mill"})
    writer = party.player.visit(phone, f"/pages/{page['id']}/edit/")
    writer.get_by_label("Text", exact=True).fill("Bats above.")
    (seat,) = (each for each in party.gm.api.get(f"{party.path}members/")["results"] if each["role"] == "player")

    with writer.expect_response(lambda response: response.status == 404):
        party.gm.api.call("DELETE", f"members/{seat['id']}/")
    writer.wait_for_event("response", lambda response: response.status == 404)
    writer.get_by_role("button", name="Save").click()

    expect(writer.get_by_role("alert")).to_contain_text("Copy what you wrote")
    expect(writer.get_by_label("Text", exact=True)).to_have_value("Bats above.")
    assert not scrolls_sideways(writer)
