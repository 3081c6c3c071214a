"""The live table: a key press to the change on another screen, a player's first load, and the idle server."""

import shutil
import statistics
import time
import zlib
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness import PASSWORD, Account, Server, new_campaign, p95, report, serve

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
HEROES, WOLVES = 4, 9
WARM_UP, SAMPLES = 10, 100
PAUSE_SECONDS = 0.2

# Both browsers read this machine's clock.
NOTE_KEYS = "addEventListener('keydown', (key) => (window.pressed = performance.timeOrigin + key.timeStamp), true)"
AWAIT_CHANGE = """() => {
  const version = () => document.getElementById("table").dataset.version;
  const before = version();
  window.changed = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("The table did not change.")), 10000);
    document.addEventListener("morphed", function look() {
      if (version() === before) return;
      document.removeEventListener("morphed", look);
      requestAnimationFrame(() => setTimeout(() => resolve(performance.timeOrigin + performance.now())));
    });
  });
}"""
BYTES_LOADED = """async () => {
  await document.fonts.ready;
  return performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0);
}"""


def set_fight(gm: Account, player: Account) -> str:
    """Fighters who each have a row of their own, and outlast the run. Returns the path of the table."""
    campaign = new_campaign(gm, player)
    sheet = {
        "attributes": dict.fromkeys(("iq", "me", "ma", "ps", "pp", "pe", "pb", "spd"), 12),
        "max_hp": 200,
        "max_sdc": 200,
        "hand_to_hand": {"style": "basic"},
        "weapons": [{"name": "Blade", "damage": "1d6"}],
    }

    def create(owner: Account, name: str, kind: str) -> Any:
        return owner.call(f"{campaign}characters/", {"name": name, "kind": kind, "sheet": sheet})["id"]

    heroes = [create(gm if number else player, f"Hero {number + 1}", "pc") for number in range(HEROES)]
    fighters = [{"character": hero, "side": "party"} for hero in heroes]
    fighters.append({"character": create(gm, "Wolf", "npc"), "side": "foes", "count": WOLVES})
    fight = gm.call(f"{campaign}encounters/", {"name": "Thirteen", "fighters": fighters, "pace": "quick"})
    return f"/fights/{fight['id']}/"


def sit_down(
    browser: Browser, url: str, account: Account, width: int, height: int, density: int = 1
) -> tuple[Page, int]:
    """Opens the table logged in, with nothing in the browser's cache. Also gives the bytes that this took."""
    with browser.new_context() as door:
        page = door.new_page()
        page.goto(url)
        page.locator("[name=username]").fill(account.name)
        page.locator("[name=password]").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url(url)
        session = door.storage_state()
    page = browser.new_page(
        storage_state=session, viewport={"width": width, "height": height}, device_scale_factor=density
    )
    pushed: list[Any] = []
    page.on("websocket", lambda socket: socket.on("framereceived", pushed.append))
    page.goto(url, wait_until="networkidle")
    return page, page.evaluate(BYTES_LOADED) + len(zlib.compress("".join(pushed).encode()))


def time_a_command(laptop: Page, phone: Page) -> float:
    phone.evaluate(AWAIT_CHANGE)
    laptop.evaluate(AWAIT_CHANGE)
    laptop.keyboard.press("Enter")
    time.sleep(PAUSE_SECONDS)  # To ask a browser anything meanwhile would take a core from what is timed.
    shown = phone.evaluate("window.changed")
    laptop.evaluate("window.changed")
    return float(shown - laptop.evaluate("window.pressed"))


def measure(server: Server) -> None:
    gm, player = server.add_user("gm"), server.add_user("player")
    url = server.url + set_fight(gm, player)
    report("Idle server", server.memory_mb(), "MB", aim=150)
    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, BROWSERS)), None)
        gms_browser, players_browser = (playwright.chromium.launch(executable_path=program) for _ in range(2))
        laptop, _ = sit_down(gms_browser, url, gm, 1366, 768)
        phone, loaded = sit_down(players_browser, url, player, 360, 740)
        report("A player's first load", loaded / 1000, "KB", aim=120)
        laptop.evaluate(NOTE_KEYS)
        delays = [time_a_command(laptop, phone) for _ in range(WARM_UP + SAMPLES)][WARM_UP:]
    report("Key press to another screen, median", statistics.median(delays), "ms")
    report("Key press to another screen, p95", p95(delays), "ms", aim=50)
    report("Server after the fight", server.memory_mb(), "MB")


if __name__ == "__main__":
    with serve() as running:
        measure(running)
