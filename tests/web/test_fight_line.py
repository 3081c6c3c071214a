"""The line that names foes, in each of the three places that have one, and every example that is given of it."""

import html
import re
from pathlib import Path

import pytest
from django.db import connection
from django.test import Client

from combat import muster, recruits, services
from combat.forecasts.models import Forecast
from combat.models import Encounter
from rules.games import GAMES
from tests.filling import Filling
from tests.sheets import plain, spacer
from tests.web.fights import Fight, causes
from tests.web.test_book_text import paste

DOCS = Path(__file__).resolve().parents[2] / "docs"
PLACES = ["add", "new", "balance"]
in_both_languages = pytest.mark.parametrize("language", ["en", "fr"])
in_both_games = pytest.mark.parametrize("system", GAMES)


class Line:
    """One of the forms that have a line, as it is drawn for the GM of a new campaign."""

    def __init__(self, club, place, language="en"):
        self.club, self.place, self.browser = club, place, Client(headers={"Accept-Language": language})
        self.browser.force_login(club.gm.user)
        hero = club.character("Mara", plain() if club.campaign.system == "megaverse" else spacer(), kind="pc")
        self.fight = Fight(club, hero, draft=True)
        self.field, self.page = {
            "add": ("line", self.fight.url),
            "new": ("foes", f"/{club.path}fights/new/"),
            "balance": ("foe", f"{self.fight.url}forecast/"),
        }[place]

    def form(self, page=None):
        page = page or self.browser.get(self.page).text
        return next(form for form in re.findall(r"<form.*?</form>", page, re.DOTALL) if f'name="{self.field}"' in form)

    def examples(self):
        box = re.search(rf'<input[^>]* name="{self.field}".*?</div>', self.form(), re.DOTALL)[0]
        found = re.findall(r'placeholder="([^"]+)"', box) + re.findall(r"[“«]\s?([^”»]+?)\s?[”»]", box)
        return [html.unescape(example) for example in found]

    def send(self, line, **buttons):
        Forecast.objects.all().delete()
        form = self.form()
        filling = Filling(re.sub(r'<input type="radio"(?![^>]* checked)[^>]*>', "", form)).type({self.field: line})
        filling.data.update(buttons | ({"name": "The mill", "draft": ""} if self.place == "new" else {}))
        action = re.match(r'<form[^>]* (?:action|hx-post)="([^"]+)"', form)
        return filling.send(self.browser, action[1] if action else self.page)

    def brings(self, line, **buttons):
        """The names of the foes who are there once the line has been accepted."""
        reply = self.send(line, **buttons)
        assert reply.status_code == 302, (line, re.findall(r'errorlist".*', reply.text))
        if self.place == "balance":
            return [Forecast.objects.get().foe["name"]]
        fight = Encounter.objects.latest("created")
        return [f["name"] for f in self.club.gm.get(f"encounters/{fight.id}/")["fighters"] if f["kind"] == "npc"]


def offer_in(reply):
    assert reply.status_code == 400
    return {name: html.unescape(value) for name, value in re.findall(r'name="(make_up)" value="([^"]*)"', reply.text)}


@in_both_games
@in_both_languages
@pytest.mark.parametrize("place", PLACES)
def test_every_example_on_a_page_is_accepted(new_club, system, language, place):
    line = Line(new_club(system), place, language)
    examples = line.examples()
    assert len(examples) >= 2
    for example in examples:
        assert line.brings(example)


@in_both_games
def test_the_examples_follow_a_library_that_has_lost_its_foes(new_club, gm, system):
    club = new_club(system)
    for table in ("machines", "foes"):
        for foe in getattr(club.campaign.rulebook.library, table, []):
            gm.delete(f"{club.path}library/{table}/{foe.id}/")
    line = Line(club, "add")
    assert line.examples()
    for example in line.examples():
        assert line.brings(example)


def examples_in_the_manual():
    """Code that opens with a count and a word, and the game that its sentence or its row names last before it."""
    for page in sorted(DOCS.rglob("*.md")):
        text = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
        for found in re.finditer(r"`(\d+ [^\W\d]{3}[^`]*)`", text):
            games = re.findall("Megaverse|Universom", re.split(r"\n\n|\n\||\n- ", text[: found.start()])[-1])
            yield pytest.param(
                "fr" if page.parent.name == "fr" else "en",
                [*map(str.lower, games[-1:])] or GAMES,
                found[1],
                id=found[1],
            )


@pytest.mark.parametrize(("language", "systems", "example"), list(examples_in_the_manual()))
def test_every_example_in_the_manual_is_accepted(new_club, language, systems, example):
    for system in systems:
        for place in ("add", "new"):
            assert len(Line(new_club(system), place, language).brings(example)) >= int(example.split()[0])


def test_the_manual_has_examples_in_both_languages():
    assert {example.values[0] for example in examples_in_the_manual()} == {"en", "fr"}


@in_both_games
@in_both_languages
def test_every_figure_that_a_refusal_lists_is_accepted(new_club, system, language):
    line = Line(new_club(system), "add", language)
    figures = causes(line.send("thug: spoon").text)["line"].rpartition(":")[2].strip().removesuffix(".").split(", ")
    assert {"en": {"Level", "Strength"}, "fr": {"Niveau", "Habileté"}}[language] & set(figures)
    assert len(figures) == len(set(figures)) > 10
    for figure in figures:
        assert line.brings(f"thug: {figure} 12")


