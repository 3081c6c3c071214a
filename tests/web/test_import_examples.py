"""Every example that the import pages and the manual give is read from there, and run."""

import html
import json
import re
from pathlib import Path

import pytest
from django.urls import resolve

from tests.web.test_import_page import Page
from tests.web.test_imports import send

MANUAL = (Path(__file__).resolve().parents[2] / "docs/importing.md").read_text("utf-8").partition("\n## Archives")[0]
BLOCKS = re.findall(r"```(?:text|csv) (\w+)\n(.+?)```", MANUAL, re.DOTALL)
SPANS = set(re.findall(r"`([^`]+)`", re.sub(r"```.+?```", "", MANUAL, flags=re.DOTALL)))
ROUTES = {span for span in SPANS if span.startswith(("GET ", "POST "))}
FILES = Path(__file__).parent / "libreoffice"

BLOCK = "Name: Ada\nP.E. 10\n"
RUNS = {
    "2D6+10": ("megaverse", BLOCK + "P.S.: {}", '"ps": "2d6+10"'),
    "P.E. + 12": ("megaverse", BLOCK + "Hit Points: {}", '"max_hp": 22'),
    "lD6xlO": ("megaverse", BLOCK + "S.D.C.: {}", '"max_sdc": "1d6x10"'),
    "1S": ("megaverse", BLOCK + "P.P.E.: {}", '"max_ppe": 15'),
    "4s%": ("megaverse", BLOCK + "Skills: Prowl {}", "Perhaps misprinted: 4s."),
    "3 2": ("megaverse", BLOCK + "P.P.E.: {}", "Perhaps misprinted: 3 2."),
    "2D66": ("megaverse", BLOCK + "Weapons: Gaff {}", "Perhaps misprinted: 2D66."),
    "Climbing 60%/50%": ("megaverse", BLOCK + "{}", '"second_chances": {"Climbing": 50}'),
    "Arms (2): 110 each": ("megaverse", "Tank\nM.D.C. by Location:\n{}\nMain Body: 300", '"points": 110'),
    "1 250": ("megaverse", BLOCK + "Points de vie : 20\nC.M.D. : {}", '"max_mdc": 1250'),
    "Plate (70 MDC)": ("megaverse", "Name\tArmor\nAda\t{}", '"points": 70'),
    "Sheet type: PC": ("megaverse", BLOCK + "HP: 2D6\n{}", '"kind": "pc"'),
    "Sword (Damage: 1d8, W.P.: Sword); Club (1d6)": ("megaverse", "Name\tWeapons\nAda\t{}", '"damage": "1d6"'),
    "Zapper 2D6 M.D.": ("megaverse", "Name\tWeapons\nAda\t{}", '"mega": true'),
    '"Doc" Hale': ("megaverse", "Name\tIQ\n{}\t9", r'"name": "\"Doc\" Hale"'),
    "2.100": ("megaverse", "Name,XP\nAda,{}", "Cell B2 (XP): “2.100” went to the notes"),
    "12/20": ("megaverse", "Name,HP\nAda,{}", "Cell B2 (HP): “12/20” went to the notes"),
    "=1+1": ("megaverse", "Name,IQ\n'{},9", '"name": "=1+1"'),
    "3D6 M.D.": ("megaverse", '{{"core": {{}}, "modifiers": [{{"name": "Axe", "damage": "{}"}}]}}', '"mega": true'),
}
"""For each example: the game, the source in which it stands, and what the answer must then hold."""
API_WORDS = {"file", "text", "key", "?save=true", "left_out"}


def test_no_example_of_the_manual_lacks_a_run():
    assert RUNS.keys() == SPANS - ROUTES - API_WORDS
    assert len(BLOCKS) == MANUAL.count("```") / 2


@pytest.mark.parametrize("example", RUNS)
def test_an_example_in_a_sentence(new_club, example):
    system, source, expected = RUNS[example]
    assert expected in json.dumps(send(new_club(system), source.format(example).encode()), ensure_ascii=False)


@pytest.mark.parametrize(("system", "text"), BLOCKS, ids=[system for system, _text in BLOCKS])
def test_all_of_a_longer_example_is_understood(new_club, system, text):
    for found in send(new_club(system), text.encode(), save=True)["characters"]:
        assert found["name"] in text
        assert [warning for warning in found["warnings"] if not warning.startswith("Not given")] == []


@pytest.mark.parametrize("route", sorted(ROUTES))
def test_a_route_of_the_manual_answers(duel, club, kesh, route):
    method, path = route.split()
    ids = {"campaigns": club.id, "characters": kesh.id, "encounters": resolve(duel.url).kwargs["encounter_id"]}
    url = "/api/v1/" + path.replace("ID", str(ids[path.partition("/")[0]]))
    reply = club.gm.api.get(url) if method == "GET" else club.gm.api.post(url, {"text": BLOCK}, format="multipart")
    assert reply.status_code == 200


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("system", ["megaverse", "universom"])
def test_the_placeholder_is_understood(new_club, gm, system, language):
    gm.user.language = language
    gm.user.save()
    page = Page(new_club(system))
    (example,) = re.findall(r'placeholder="([^"]+)"', page.reply.text.partition('class="importing')[2])
    (found,) = page.press("preview", text=html.unescape(example)).reply.context["batch"].characters
    assert (found.name, found.sheet["notes"]) == ("Morgrim", "")
    assert 17 in found.sheet["attributes"].values()


def test_each_format_in_the_hint_is_read(club, kesh):
    samples = {
        "Text": club.gm.browser.get(f"/characters/{kesh.id}/stat-block/").content,
        "JSON": club.gm.browser.get(f"/characters/{kesh.id}/export/").content,
        "TSV": (FILES / "party.txt").read_bytes(),
    }
    hint = re.search(r'id="id_file_helptext">([^<]+), up to', Page(club).reply.text)[1]
    for name in re.split(", | or ", hint):
        assert send(club, samples.get(name) or (FILES / f"party.{name.lower()}").read_bytes())["characters"]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("system", ["megaverse", "universom"])
def test_each_column_that_a_librarys_paste_page_lists_is_taken(new_club, gm, system, language):
    gm.user.language = language
    gm.user.save()
    club = new_club(system)
    for table in sorted(club.campaign.rulebook.library.entry_models().keys() - {"random_tables"}):
        page = gm.browser.get(f"/{club.path}library/{table}/paste/").text.partition("card stack paste")[2]
        headings = [html.unescape(tag) for tag in re.findall(r'<span class="tag">([^<]+)', page)]
        assert headings
        body = {"text": "\t".join(headings) + "\nKite", "preview": True}
        reply = gm.api.post(f"/api/v1/{club.path}library/{table}/paste/", body)
        assert not re.match(r"Li(ne|gne)\s1\b", reply.json().get("detail", "")), table
