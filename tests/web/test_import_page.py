"""The import page, through the form that it draws."""

import re

import pytest

from characters.imports.batch import Batch
from characters.imports.forms import SHOWN
from characters.models import Character
from tests.filling import Filling

VILLAIN = "Name: Morgrim\nStrength: 17\nIntelligence: 12\n"


class Page:
    def __init__(self, club, person=None):
        self.browser, self.url = (person or club.gm).browser, f"/{club.path}imports/"
        self.reply = self.browser.get(self.url)

    @property
    def form(self):
        return Filling(self.reply.text)

    def press(self, button, **typed):
        form = self.form
        form.data.update({"do": button})
        for name, value in typed.items():
            form.data[name.replace("_", "-")] = value
        self.reply = form.send(self.browser, self.url)
        return self


def saved():
    return list(Character.objects.order_by("name").values_list("name", "kind"))


@pytest.mark.parametrize("system", ["megaverse", "universom"])
@pytest.mark.parametrize("text", [VILLAIN, "Name\tStrength\nMorgrim\t17"])
def test_what_a_gm_pastes_is_an_npc(new_club, system, text):
    Page(new_club(system)).press("preview", text=text).press("save")
    assert saved() == [("Morgrim", "npc")]


def test_a_source_that_gives_the_kind_is_believed(club):
    Page(club).press("preview", text="Name,Kind,IQ\nAda,PC,9\nBo,,9").press("save")
    Page(club).press("preview", text=f"{VILLAIN}Sheet type: PC").press("save")
    assert saved() == [("Ada", "pc"), ("Bo", "npc"), ("Morgrim", "pc")]


def test_what_a_player_pastes_is_theirs(club, player):
    Page(club, player).press("preview", text=VILLAIN).press("preview").press("save")
    assert saved() == [("Morgrim", "pc")]


@pytest.mark.parametrize("button", ["preview", "save"])
def test_a_new_preview_keeps_the_corrections(club, button):
    text = f"{VILLAIN}Sheet type: PC\n"
    page = Page(club).press("preview", text=text)
    page.press(button, name_0="The Grey Man", kind_0="npc", text=f"{text}HP: 30").press("preview").press("save")
    assert saved() == [("The Grey Man", "npc")]
    assert Character.objects.get().sheet["max_hp"] == 30


def test_corrections_follow_their_character_when_rows_move(club):
    page = Page(club).press("preview", text="Name,IQ\nAda,9\nBo,9")
    page.press("preview", kind_0="pc", out_1="on", text="Name,IQ\nCy,9\nBo,9\nAda,9").press("save")
    assert saved() == [("Ada", "pc"), ("Cy", "npc")]


def test_a_name_mended_in_the_text_wins_and_the_secret_stays(club):
    page = Page(club).press("preview", text=f"{VILLAIN}Sheet type: PC")
    page.press("preview", name_0="Morg", kind_0="npc", text="Name: Morgrym\nIQ 9\nSheet type: PC").press("save")
    assert saved() == [("Morgrym", "npc")]


def test_corrections_outlast_a_refused_text_and_a_changed_library(club):
    page = Page(club).press("preview", text=VILLAIN)
    assert "No stat block" in page.press("preview", name_0="Ada", kind_0="pc", text="Hello").reply.text
    page.press("preview", text=VILLAIN)
    club.gm.post(f"{club.path}library/skills/", {"name": "Kite Flying", "base": 33, "step": 4})
    assert "library have changed" in page.press("save").reply.text
    assert saved() == []
    page.press("save")
    assert saved() == [("Ada", "pc")]


@pytest.mark.parametrize(("typed", "kind"), [({}, "npc"), ({"kind_rest": "pc"}, "pc")])
def test_those_who_are_not_shown_take_one_kind(club, typed, kind):
    rows = "".join(f"Guard {number},9\n" for number in range(SHOWN))
    Page(club).press("preview", text=f"Name,IQ\n{rows}Zed,9").press("preview", **typed).press("save")
    assert saved()[-1] == ("Zed", kind)


