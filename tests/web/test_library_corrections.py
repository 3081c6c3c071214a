"""A paste's entries are corrected in the preview, before they are added."""

import pytest

from characters.models import Character
from tests.filling import Filling
from tests.web.books import BEAST, CLASS, SPELL

TWO = SPELL.format("Self.", "") + SPELL.replace("Tin", "Ash").format("12 paces.", "")


class Page:
    def __init__(self, club, table, text):
        self.club, self.table, self.url = club, table, f"/{club.path}library/{table}/paste/"
        self.reply = club.gm.browser.get(self.url)
        self.press({}, {"text": text})

    def press(self, button, typed=()):
        self.form = Filling(self.reply.text)
        self.form.data.update(button)
        for name, value in dict(typed).items():
            self.form.data.setlist(name, value if isinstance(value, list) else [value])
        self.reply = self.form.send(self.club.gm.browser, self.url)
        return self

    def correct(self, called, **typed):
        return self.press({"correct": called}).press({"keep": called}, {f"entry-{k}": v for k, v in typed.items()})

    def add(self):
        before = len(entries(self.club, self.table))
        assert self.press({"add": ""}).reply.status_code == 302
        return entries(self.club, self.table)[before:]


def entries(club, table):
    club.campaign.refresh_from_db()
    return getattr(club.campaign.rulebook.library, table)


def test_corrections_add_up_and_nothing_is_added_before_the_end(club):
    before = entries(club, "powers")
    page = Page(club, "powers", TWO).correct("Ash Veil", range_m="9").correct("Ash Veil", name="Ash Cloak")
    assert ("<h3>Ash Cloak</h3>" in page.reply.text, "warning to check" in page.reply.text) == (True, False)
    assert entries(club, "powers") == before
    assert [(each.name, each.cost, each.range_m) for each in page.add()] == [("Tin Veil", 9, None), ("Ash Cloak", 9, 9)]


def test_an_open_entry_has_only_its_own_lines_beside_it(club):
    source = Page(club, "powers", TWO).press({"correct": "Ash Veil"}).reply.text.partition('id="read"')[2]
    assert ("Ash Veil" in source, "Tin Veil" in source) == (True, False)


def test_an_entry_is_left_out_and_put_back(club):
    page = Page(club, "powers", TWO).press({"leave-out": "Tin Veil"}).press({"leave-out": "Ash Veil"})
    assert [each.name for each in page.press({"restore": "Ash Veil"}).add()] == ["Ash Veil"]


@pytest.mark.parametrize(
    ("typed", "problem"), [({"name": "tin veil"}, "is in this list twice"), ({"damage": "lots"}, "lots")]
)
def test_a_correction_that_does_not_fit_stays_open_with_its_cause(club, typed, problem):
    page = Page(club, "powers", TWO).correct("Ash Veil", cost="4", **typed)
    assert problem in page.reply.text.partition("errorlist")[2]
    assert Filling(page.reply.text).data["entry-cost"] == "4"
    assert [each.cost for each in page.press({}).add()] == [9, 9]


def test_corrections_outlast_a_change_to_the_text_and_a_text_that_is_refused(club):
    page = Page(club, "powers", TWO).correct("Tin Veil", cost="4").press({}, {"text": "Nothing at all here."})
    assert "No entry was found" in page.reply.text
    assert [each.cost for each in page.press({}, {"text": TWO.replace(": 9", ": 7")}).add()] == [4, 7]


def test_nothing_is_added_unseen_when_a_correction_has_lapsed(club):
    page = Page(club, "powers", TWO).correct("Tin Veil", cost="4")
    page.press({"add": ""}, {"text": TWO.replace("Tin", "Zinc")})
    assert "Your corrections to Tin Veil no longer count" in page.reply.text
    assert [each.cost for each in page.add()] == [9, 9]


def test_a_skill_is_taken_from_a_class_in_the_preview_and_in_the_library(club):
    page = Page(club, "classes", CLASS.format("") + "| Barter | +5% |\n").press({"correct": "Toll Keeper"})
    (calling,) = page.press({"keep": "Toll Keeper"}, {"entry-skill_bonuses": ["", "1", "2"]}).add()
    assert list(calling.skill_bonuses.values()) == [10, 5]
    url = f"/{club.path}library/classes/{calling.id}/edit/"
    reply = Filling(club.gm.browser.get(url).text).remove_row("skill_bonuses", 0).send(club.gm.browser, url)
    assert reply.status_code == 302
    assert entries(club, "classes")[-1].skill_bonuses == {"barter": 5}


