"""A campaign's home with 100 log entries and with 100,000."""

import statistics
import subprocess
import time
import urllib.request

from benchmarks.harness import MANAGE, OPENER, Account, Server, new_campaign, report, serve

ROUNDS = 60
WARM_UP = 10
FILL = """
from campaigns import log
from rules.story import Entry
from rules.text import msg

campaign = Campaign.objects.get(id="{campaign}")
lines = [msg("{{speaker}}: {{words}}", speaker="Kesh", words=f"Milestone {{n}}") for n in range(100)]
log.write(campaign, [Entry(line, tone="talk", gm_only=n % 10 == 0) for n, line in enumerate(lines)])
rows = list(campaign.log.order_by("number").values("campaign_id", "story", "public_story", "words", "public_words"))
copies = [LogEntry(**row) for row in rows * ({count} // 100 - 1)]
LogEntry.objects.bulk_create(copies)
"""
LOG_IN = """
from django.test import Client

browser = Client()
browser.force_login(User.objects.get(username="{name}"))
print(browser.cookies.output(attrs=[], header="", sep=";"))
"""


def shell(server: Server, code: str) -> str:
    return subprocess.check_output([*MANAGE, "shell", "-v0", "-c", code], env=server.env, text=True).strip()


def home_with(count: int, server: Server, gm: Account, player: Account) -> str:
    path = new_campaign(gm, player)
    shell(server, FILL.format(campaign=path.split("/")[1], count=count))
    return f"{server.url}/{path}"


def time_a_page(url: str, cookie: str, expected: str) -> float:
    start = time.perf_counter()
    with OPENER.open(urllib.request.Request(url, headers={"Cookie": cookie})) as reply:
        page = reply.read()
    milliseconds = (time.perf_counter() - start) * 1000
    assert expected in page.decode(), f"{url} does not show {expected}"
    return milliseconds


def measure(server: Server) -> None:
    gm, player = server.add_user("gm"), server.add_user("player")
    short, long = (home_with(count, server, gm, player) for count in (100, 100_000))
    cookie = shell(server, LOG_IN.format(name=player.name))
    pages = [(short, "Milestone 99"), (long, "Milestone 99"), (f"{long}log/?q=dragon", "Search further back")]
    rounds = [[time_a_page(url, cookie, expected) for url, expected in pages] for _ in range(ROUNDS)]
    few, many, search = map(statistics.median, zip(*rounds[WARM_UP:], strict=True))
    report("The home with 100 entries, median", few, "ms")
    report("The home with 100,000 entries, median", many, "ms", aim=round(few * 1.2, 1))
    report("A search that finds nothing, median", search, "ms", aim=50)


if __name__ == "__main__":
    with serve() as running:
        measure(running)
