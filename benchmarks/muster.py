"""How long another campaign's command waits while a GM pastes, copies and loots foes: 20 of them, and then 200."""

import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from benchmarks.harness import Account, new_campaign, report, serve

BLOCK = """Name: Imp
Attributes: I.Q. 3D6, M.E. 3D6, M.A. 3D6, P.S. 4D6, P.P. 3D6, P.E. 3D6, P.B. 2D6, Spd 3D6
Hit Points: 2D6
Weapons: Sword (2D6), Knife (1D4)
Equipment: rope, torch
"""


def new_fight(gm: Account) -> str:
    return f"encounters/{gm.call(f'{new_campaign(gm)}encounters/', {'name': 'Benchmark'})['id']}/"


def command(gm: Account, fight: str, kind: str, **fields: Any) -> Any:
    return gm.call(f"{fight}commands/", {"key": str(uuid.uuid4()), "type": kind} | fields)


def measure(gm: Account, foes: int) -> None:
    fight, elsewhere = new_fight(gm), new_fight(gm)

    def beside(name: str, work: Callable[[], Any]) -> Any:
        waits: list[float] = []
        with ThreadPoolExecutor() as pool:
            job = pool.submit(work)
            while not (waits and job.done()):
                start = time.perf_counter()
                command(gm, elsewhere, "pace", pace="quick")
                waits.append(time.perf_counter() - start)
        report(f"Longest wait beside {name} of {foes}", max(waits) * 1000, "ms", aim=1000)
        return job.result()

    table = beside("a paste", lambda: command(gm, fight, "add", text=BLOCK, count=foes, side="foes"))
    beside("a copy", lambda: gm.call(f"{fight}copies/", {}))
    for fighter in table["fighters"]:
        command(gm, fight, "surrender", fighter=fighter["id"])
    beside("a looting", lambda: gm.call(f"{fight}loot/", {}))


if __name__ == "__main__":
    with serve() as running:
        account = running.add_user("gm")
        for size in (20, 200):
            measure(account, size)
