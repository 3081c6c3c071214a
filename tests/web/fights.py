"""Plays an encounter by its fighters' names, through the API or through the table's forms."""

import re
import uuid


def figures_in(text):
    """Which figures of the `ogre` show: its HP, its S.D.C., and that S.D.C. after a blow of 6. Ids do not count."""
    return set(re.findall(r"(?<![\w-])(?:7351|6247|6241)(?![\w-])", re.sub(r"(?<=\d),(?=\d{3})", "", text)))


def causes(page):
    """The refusals on a table, by the field that each goes beside."""
    return dict(re.findall(r'role="alert" data-field="([^"]+)">([^<]+)<', page))


def waiting(page):
    """The lines of the card that a viewer reads while nothing is asked of them."""
    card = re.search(r'id="waiting">(.*?)</div>', page, re.DOTALL)[1]
    return [line.strip() for line in re.split(r"<[^>]+>", card) if line.strip()]


class Fight:
    """The GM speaks and reads, unless `by` names somebody else. Player characters are one side, the rest another."""

    def __init__(self, club, *fighters, name="The ford", status=201, **settings):
        self.gm = club.gm
        body = {"name": name, "fighters": [self._entrant(fighter) for fighter in fighters], **settings}
        self.created = self.gm.post(f"{club.path}encounters/", body, status)
        self.path = f"encounters/{self.created.get('id')}/"
        self.url = f"/fights/{self.created.get('id')}/"

    @staticmethod
    def _entrant(fighter):
        entrant = fighter if isinstance(fighter, dict) else {"character": fighter}
        character = entrant["character"]
        return {"side": "party" if character.kind == "pc" else "foes", **entrant, "character": str(character.id)}

    def read(self, by=None):
        return (by or self.gm).get(self.path)

    def names(self, by=None):
        return [fighter["name"] for fighter in self.read(by)["fighters"]]

    def fighter(self, name, by=None):
        return next(fighter for fighter in self.read(by)["fighters"] if fighter["name"] == name)

    def id(self, name):
        return self.fighter(name)["id"]

    def asked(self, by=None):
        """Each open question, as its kind and the name of its fighter."""
        table = self.read(by)
        names = {fighter["id"]: fighter["name"] for fighter in table["fighters"]}
        return [(prompt["kind"], names.get(prompt["fighter"])) for prompt in table["prompts"]]

    def prompt(self):
        return self.read()["prompts"][0]["id"]

    def send(self, body, by=None, status=200):
        return (by or self.gm).post(f"{self.path}commands/", {"key": str(uuid.uuid4()), **body}, status)

    def command(self, kind, name=None, by=None, status=200, **fields):
        return self.send({"type": kind, **({"fighter": self.id(name)} if name else {}), **fields}, by, status)

    def answer(self, kind, by=None, status=200, **fields):
        return self.send({"type": kind, "prompt": self.prompt(), **fields}, by, status)

    def begin(self, **faces):
        self.answer("begin_round", initiative={self.id(name): face for name, face in faces.items()})
        return self

    def attack(self, target, strike=15, damage=(3, 3), weapon="Sword", by=None):
        self.answer("attack", by, target=self.id(target), weapon=weapon, dice={"strike": [strike], "damage": damage})
        return self

    def wound(self, name, amount):
        """By the GM's hand, in the chest where bodies have parts."""
        part = {"part": "chest"} if "parts" in self.fighter(name)["health"] else {}
        self.command("damage", name, amount=amount, **part)

    def take_it(self):
        """Decline the defence, and the roll with the impact."""
        while (kind := self.asked()[0][0]) in ("defend", "impact"):
            self.answer(kind, **{"with": "none"})
        return self

    def undo(self, status=200):
        entry = next(entry for entry in reversed(self.read()["log"]) if not entry["undone"])
        return self.command("undo", entry=entry["id"], status=status)

    def page(self, by=None, path=""):
        response = (by or self.gm).browser.get(self.url + path)
        assert response.status_code == 200
        return response.text

    def submit(self, fields, by=None, status=200, path="command/"):
        """Send a form of the table as htmx does, and return the fresh table."""
        data = {"key": str(uuid.uuid4()), **fields}
        response = (by or self.gm).browser.post(self.url + path, data, headers={"HX-Request": "true"})
        assert response.status_code == status, causes(response.text) or response.text
        return response.text