def test_the_preview_names_those_whom_the_reader_already_sees_on_the_roster(club, player):
    club.character("Morgrim")
    assert "Already on the roster: Morgrim." in Page(club).press("preview", text=VILLAIN).reply.text
    assert "Already on the roster" not in Page(club, player).press("preview", text=VILLAIN).reply.text


def test_a_doubt_leads_to_its_line_and_a_remark_is_folded_away(club):
    text = "Reed Stalker\nI.Q. 2D6, P.S. 20\nAlignment: Anarchist. Mostly.\nHP: 30\nStrike +5 | Fend +6"
    page = Page(club).press("preview", text=text).reply.text
    doubts, _, remarks = page.partition("1 remark went to the notes")
    assert ('href="#line-5"' in doubts, 'href="#line-3"' in doubts, 'href="#line-3"' in remarks) == (True, False, True)
    assert re.findall(r'id="line-([0-9]+)"\s+class="doubted"', page) == ["5"]
    assert "I.Q.\N{NO-BREAK SPACE}2d6" in page


def test_figures_that_stand_under_their_labels_are_marked(club):
    text = "Yak\nI.Q. M.E. M.A. P.S. P.P.\n1D4+2 2D6+6 2D6 9 9\nM.D.C.: 3D4 × 10\nIt weighs 9 tons."
    marked = re.findall(r"<mark>(.*?)</mark>", Page(club).press("preview", text=text).reply.text)
    assert marked == ["Yak", "I.Q. M.E. M.A. P.S. P.P.", "1D4+2 2D6+6 2D6 9 9", "M.D.C.: 3D4 × 10"]


def test_a_figure_with_a_space_before_its_thousands_is_marked(club):
    text = "Maëlle\nPoints de vie : 31\nArmes : Carabine (2D6 M.D., portée 1\xa0200 m)\nArgent : 1 250 crédits"
    marked = " ".join(re.findall(r"<mark>(.*?)</mark>", Page(club).press("preview", text=text).reply.text))
    assert "1\xa0200" in marked
    assert "1 250" in marked


def test_what_was_not_read_among_weapons_is_not_marked(club):
    text = "Ilsa\nHit Points: 38\nWeapons: rifle (3D6 M.D., range 500 m), knife (1D6), two smoke pots"
    marked = " ".join(re.findall(r"<mark>(.*?)</mark>", Page(club).press("preview", text=text).reply.text))
    assert ("range 500 m" in marked, "smoke" in marked) == (True, False)


def test_the_preview_has_the_parry_and_both_chances_as_they_were_written(club):
    text = "Ilsa\nLevel: 6\nHit Points: 38\nBonuses: +5 to parry\n"
    text += "Skills: Climbing 65%/55%, W.P. Knife\nWeapons: Knife (1D6)"
    page = Page(club).press("preview", text=text).reply.text
    assert re.search(r"<span>Parry</span>.*?<(?:summary|b)>(.*?)<", page, re.DOTALL)[1] == "+5"
    assert "65% / 55%" in page


def test_the_preview_has_the_saves_that_were_read(club):
    page = Page(club).press("preview", text=f"{VILLAIN}Bonuses: +7 to save vs insanity")
    assert re.search(r"<span>Insanity</span>\s*<b>\+7</b>", page.reply.text)


def test_the_preview_has_the_whole_of_an_automatic_dodge(club):
    page = Page(club).press("preview", text="Name: Ada\nI.Q. 9, P.P. 20\nHP: 9\nBonuses: +5 to automatic dodge")
    assert re.findall(r"Automatic dodge</span>\s*<details[^>]*>\s*<summary>([^<]*)", page.reply.text) == ["+5"]


def test_a_corrected_sheet_goes_straight_to_the_library(club):
    page = Page(club).press("preview", text=VILLAIN).press("open")
    form = page.form
    form.data.update({"do": "library-sheet", "sheet-max_hp": "77"})
    form.send(page.browser, page.url)
    foes = club.gm.get(f"{club.path}library/")["foes"]
    assert ([foe["sheet"]["max_hp"] for foe in foes if foe["name"] == "Morgrim"], saved()) == ([77], [])


