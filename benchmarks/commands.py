"""A command's time on the server: in a small fight, in a large one, and at the end of a long log."""

import statistics
import time
import uuid
from typing import Any

from benchmarks.harness import Account, Server, new_campaign, p95, report, serve

WARM_UP, SAMPLES = 10, 200
LONG_LOG = 5000
SHEET = {
    "attributes": dict.fromkeys(("iq", "me", "ma", "ps", "pp", "pe", "pb", "spd"), 12),
    "max_hp": 9000,
    "max_sdc": 9000,
    "hand_to_hand": {"style": "basic"},
    "weapons": [{"name": "Blade", "damage": "1d4"}],
}


class Fight:
    """Ungrouped fighters who outlast the run, in a campaign of their own."""

    def __init__(self, gm: Account, heroes: int, wolves: int) -> None:
        self.gm = gm
        campaign = new_campaign(gm)

        def create(name: str, kind: str) -> Any:
            return gm.call(f"{campaign}characters/", {"name": name, "kind": kind, "sheet": SHEET})["id"]

        fighters = [{"character": create(f"Hero {number + 1}", "pc"), "side": "party"} for number in range(heroes)]
        fighters.append({"character": create("Wolf", "npc"), "side": "foes", "count": wolves})
        self.state = gm.call(f"{campaign}encounters/", {"name": "Benchmark", "fighters": fighters, "pace": "quick"})
        self.path = f"encounters/{self.state['id']}/"
        self.entries: set[str] = set()

    def time_a_command(self) -> float:
        command = self.state["prompts"][0]["proposal"] | {"key": str(uuid.uuid4())}
        start = time.perf_counter()
        self.state = self.gm.call(f"{self.path}commands/", command)
        seconds = time.perf_counter() - start
        self.entries.update(entry["id"] for entry in self.state["log"])
        return seconds * 1000

    def sample(self) -> list[float]:
        return [self.time_a_command() for _ in range(WARM_UP + SAMPLES)][WARM_UP:]


def measure(server: Server) -> None:
    gm = server.add_user("gm")
    small = Fight(gm, heroes=5, wolves=8)
    early = small.sample()
    report("A command with 13 fighters, p95", p95(early), "ms", aim=40)
    report("A command with 130 fighters, p95", p95(Fight(gm, heroes=50, wolves=80).sample()), "ms", aim=200)
    while len(small.entries) < LONG_LOG:
        small.time_a_command()
    late = small.sample()
    report("A command at the first entries, median", statistics.median(early), "ms")
    report(f"A command past entry {LONG_LOG:,}, median", statistics.median(late), "ms")
    report(f"A command past entry {LONG_LOG:,}, p95", p95(late), "ms", aim=40)


if __name__ == "__main__":
    with serve() as running:
        measure(running)
