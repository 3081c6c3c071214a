"""An award to 1,000 characters and to 10,000, all of whom level, while a fight goes on. Arguments set other sizes."""

import os
import subprocess
import sys
import time
import uuid

from benchmarks.commands import SHEET, WARM_UP, Fight
from benchmarks.harness import MANAGE, Account, Server, new_campaign, p95, report, serve

PAUSE_SECONDS = 0.1
COPIES = """
first = Character.objects.get(id="{first}")
crowd = [Character(campaign_id=first.campaign_id, kind="npc", name="Guard", sheet=first.sheet) for _ in range({count})]
Character.objects.bulk_create(crowd)
"""


def time_an_award(server: Server, gm: Account, fight: Fight, size: int) -> float:
    campaign = new_campaign(gm)
    first = gm.call(f"{campaign}characters/", {"name": "Guard", "kind": "npc", "sheet": SHEET})["id"]
    subprocess.check_call([*MANAGE, "shell", "-v0", "-c", COPIES.format(first=first, count=size - 1)], env=server.env)
    start = time.perf_counter()
    job = gm.call(f"{campaign}awards/", {"key": str(uuid.uuid4()), "reason": "The siege", "to": "roster", "xp": 2000})
    commands: list[float] = []
    while job["status"] in ("queued", "running") or len(commands) < 2:
        commands.append(fight.time_a_command())
        time.sleep(PAUSE_SECONDS)
        job = gm.call(f"awards/{job['id']}/")
    milliseconds = (time.perf_counter() - start) * 1000
    if job["levelled"] != size:
        sys.exit(f"Not everybody levelled: {job}")
    report(f"An award to {size:,}", milliseconds, "ms", aim=10_000)
    report("A command meanwhile, p95", p95(commands), "ms")
    return milliseconds


def measure(server: Server, sizes: list[int]) -> None:
    gm = server.add_user(f"gm-{uuid.uuid4().hex[:8]}")
    fight = Fight(gm, heroes=5, wolves=8)
    for _ in range(WARM_UP):
        fight.time_a_command()
    times = [time_an_award(server, gm, fight, size) for size in sizes]
    report("The last award against the first", times[-1] / times[0], "times")


if __name__ == "__main__":
    with serve(database_url=os.environ.get("DATABASE_URL", "")) as running:
        measure(running, [int(size) for size in sys.argv[1:]] or [1000, 10_000])