def turn(page, **pressed):
    form = page.form
    form.data.update(pressed)
    page.reply = form.send(page.browser, page.url)
    return page


def test_each_character_of_a_long_paste_can_be_seen_and_corrected_on_its_page(club):
    text = "".join(f"Name: Guard {number}\nI.Q. 9, M.E. 8, P.S. 7\n\n" for number in range(SHOWN + 2))
    page = Page(club).press("preview", text=text)
    assert ('id="line-88"' in page.reply.text, 'id="line-92"' in page.reply.text) == (True, False)
    turn(page, turn=str(SHOWN), **{"name-0": "Ada", "out-1": "on"})
    assert ('id="line-88"' in page.reply.text, 'id="line-92"' in page.reply.text) == (False, True)
    turn(page, correct=str(SHOWN + 1), **{f"name-{SHOWN + 1}": "Zed"})
    turn(page, do="keep", **{"sheet-max_hp": "77"})
    turn(page, turn="0").press("save")
    names = [name for name, _kind in saved()]
    assert (len(names), names[0], "Guard 1" in names) == (SHOWN + 1, "Ada", False)
    assert Character.objects.get(name="Zed").sheet["max_hp"] == 77


def test_the_kind_of_the_rest_is_theirs_once_they_are_shown(club):
    rows = "".join(f"Guard {number},9\n" for number in range(SHOWN))
    page = Page(club).press("preview", text=f"Name,IQ\n{rows}Zed,9")
    turn(page, turn=str(SHOWN), **{"kind-rest": "pc"}).press("save")
    assert (saved()[0][1], saved()[-1]) == ("npc", ("Zed", "pc"))


@pytest.mark.parametrize("first", ["999", "-1", "²", "9" * 5000])
def test_a_page_that_there_is_not_is_the_first(club, first):
    assert "Morgrim" in turn(Page(club).press("preview", text=VILLAIN), turn=first).reply.text


def test_a_long_paste_lists_those_with_warnings_and_a_sheet_is_corrected_beside_its_own_lines(club):
    block = "Name: Guard {}\nI.Q. 9, M.E. 8, M.A. 8, P.S. 7, P.P. 8, P.E. 8, P.B. 8, Spd 8\nHP: 9, S.D.C.: {}\n\n"
    text = "".join(block.format(number, "lots" if number in (1, SHOWN) else 9) for number in range(SHOWN + 1))
    page = Page(club).press("preview", text=text)
    assert re.findall(r'(href|formaction)="#found-(\d+)"', page.reply.text) == [("href", "1"), ("formaction", "30")]
    assert re.findall(r'id="line-(\d+)"', turn(page, correct="2").reply.text)[:3] == ["8", "9", "10"]


@pytest.mark.parametrize(
    ("old", "new", "gaff", "is_told"),
    [("P.S. 5", "P.S. 6", "3d8", False), ("Bo\n", "Bo\nLevel: 2\n", "3d8", False), ("2D4", "2D6", "2d6", True)],
    ids=["another's figure", "another's new line", "its own list"],
)
def test_corrections_outlast_a_new_preview_but_a_list_gives_way_to_its_own_text(club, old, new, gaff, is_told):
    text = "Name: Bo\nI.Q. 9, P.S. 5\nHP: 8\n\nName: Ada\nI.Q. 9, P.S. 7\nHP: 9\nWeapons: Gaff 2D4\n"
    page = turn(Page(club).press("preview", text=text), correct="1")
    turn(page, do="keep", **{"sheet-max_hp": "77", "sheet-weapons.0.damage": "3d8"})
    assert "You have corrected this sheet." in page.reply.text
    page.press("preview", text=text.replace(old, new))
    assert ("lack some corrections that you made: Ada." in page.reply.text) == is_told
    page.press("save")
    sheet = Character.objects.get(name="Ada").sheet
    assert (sheet["max_hp"], sheet["weapons"][0]["damage"]) == (77, gaff)


