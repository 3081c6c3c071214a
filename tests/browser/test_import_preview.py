import pytest
from playwright.sync_api import expect

from characters.imports.forms import SHOWN
from tests.server import PASSWORD

BLOCK = "Guard {}\nI.Q. 9, M.E. 8, M.A. 8, P.S. 7, P.P. 8, P.E. 18, P.B. 8, Spd 8\nHP: 9, S.D.C.: {}\n\n"


@pytest.fixture
def preview(server, laptop, request):
    """Of two pages. The last character has a warning."""
    name = f"paster-{request.node.name[-20:]}"
    campaign = server.add_user(name).post("campaigns/", {"name": "The Long Road", "system": "megaverse"})
    laptop.goto(f"/login/?next=/campaigns/{campaign['id']}/imports/")
    laptop.locator("[name=username]").fill(name)
    laptop.locator("[name=password]").fill(PASSWORD)
    laptop.keyboard.press("Enter")
    laptop.locator("textarea").fill("".join(map(BLOCK.format, range(SHOWN + 9), [9] * (SHOWN + 8) + ["lots"])))
    laptop.get_by_role("button", name="Preview").click()
    return laptop


def test_a_warning_leads_to_its_character_on_another_page(preview):
    expect(preview.locator("details", has_text="1 of them has warnings")).to_contain_text("Not given, and so rolled")
    preview.get_by_role("button", name=f"Guard {SHOWN + 8}").click()
    expect(preview.get_by_role("article", name=f"Guard {SHOWN + 8}")).to_be_in_viewport()


def test_enter_in_a_name_opens_nobodys_sheet_and_the_text_can_be_sent_again_from_anywhere(preview):
    name = preview.get_by_role("article", name="Guard 7").get_by_label("Name")
    name.fill("Ada")
    name.press("Enter")
    preview.get_by_role("article", name="Guard 6").get_by_label("Leave out").check()
    again = preview.get_by_role("button", name="Preview again")
    expect(again).to_be_in_viewport(ratio=1)
    preview.locator("textarea").focus()
    expect(again).to_be_in_viewport(ratio=1)
    with preview.expect_navigation():
        again.click()
    expect(name).to_have_value("Ada")


def test_a_click_on_a_line_edits_it(preview):
    preview.locator("#line-83").click()
    preview.keyboard.type("1")
    box = preview.locator("textarea")
    assert box.input_value().splitlines()[82] == "HP: 9, S.D.C.: 91"
    assert box.evaluate("box => box.scrollTop") > 1000
