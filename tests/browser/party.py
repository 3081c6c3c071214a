"""A campaign whose GM and player have accounts, for tests that put both in front of a browser."""

import uuid
from dataclasses import dataclass

from tests.server import PASSWORD, Api


@dataclass
class Person:
    name: str
    api: Api
    cookies: list | None = None

    @classmethod
    def sign_up(cls, server, name):
        name = f"{name}-{uuid.uuid4().hex[:6]}"
        return cls(name, server.add_user(name))

    def visit(self, page, path):
        """Opens a page as this person, who goes through the login form the first time only."""
        page.context.add_cookies(self.cookies or [])
        page.goto(path)
        if not self.cookies:
            page.locator("[name=username]").fill(self.name)
            page.locator("[name=password]").fill(PASSWORD)
            page.keyboard.press("Enter")
            page.wait_for_url(lambda url: "next=" not in url)
            self.cookies = page.context.cookies()
        return page


class Party:
    """A new campaign of `gm`, in which `player` has a seat."""

    def __init__(self, gm, player, system="megaverse"):
        self.gm, self.player = gm, player
        campaign = gm.api.post("campaigns/", {"name": "The Long Road", "system": system})
        self.path = f"campaigns/{campaign['id']}/"
        invite = gm.api.post(f"{self.path}invites/", {"role": "player"})
        player.api.post(f"invites/{invite['code']}/accept/")

    def hero(self, name, sheet):
        return self.player.api.post(f"{self.path}characters/", {"name": name, "kind": "pc", "sheet": sheet})["id"]

    def npc(self, name, sheet):
        return self.gm.api.post(f"{self.path}characters/", {"name": name, "kind": "npc", "sheet": sheet})["id"]

    def fight(self, *fighters, **options):
        body = {"name": "Ambush at the ford", "fighters": fighters} | options
        return Fight(self.gm.api, self.gm.api.post(f"{self.path}encounters/", body))


class Fight:
    """A fight that the GM moves on through the API, behind the browsers' backs."""

    def __init__(self, api, encounter):
        self.api = api
        self.path = f"encounters/{encounter['id']}/"
        self.url = f"/fights/{encounter['id']}/"
        self.ids = {fighter["name"]: fighter["id"] for fighter in encounter["fighters"]}

    @property
    def state(self):
        return self.api.get(self.path)

    def fighter(self, name):
        return next(fighter for fighter in self.state["fighters"] if fighter["name"] == name)

    def command(self, kind, **parts):
        return self.api.post(f"{self.path}commands/", {"key": str(uuid.uuid4()), "type": kind} | parts)

    def answer(self, kind, **parts):
        return self.command(kind, prompt=self.state["prompts"][0]["id"], **parts)

    def begin(self, first):
        self.answer("begin_round", initiative={who: 20 if name == first else 1 for name, who in self.ids.items()})


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