@pytest.mark.parametrize("place", ["add", "new"])
@pytest.mark.parametrize(
    ("system", "language", "typed", "names"),
    [
        ("megaverse", "fr", "2 loup, ours", "Loup 1, Loup 2, Ours 1"),
        ("megaverse", "en", "2 wolves, troll: club, 30 hp", "Wolf 1, Wolf 2, Troll 1"),
        ("megaverse", "en", "troll: club, hp: 30, 2 wolves, bear", "Troll 1, Wolf 1, Wolf 2, Bear 1"),
        ("megaverse", "en", "2 thieves: knives, imp: bite 1d4;bear", "Thief 1, Thief 2, Imp 1, Bear 1"),
        ("megaverse", "en", "2 men at arms:, Silas:", "Man at arms 1, Man at arms 2, Silas 1"),
        ("universom", "fr", "2 gardes : pistolets, compétence 45 %", "Garde 1, Garde 2"),
        (
            "universom",
            "fr",
            "2 gardes royaux : fusils, pirate du vide",
            "Garde royal 1, Garde royal 2, Pirate du vide 1",
        ),
        ("universom", "fr", "chiens des docks : facteur 4, ours :", "Chien des docks 1, Ours 1"),
    ],
)
def test_a_line_as_people_type_it(new_club, place, system, language, typed, names):
    assert Line(new_club(system), place, language).brings(typed) == names.split(", ")


def test_gear_stays_with_its_thug_and_dice_may_have_spaces(club, gm):
    line = Line(club, "add", "fr")
    line.brings("troll : gourdins, 30 PV, morsure 2D6 + 3, ours")
    troll = gm.get(f"characters/{line.fight.fighter('Troll 1')['character']}/")["sheet"]
    assert (troll["max_hp"], [arm["name"] for arm in troll["weapons"]]) == (30, ["Club", "morsure"])
    assert troll["weapons"][1]["damage"] == "2d6+3"


@in_both_games
@pytest.mark.parametrize("place", PLACES)
def test_an_unknown_name_is_made_up_in_one_press(new_club, system, place):
    line = Line(new_club(system), place)
    offer = offer_in(line.send("2 <b>smugglers"))
    assert line.club.campaign.characters.count() == 1
    assert offer_in(line.send("2 slavers", **offer)) == {"make_up": "2 slavers"}
    made = line.brings("2 <b>smugglers", **offer)
    assert made[0].startswith("<b>smuggler")


def test_a_name_is_not_found_inside_another_word(club):
    club.character("Sorcerer")
    assert offer_in(Line(club, "add").send("2 orcs"))


def test_one_line_is_one_undo(duel):
    before = duel.read()
    duel.submit({"line": "2 bear, 2 skeleton"}, path="add/")
    assert len(duel.names()) == 6
    duel.undo()
    assert duel.read()["fighters"] == before["fighters"]


def test_the_api_takes_a_line(duel, club, gm, key):
    body = {"key": key(), "line": "wolf, 2 pirates", "hidden": True}
    assert gm.post(f"{duel.path}fighters/", body, 400)["code"] == "unknown_foes"
    for _again in range(2):
        added = gm.post(f"{duel.path}fighters/", body | {"make_up": True}, 200)["fighters"]
        assert sorted(f["name"] for f in added if f["hidden"]) == ["Pirate 1", "Pirate 2", "Wolf 1"]
    made = gm.post(f"{club.path}encounters/", {"name": "Again", "line": "bear, imp", "make_up": True})
    assert [fighter["name"] for fighter in made["fighters"]] == ["Bear 1", "Imp 1"]


@pytest.mark.django_db(transaction=True)
def test_pastes_are_read_and_copies_rolled_before_the_lock(club, gm, player, fight, monkeypatch):
    table, book, under_the_lock = fight(), GAMES["megaverse"], []

    def noted(work):
        return lambda *arguments: under_the_lock.append(connection.in_atomic_block) or work(*arguments)

    for name in ("read_text", "copy_sheet"):
        monkeypatch.setattr(book, name, noted(getattr(book, name)))
    paste = {"text": "Name: Imp\nHit Points: 2D6", "side": "foes"}
    table.command("add", by=player, status=403, **paste)
    assert not under_the_lock
    table.submit(paste | {"count": 1}, path="paste/")
    table.command("add", **paste)
    gm.post(f"{club.path}encounters/", {"name": "Again", "fighters": [paste]})
    gm.post(f"{table.path}copies/")
    assert under_the_lock == [False] * 8


def test_copies_made_for_a_library_that_has_since_changed_are_refused(duel, club, gm, monkeypatch):
    def levy_and_change(*arguments):
        levies = recruits.levy(*arguments)
        gm.post(f"{club.path}library/worlds/", {"name": "Ashfall"})
        return levies

    monkeypatch.setattr(services, "levy", levy_and_change)
    assert "just changed" in duel.command("add", foe="wolf", side="foes", status=409)["detail"]
    assert duel.names() == ["Kesh", "Ogre"]


def test_a_foes_name_may_hold_a_comma(club):
    paste(club, "foes", "Old Fennick, Ferryman\nI.Q. 9\nHit Points: 20")
    found = muster.entrants(club.campaign, "2 Old Fennick, Ferryman, 3 wolves")
    assert [each["count"] for each in found] == [2, 3]