def test_the_api_takes_corrections(club):
    asked = {"text": TWO, "corrections": {"Tin Veil": None, "Ash Veil": {"name": "Tin Veil", "cost": 2}}}
    for preview, status in ((True, 200), (False, 201)):
        reply = club.gm.post(f"{club.path}library/powers/paste/", asked | {"preview": preview}, status)
        assert [(each["name"], each["cost"]) for each in reply["results"]] == [("Tin Veil", 2)]


@pytest.mark.parametrize(
    ("corrections", "problem"),
    [
        ({"Zinc Veil": None}, "No entry was read under the name “Zinc Veil”"),
        ({"Ash Veil": {"name": "Tin Veil"}}, "twice"),
        ({"Ash Veil": {"cost": -1}}, "Ash Veil: cost"),
    ],
)
def test_the_api_refuses_corrections_that_do_not_fit(club, corrections, problem):
    before = entries(club, "powers")
    reply = club.gm.post(f"{club.path}library/powers/paste/", {"text": TWO, "corrections": corrections}, 400)
    assert (problem in reply["detail"], entries(club, "powers")) == (True, before)


def test_a_new_name_alone_answers_no_warning(club):
    assert "left to the GM: 12 paces" in Page(club, "powers", TWO).correct("Ash Veil", name="Ash Cloak").reply.text


def test_spoilt_corrections_are_refused_once(club):
    page = Page(club, "powers", TWO).press({"add": ""}, {"corrections": '{"Tin Veil": null}'})
    assert "errorlist" in page.reply.text
    assert len(page.add()) == 2


def test_a_category_that_no_skill_has_is_warned_of(club):
    page = Page(club, "classes", CLASS.format("")).press({"correct": "Toll Keeper"})
    page.press({"keep": "Toll Keeper"}, {"entry-categories": ["", "new"], "entry-categories.new.name": "Domestik"})
    assert "the library has no “Domestik”" in page.reply.text
    url = f"/{club.path}library/classes/{page.add()[0].id}/edit/"
    reply = Filling(club.gm.browser.get(url).text).type({"name": "Toller"}).send(club.gm.browser, url)
    assert "the library has no “Domestik”" in club.gm.browser.get(reply.url).text


@pytest.mark.parametrize("steps", [["keep", "save"], ["save-sheet"]])
def test_foes_that_are_corrected_first_are_saved_to_the_library(club, steps):
    url, form = f"/{club.path}imports/", Filling(Page(club, "foes", BEAST.format("Bonuses: +9 to dodge")).reply.text)
    form.data["shelf"] = "foes"
    for step in steps:
        form = Filling(form.send(club.gm.browser, url).text)
        assert ("sheet-max_mdc" in form.data) == (step != "save")
        form.data["do"] = step
    shelf = club.gm.browser.get(form.send(club.gm.browser, url).url).text
    assert (entries(club, "foes")[-1].name, Character.objects.count()) == ("Reed Stalker", 0)
    assert "As imported (Dodge\N{NO-BREAK SPACE}+9)" in shelf


def test_a_new_row_with_only_a_name_is_the_librarys_entry(club):
    Page(club, "powers", TWO).add()
    url = f"/{club.path}library/foes/{entries(club, 'foes')[0].id}/edit/"
    page = club.gm.browser.get(url).text
    assert '<option value="Tin Veil">' in page.partition('<datalist id="names-of-powers">')[2]
    form = Filling(page)
    form.add_row("sheet.powers", name="tin veil").add_row("sheet.powers", name="Ash Veil", cost="2")
    form.add_row("sheet.powers", name="Zinc Veil").send(club.gm.browser, url)
    told = [(each.name, each.cost, each.rounds) for each in entries(club, "foes")[0].sheet.powers]
    assert told == [("Tin Veil", 9, 8), ("Ash Veil", 2, None), ("Zinc Veil", 0, None)]
