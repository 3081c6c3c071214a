"""What benchmarks share: a real server on a free loopback port, its API, and a way to print a figure."""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MANAGE = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]
PASSWORD = "correct horse battery"  # noqa: S105 - For accounts that last as long as one run.
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))
START_SECONDS = 60


@dataclass
class Account:
    name: str
    api_url: str
    token: str

    def call(self, path: str, body: dict[str, Any] | None = None) -> Any:
        """A GET or, with a body, a POST. A refusal raises."""
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        content = None if body is None else json.dumps(body).encode()
        with OPENER.open(urllib.request.Request(self.api_url + path, content, headers)) as reply:
            return json.load(reply)


@dataclass
class Server:
    url: str
    pid: int
    env: dict[str, str]

    def add_user(self, name: str) -> Account:
        printed = subprocess.check_output([*MANAGE, "adduser", name, "--password", PASSWORD], env=self.env, text=True)
        return Account(name, f"{self.url}/api/v1/", printed.split()[-1])

    def memory_mb(self) -> float:
        """The resident memory of the server and of the processes that it started. Linux only."""
        return _resident_bytes(self.pid) / 1e6


def _resident_bytes(pid: int) -> int:
    process = Path(f"/proc/{pid}")
    own = int((process / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    children = [int(child) for file in process.glob("task/*/children") for child in file.read_text().split()]
    return own + sum(map(_resident_bytes, children))


@contextmanager
def serve(database_url: str = "") -> Iterator[Server]:
    """`roundkeeper serve` as it runs with no settings, on data that is thrown away unless a database is named."""
    with tempfile.TemporaryDirectory() as data:
        env = {**os.environ, "ROUNDKEEPER_DATA": data, "DATABASE_URL": database_url, "REDIS_URL": ""}
        log = Path(data, "server.log")
        with log.open("wb") as output:
            process = subprocess.Popen([*MANAGE, "serve", "--port", "0"], env=env, stdout=output, stderr=output)
        try:
            deadline = time.monotonic() + START_SECONDS
            while not (ready := re.search(r"ready at (\S+)/", log.read_text())):
                if process.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"The server did not start:\n{log.read_text()}")
                time.sleep(0.05)
            yield Server(ready[1], process.pid, env)
        finally:
            process.kill()
            process.wait()


def new_campaign(gm: Account, *players: Account, system: str = "megaverse") -> str:
    """Returns the campaign's path in the API."""
    path = f"campaigns/{gm.call('campaigns/', {'name': 'Benchmark', 'system': system})['id']}/"
    invite = gm.call(f"{path}invites/", {"role": "player"})
    for player in players:
        player.call(f"invites/{invite['code']}/accept/", {})
    return path


def p95(samples: Sequence[float]) -> float:
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def report(name: str, figure: float, unit: str, aim: float | None = None) -> None:
    verdict = "" if aim is None else f"  aim: under {aim:g} {unit}, {'met' if figure < aim else 'MISSED'}"
    print(f"{name:<44}{figure:>7.0f} {unit}{verdict}")
