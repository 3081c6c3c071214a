"""A forecast of four against six: its first figure, its end, and the commands of another fight meanwhile."""

import sys
import time
from typing import Any
from urllib.request import Request

from benchmarks.commands import SHEET, Fight
from benchmarks.harness import OPENER, Account, Server, new_campaign, p95, report, serve
from benchmarks.log import LOG_IN, shell
from benchmarks.screens import CSRF, first

POLL_SECONDS = 0.1
READING_SECONDS = 1.5
HERO = SHEET | {"max_hp": 20, "max_sdc": 20, "weapons": [{"name": "Sword", "damage": "2d6"}]}
BANDIT = SHEET | {"max_hp": 12, "max_sdc": 10, "weapons": [{"name": "Axe", "damage": "1d8"}]}


def four_against_six(gm: Account) -> str:
    campaign = new_campaign(gm)

    def create(name: str, kind: str, sheet: dict[str, Any]) -> Any:
        return gm.call(f"{campaign}characters/", {"name": name, "kind": kind, "sheet": sheet})["id"]

    fighters = [{"character": create(f"Hero {number + 1}", "pc", HERO), "side": "party"} for number in range(4)]
    fighters.append({"character": create("Bandit", "npc", BANDIT), "side": "foes", "count": 6})
    return f"encounters/{gm.call(f'{campaign}encounters/', {'name': 'Benchmark', 'fighters': fighters})['id']}/"


def start_in_the_pages(server: Server, encounter: str) -> tuple[float, dict[str, Any]]:
    """The GM opens the page, and presses its button. Gives the moment of that, and the job."""
    url = f"{server.url}/{encounter.replace('encounters', 'fights')}forecast/"
    headers = {"Cookie": f"{shell(server, LOG_IN.format(name='gm'))}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
    OPENER.open(Request(url, headers=headers)).close()
    time.sleep(READING_SECONDS)
    start = time.perf_counter()
    with OPENER.open(Request(url, b"runs=1000", headers)) as page:
        job_id = first(r"forecasts/([-\w]+)/cancel", page.read().decode())
    return start, {"id": job_id, "played": 0, "status": "queued"}


def wait_for(gm: Account, job: dict[str, Any], played: int) -> None:
    while job["played"] < played and job["status"] != "done":
        if job["status"] == "failed":
            sys.exit("The forecast failed.")
        time.sleep(POLL_SECONDS)
        job = gm.call(f"forecasts/{job['id']}/")


def measure(server: Server) -> None:
    gm = server.add_user("gm")
    encounter, live = four_against_six(gm), Fight(gm, heroes=5, wolves=8)
    usual = p95(live.sample())
    start, job = start_in_the_pages(server, encounter)
    wait_for(gm, job, 1)
    report("The first figure", (time.perf_counter() - start) * 1000, "ms", aim=1000)
    wait_for(gm, job, 1000)
    report("The final figure, in the pages", (time.perf_counter() - start) * 1000, "ms", aim=5000)
    report("It took", gm.call(f"forecasts/{job['id']}/")["played"], "fights")
    start = time.perf_counter()
    wait_for(gm, gm.call(f"{encounter}forecasts/", {"runs": 1000, "seed": 1}), 1000)
    report("Exactly 1,000 fights, straight after", (time.perf_counter() - start) * 1000, "ms")

    job = gm.call(f"{encounter}forecasts/", {"runs": 10_000, "seed": 1})
    meanwhile = p95(live.sample())
    if gm.call(f"forecasts/{job['id']}/cancel/", {})["status"] != "cancelled":
        sys.exit("The forecast stopped before the commands did.")
    report("A command with no forecast, p95", usual, "ms")
    report("A command during a forecast, p95", meanwhile, "ms", aim=round(2 * usual))


if __name__ == "__main__":
    with serve() as running:
        measure(running)
