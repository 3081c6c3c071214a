"""Whatever a sheet's form, the builder, the library or the manual gives as an example or a suggestion is accepted."""

import json
import re
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

import pytest
from django.urls import reverse
from django.utils import translation

from characters.models import Character
from tests.filling import Filling
from tests.sheets import arm, plain, spacer

DOCS = Path(__file__).resolve().parents[2] / "docs"
LEAD_IN = re.compile(r"\b(?:such as|write it like|par exemple) (.+?)(?:\.(?: |$)|$)", re.IGNORECASE)
SHEETS = {
    "megaverse": plain(weapons=[arm()], powers=[{"name": "Bolt"}], skills=[{"name": "Climbing"}]),
    "universom": spacer(weapons=[{"name": "Sword", "factor": 7}]),
}

every_game = pytest.mark.parametrize("system", SHEETS)


def examples_in(sentence):
    given = LEAD_IN.search(" ".join(sentence.split()))
    return (re.findall(r"[“«]\s*(.+?)\s*[”»]", given.string[given.start() :]) or [given[1]]) if given else []


class Page(HTMLParser):
    """A page's examples by the field that they are for, its suggestions, and its buttons that fill in a row."""

    def __init__(self, html):
        super().__init__()
        self.examples, self.lists, self.suggestions, self.fills, self.picks = [], {}, {}, [], []
        self.described, self.texts, self.id, self.rows = {}, {}, None, None
        self.feed(html.partition("<main")[2])
        for help_id, name in self.described.items():
            self.examples += [(name, example) for example in examples_in(self.texts.get(help_id, ""))]

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, self.id = attrs.get("name", ""), attrs.get("id", self.id if tag == "option" else None)
        if tag in ("input", "textarea") and attrs.get("type") != "search" and "-new" not in name:
            self.described |= dict.fromkeys(attrs.get("aria-describedby", "").split(), name)
            self.examples += [(name, attrs["placeholder"])] if "placeholder" in attrs else []
            self.lists |= {name: attrs["list"]} if "list" in attrs else {}
            if attrs.get("type") == "hidden" and "." not in name:
                self.rows = name
        elif tag == "option" and self.id:
            self.suggestions.setdefault(self.id, []).append(attrs["value"])
        elif attrs.get("data-add", "{}") != "{}":
            self.fills.append((self.rows, json.loads(attrs["data-add"])))
        elif name == "pick" and attrs.get("aria-disabled") != "true":
            self.picks.append(attrs["value"])

    def handle_data(self, data):
        self.texts[self.id] = self.texts.get(self.id, "") + data


@pytest.fixture(params=["en", "fr"])
def gm(gm, request):
    gm.user.language = request.param
    gm.user.save()
    with translation.override("en"):
        yield gm


@pytest.fixture
def club(new_club, system):
    return new_club(system)


@pytest.fixture
def system():
    return "megaverse"


@pytest.fixture
def hero(club, system):
    return club.character("Kesh", SHEETS[system], "pc")


def faults(response):
    return [unescape(fault) for fault in re.findall(r'class="errorlist[^>]*><li>(.*?)</li>', response.text)]


def submit(gm, path, typed):
    return Filling(gm.browser.get(path).text).type(typed).send(gm.browser, path)


def manual(page, heading):
    return (DOCS / page).read_text("utf-8").partition(f"## {heading}\n")[2].partition("\n## ")[0]


@pytest.mark.parametrize(("system", "least"), [("megaverse", 8), ("universom", 0)])
def test_the_examples_beside_the_fields_of_a_sheet_and_of_the_library(club, gm, hero, system, least):
    if system == "megaverse":
        gm.post(f"{club.path}library/powers/", {"name": "Bolt"})
    gm.post(f"{club.path}library/random_tables/", {"name": "Moods"})
    paths = [reverse("character-edit", args=[hero.id])]
    paths += [
        reverse("library-entry", args=[club.id, name, rows[0].id])
        for name, rows in club.campaign.rulebook.library.tables()
    ]
    examples = [(path, *example) for path in paths for example in Page(gm.browser.get(path).text).examples]
    assert len(examples) >= least
    assert [(name, text) for path, name, text in examples if submit(gm, path, {name: text}).status_code != 302] == []


@pytest.mark.parametrize(
    ("system", "section", "field"), [("megaverse", "figures", "fist"), ("universom", "figures", "damage_roll")]
)
def test_the_example_in_the_refusal_of_bad_dice(club, gm, section, field):
    path = reverse("library-figures", args=[club.id, section])
    [example] = examples_in(faults(submit(gm, path, {field: "lots"}))[0])
    assert submit(gm, path, {field: example}).status_code == 302


