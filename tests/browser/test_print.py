"""The printed sheet, read back from the PDF that the browser makes of it."""

from io import BytesIO

from pypdf import PdfReader

from tests.browser.party import Party, Person
from tests.sheets import plain


def test_a_mage_with_55_spells_prints_whole_and_dark_on_white_from_the_dark_theme(server, open_laptop):
    party = Party(Person.sign_up(server, "gm"), Person.sign_up(server, "player"))
    spells = [{"name": f"Charm {n:02}", "cost": n, "description": "Sparks dance about. " * 9} for n in range(55)]
    notes = "\n\n".join(f"{'We walked on through the rain. ' * 12}Day {n:02} ends." for n in range(20))
    mage = party.hero("Orla", plain(max_ppe=120, powers=spells, notes=notes))
    page = party.player.visit(open_laptop(color_scheme="dark"), f"/characters/{mage}/")
    page.get_by_role("link", name="Print").click()
    page.wait_for_url("**/print/")
    page.emulate_media(media="print")

    assert page.locator(".power").first.evaluate("power => getComputedStyle(power).color") == "rgb(17, 17, 17)"
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgba(0, 0, 0, 0)"
    wanted = [spell["name"] for spell in spells] + [f"Day {n:02} ends." for n in range(20)]
    for paper in ("A4", "Letter"):
        pages = PdfReader(BytesIO(page.pdf(format=paper))).pages
        printed = "".join("".join(sheet.extract_text().split()) for sheet in pages)
        assert len(pages) > 1
        assert "Backtothesheet" not in printed
        assert [words for words in wanted if words.replace(" ", "") not in printed] == []
