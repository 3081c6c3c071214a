"""A French GM follows `docs/fr/demarrer.md`. Every control that it names in bold is there when it says so."""

import re
import uuid
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.server import PASSWORD

GUIDE = (Path(__file__).resolve().parents[2] / "docs/fr/demarrer.md").read_text("utf-8")
FACES_THAT_HIT = {"Megaverse": "15", "Universom": "1"}
PARRIES = {"Megaverse": "Zigoto", "Universom": "Pirate"}
"""A foe who has every defence to choose from."""
ENGLISH = re.compile(r"\b(Fist|Sword|Knife|Pistol|Bite|Wolf|Bear|Void pirate)\b")


class Section:
    """Gives out the bold words of one section in their order. Leaving it with one unused fails."""

    def __init__(self, heading):
        self.text = " ".join(GUIDE.partition(f"## {heading}\n")[2].partition("\n## ")[0].split())
        self.bold = re.findall(r"\*\*(.+?)\*\*", self.text)
        assert self.bold

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        assert failure or not self.bold

    def find(self, page):
        words = re.compile(rf"^\W*(?:[A-Z] )?{re.escape(self.bold.pop(0))}(?!\w)")  # A shortcut may come first.
        named = page.get_by_role("link", name=words).or_(page.get_by_role("button", name=words))
        labelled = page.get_by_label(words).or_(page.locator("summary", has_text=words))
        control = named.or_(labelled).filter(visible=True).first
        expect(control).to_be_visible()
        return control

    def press(self, page):
        self.find(page).click()


def test_the_demo(open_laptop):
    page = open_laptop("fr")
    page.on("dialog", lambda question: question.accept())
    with Section("Essayer la démo") as guide:
        for _door in ("gm", "player"):
            page.goto("/")
            guide.press(page)
            expect(page.get_by_role("heading", level=1)).to_have_text("Abordage en soute 3")
        page.goto("/")
        guide.press(page)
        expect(page.get_by_text("La démo est")).to_be_visible()


@pytest.mark.parametrize("game", FACES_THAT_HIT)
def test_from_signing_up_to_the_end_of_a_fight(open_laptop, open_phone, game):
    gm, player = open_laptop("fr"), open_phone("fr")
    create_the_campaign(gm, game)
    invite(gm, player)
    make_a_character(player)
    fight(gm, game)
    between_fights(gm, game)
    with Section("Adapter la bibliothèque") as guide:
        guide.press(gm)
        expect(gm.get_by_role("heading", level=1)).to_have_text("Bibliothèque")


def create_the_campaign(gm, game):
    gm.goto("/")
    with Section("Créer la campagne") as guide:
        guide.press(gm)
        gm.locator("[name=username]").fill(f"mj-{uuid.uuid4().hex[:8]}")
        for box in gm.locator("[type=password]").all():
            box.fill(PASSWORD)
        guide.press(gm)
        guide.press(gm)
        gm.locator("[name=name]").fill("La longue route")
        gm.locator("label", has_text=game).first.click()
        guide.press(gm)
        guide.find(gm)


def invite(gm, player):
    with Section("Inviter les joueurs") as guide:
        guide.press(gm)
        guide.press(gm)
        player.goto(gm.locator(".invite input[readonly]").first.input_value())
        player.locator("[name=name]").fill("Inès")
        guide.press(player)


def make_a_character(player):
    with Section("Créer les personnages") as guide:
        guide.press(player)
        *_other_ways, from_paper = [guide.find(player) for _way in range(4)]
        from_paper.click()
        player.locator("[name=name]").fill("Ysée")
        guide.press(player)
        player.locator("button.roller").first.click()
        expect(player.locator("#outcome .rolled")).to_be_visible()


def fight(gm, game):
    with Section("Mener un combat") as guide:
        guide.press(gm)
        guide.press(gm)
        gm.locator("[name=name]").fill("Le gué")
        examples = re.findall(r"`(.+?)`", re.search(rf"dans {game}, ((?:`[^`]+`(?: ou )?)+)", guide.text)[1])
        gm.locator("[name=foes]").fill(" ; ".join([*examples, "1 zigoto"]))
        for _button in ("pace", "start", "make them up", "initiative"):
            guide.press(gm)

        card = gm.locator("#now .question").first
        expect(card.locator("button[value=pass]")).to_be_visible()
        while "Ysée" not in (card.locator("h2").inner_text() if card.locator("[value=attack]").count() else ""):
            asked = card.get_attribute("id")
            card.locator("button[value=pass]").or_(card.locator("[value=begin_round]")).click()
            expect(card).not_to_have_attribute("id", asked)
        assert "Poing" in card.inner_text()
        assert not ENGLISH.search(gm.locator("#table").inner_text())
        card.locator(".targets label", has_text=PARRIES[game]).first.click()
        guide.press(gm)
        card.locator("[name=strike]").first.fill(FACES_THAT_HIT[game])
        card.locator(".big", has_text=f"Poing sur {PARRIES[game]}").click()
        *_defences, take_it = [guide.find(gm) for _answer in range(3)]
        take_it.click()
        expect(gm.locator(".question.defend")).to_have_count(0)

        guide.press(gm)
        expect(gm.locator("#table.ended")).to_be_visible()
        gm.keyboard.press("u")
        expect(gm.locator("#table.running")).to_be_visible()
        gm.keyboard.press("?")
        expect(gm.locator("#keys")).to_be_visible()


def between_fights(gm, game):
    gm.goto(gm.locator(".campaign-name").get_attribute("href"))
    with Section("Entre deux combats") as guide:
        gm.locator("#talk-text").fill(re.search(r"`(.+?)`", guide.text)[1])
        gm.keyboard.press("Enter")
        expect(gm.get_by_text(re.compile("lance 2d6")).first).to_be_visible()
        guide.find(gm)
        guide.find(gm)
        guide.press(gm)
        guide.press(gm)
        if game == "Megaverse":
            guide.press(gm)
            guide.find(gm)
        else:
            del guide.bold[:2]