def test_a_new_preview_rolls_a_creature_as_it_was_and_another_import_does_not(club):
    text, rolled = "Name: Eel\nI.Q. 9, P.S. 7\nHP: 99D100\nS.D.C.: 99D100\nP.P.E.: 99D100\n", []
    for _ in range(2):
        page = Page(club).press("preview", text=text)
        rolled.append(Batch.unseal(page.form.data["sealed"], club.campaign).characters[0].sheet)
    page.press("preview", text=f"{text}Level: 2").press("save")
    other, first, kept = (
        [sheet[f"max_{key}"] for key in ("hp", "sdc", "ppe")] for sheet in (*rolled, Character.objects.get().sheet)
    )
    assert other != first == kept


def test_a_corrected_sheet_takes_notes_that_are_added_below_its_figures(club):
    text = "Name: Ada\nI.Q. 9, P.S. 7\nHP: 9\n"
    page = Page(club).press("preview", text=text).press("open")
    turn(page, do="keep", **{"sheet-max_hp": "77"}).press("preview", text=f"{text}Notes: Afraid of eels.").press("save")
    sheet = Character.objects.get().sheet
    assert (sheet["max_hp"], sheet["notes"]) == (77, "Afraid of eels.")


def test_a_correction_stays_with_its_own_among_namesakes(club):
    text = "Name: Guard\nI.Q. 9, P.S. 5\nHP: 8\n\nName: Guard\nI.Q. 9, P.S. 7\nHP: 9\n"
    page = turn(turn(Page(club).press("preview", text=text), correct="1"), do="keep", **{"sheet-max_hp": "77"})
    page.press("preview", text=f"{text}Level: 2").press("save")
    assert {each.sheet["attributes"]["ps"]: each.sheet["max_hp"] for each in Character.objects.all()} == {5: 8, 7: 77}


def test_an_npc_of_the_roster_goes_to_the_library_once(club):
    Page(club).press("preview", text=f"{VILLAIN}HP: 31").press("save")
    url = f"/characters/{Character.objects.get().id}/"
    assert f'formaction="{url}shelve/"' in club.gm.browser.get(url).text
    assert "Morgrim is in the library." in club.gm.browser.post(f"{url}shelve/", follow=True).text
    foes = club.gm.get(f"{club.path}library/")["foes"]
    assert [foe["sheet"]["max_hp"] for foe in foes if foe["name"] == "Morgrim"] == [31]
    again = club.gm.api.post(f"/api/v1{url}shelve/")
    assert (again.status_code, again.json()["detail"]) == (400, "This table already has “Morgrim”.")


def test_a_machine_of_the_roster_is_wounded_in_md_and_goes_to_the_library_with_no_crew(club):
    Page(club).press("preview", text="Mudlark\nCrew: Two\nMain Body: 380 M.D.C.").press("save")
    url = f"/characters/{Character.objects.get().id}/"
    assert re.search(r'<input[^>]*name="mega"[^>]*checked', club.gm.browser.get(url).text)
    club.gm.browser.post(f"{url}shelve/")
    machines = club.gm.get(f"{club.path}library/")["machines"]
    assert [each["crew"] for each in machines if each["name"] == "Mudlark"] == [None]


def test_a_machines_preview_has_each_location_once_and_names_its_main_body(club):
    text = "Marsh Truck\nCrew: One\nM.D.C. by Location:\nWinch Arm - 60\nMain Body - 200"
    card = Page(club).press("preview", text=text).reply.text.partition("<article")[2].partition("</article>")[0]
    assert (card.count("Winch Arm"), card.count("Main body, M.D.C.")) == (1, 1)


def test_a_sheet_says_that_its_parry_counts_a_weapon(club):
    text = "Name: Ada\nLevel: 5\nHit Points: 20\nBonuses: +5 to parry\nWeapons: Knife (1D6)\n{}"
    for more, is_armed in (("", False), ("W.P. Knife", True)):
        page = Page(club).press("preview", text=text.format(more)).press("save")
        assert ("Parry, armed" in page.browser.get(page.reply.url).text) == is_armed
