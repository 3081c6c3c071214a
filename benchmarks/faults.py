"""Kills each service of a hosted Roundkeeper during a fight and an award. Arguments name the services to kill."""

import shutil
import subprocess
import sys
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.awards import COPIES
from benchmarks.commands import SHEET, Fight
from benchmarks.harness import MANAGE, PASSWORD, Account, new_campaign, report
from benchmarks.hosted import PATIENCE_SECONDS, Host, hosted, wait_for
from benchmarks.live import BROWSERS

SERVICES = ["redis", "worker", "postgres", "web"]
ROSTER, XP = 2000, 10
DOWN_SECONDS = 3


def insist(gm: Account, path: str, body: dict[str, Any] | None = None) -> Any:
    """Sends the same request, with the same key, until it is acknowledged."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return gm.call(path, body)
        except (OSError, HTTPException) as error:
            if (isinstance(error, HTTPError) and error.code < 500) or time.monotonic() > deadline:
                raise
            time.sleep(0.3)


class Evening:
    """A fight with a page open on it, and a large roster in another campaign."""

    def __init__(self, host: Host, page: Page) -> None:
        self.host, self.page, self.gm = host, page, host.add_user("gm")
        self.fight = Fight(self.gm, heroes=2, wolves=2)
        self.campaign = new_campaign(self.gm)
        first = self.gm.call(f"{self.campaign}characters/", {"name": "Guard", "kind": "npc", "sheet": SHEET})["id"]
        subprocess.check_call(
            [*MANAGE, "shell", "-v0", "-c", COPIES.format(first=first, count=ROSTER - 1)], env=host.env
        )
        self.commands = self.awards = 0
        url = f"{host.url}/fights/{self.fight.state['id']}/"
        page.goto(url)
        page.locator("[name=username]").fill("gm")
        page.locator("[name=password]").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url(url)
        page.evaluate("window.neverReloaded = true")

    def command(self) -> None:
        """Each is sent twice, and must move the fight on by exactly one version."""
        before = self.fight.state
        body = before["prompts"][0]["proposal"] | {"key": str(uuid.uuid4())}
        for _ in range(2):
            self.fight.state = insist(self.gm, f"{self.fight.path}commands/", body)
            assert self.fight.state["version"] == before["version"] + 1, "A command was lost or doubled."
        self.commands += 1

    def play(self, stop: threading.Event) -> None:
        while not stop.wait(0.2):
            self.command()

    def see_the_page_follow(self) -> None:
        self.command()
        expect(self.page.locator("#table")).to_have_attribute("data-version", str(self.fight.state["version"]))

    def survive(self, service: str) -> None:
        award = {"key": str(uuid.uuid4()), "reason": "The siege", "to": "roster", "xp": XP}
        stop = threading.Event()
        with ThreadPoolExecutor() as pool:
            playing = pool.submit(self.play, stop)
            try:
                job = self.gm.call(f"{self.campaign}awards/", award)["id"]
                half_paid = f"SELECT 1 FROM characters_award WHERE paid BETWEEN 1 AND {ROSTER - 1}"  # noqa: S608
                wait_for("the award to be partly paid", lambda: self.host.query(half_paid))
                self.host.kill(service)
                time.sleep(DOWN_SECONDS)
            finally:
                stop.set()
            if service in ("redis", "worker"):
                playing.result()
                expect(self.page.locator("#polling")).to_be_visible(visible=service == "redis")
                self.see_the_page_follow()
            self.host.start(service)
            restarted = time.monotonic()
            playing.result()
        self.see_the_page_follow()
        for notice in ("#polling", "#offline"):
            expect(self.page.locator(notice)).to_be_hidden()
        self.see_the_page_follow()
        assert self.page.evaluate("window.neverReloaded"), "The page was reloaded."
        report(f"{service}: the page is live again after", time.monotonic() - restarted, "s")
        assert insist(self.gm, f"{self.campaign}awards/", award)["id"] == job, "The award was made twice."
        self.see_everybody_paid_once(job)
        report(f"{service}: the award is paid after", time.monotonic() - restarted, "s")

    def see_everybody_paid_once(self, job: str) -> None:
        while insist(self.gm, f"awards/{job}/")["status"] in ("queued", "running"):
            wait_for("the award", lambda: not self.host.query(f"SELECT 1 FROM characters_award WHERE paid < {ROSTER}"))  # noqa: S608
        self.awards += 1
        earned = self.host.query(
            "SELECT (sheet->>'xp')::int, count(*) FROM characters_character WHERE name = 'Guard' GROUP BY 1"
        )
        assert earned == [(XP * self.awards, ROSTER)], f"XP was lost or doubled: {earned}"


if __name__ == "__main__":
    expect.set_options(timeout=PATIENCE_SECONDS * 500)
    with hosted() as running, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, BROWSERS)), None))
        evening = Evening(running, browser.new_page(ignore_https_errors=True))
        for name in sys.argv[1:] or SERVICES:
            evening.survive(name)
        print(f"Nothing was lost or doubled in {evening.commands} commands and {evening.awards} awards.")