def test_the_example_for_the_roll_to_wake(club, gm, hero):
    gm.post(f"characters/{hero.id}/upkeep/", {"action": "wound", "amount": 20}, status=200)
    [(name, example)] = Page(gm.browser.get(hero.get_absolute_url()).text).examples
    rolled = gm.browser.post(reverse("character-wake", args=[hero.id]), {"care": "nurse", name: example})
    assert rolled.status_code == 302, faults(rolled)


@every_game
def test_all_that_add_from_the_library_fills_in(club, gm, system):
    path = reverse("character-new", args=[club.id])
    html = gm.browser.get(path).text
    form, fills = Filling(html).type({"name": "Hoarder"}), Page(html).fills
    for rows, values in fills:
        form.add_row(rows, **{name: "" if value in (None, False) else value for name, value in values.items()})
    saved = form.send(gm.browser, path)
    assert saved.status_code == 302, faults(saved)
    weapons = club.read(Character.objects.get())["sheet"]["weapons"]
    assert {weapon["name"] for weapon in weapons} == {entry.name for entry in club.campaign.rulebook.library.weapons}


def test_a_suggested_name_is_the_librarys_entry(club, gm, hero):
    path = reverse("character-edit", args=[hero.id])
    page, library = Page(gm.browser.get(path).text), club.campaign.rulebook.library
    for name, table in {"sheet-occ": "classes", "sheet-species": "species", "sheet-world": "worlds"}.items():
        chosen = set()
        for suggestion in page.suggestions[page.lists[name]]:
            submit(gm, path, {name: suggestion})
            chosen.add(Character.objects.get().sheet[name.removeprefix("sheet-")])
        assert chosen == {entry.id for entry in getattr(library, table)}


@every_game
def test_the_builder_takes_the_first_and_last_thing_that_each_step_offers(club, gm):
    draft = gm.post(f"{club.path}drafts/")
    gm.post(f"drafts/{draft['id']}/roll/", {"step": "attributes"}, status=200)
    for step in draft["steps"]:
        path = f"/drafts/{draft['id']}/?step={step['key']}"
        page = Page(gm.browser.get(path).text)
        sent = [{"pick": pick} for pick in page.picks[:1] + page.picks[-1:]] + [dict([each]) for each in page.examples]
        assert sent or step["has_dice"]
        assert [data for data in sent if gm.browser.post(path, data).status_code != 200] == []
    assert gm.browser.post(reverse("draft-finish", args=[draft["id"]]), {"name": "Ada"}).status_code == 302


@every_game
def test_the_headings_that_the_paste_page_lists(club, gm):
    """They are read as one line, so that two with the same words would clash."""
    refused = []
    for table in sorted(club.campaign.rulebook.library.entry_models().keys() - {"random_tables"}):
        path = reverse("library-paste", args=[club.id, table])
        listed = gm.browser.get(path).text.partition("card stack paste")[2]
        headings = [unescape(heading) for heading in re.findall(r'<span class="tag">(.*?)</span>', listed)]
        assert headings
        found = faults(gm.browser.post(path, {"text": "\t".join(headings) + "\nGizmo"}))
        refused += [(table, fault) for fault in found if re.match(r"\w+\s1\b", fault)]
    assert refused == []


def test_the_manuals_pasted_table(club, gm):
    [text] = re.findall(r"```\n(.+?)```", manual("library.md", "Pasting a table"), re.DOTALL)
    added = gm.browser.post(reverse("library-paste", args=[club.id, "weapons"]), {"text": text, "add": ""})
    assert added.status_code == 302, faults(added)


def test_the_manuals_random_tables(club, gm):
    [text] = re.findall(r"```\n(.+?)```", manual("library.md", "Random tables"), re.DOTALL)
    waste, salvage = gm.post(f"{club.path}library/random_tables/paste/", {"text": text})["results"]
    assert (waste["rows"][2]["table"], waste["rows"][3]["fight"]) == (salvage["name"], "3 raiders: 20 hp")


def test_the_manuals_damage(club, gm, hero):
    examples = re.findall(r"`(.+?)` (un)?ticks", manual("library.md", "Changing entries"))
    assert examples
    for damage, unticks in examples:
        submit(gm, reverse("character-edit", args=[hero.id]), {"sheet-weapons.0.damage": damage})
        assert club.read(hero)["sheet"]["weapons"][0]["mega"] == (not unticks)


@every_game
def test_the_manuals_faces_of_a_d100(club, gm, hero):
    claims = re.findall(r"((?:`[\d ]+`(?: and )?)+) (?:is|are) (\d+)", manual("characters.md", "Reading and rolling"))
    examples = {typed: face for several, face in claims for typed in re.findall(r"`(.+?)`", several)}
    assert examples
    for typed, face in examples.items():
        tray = gm.browser.post(reverse("character-check", args=[hero.id]), {"skill": "Climbing", "dice": typed})
        assert f'aria-hidden="true">{face}<' in tray.text
