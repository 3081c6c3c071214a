"""A CSV roster of 5,000 characters, read and saved through the API. An argument sets another size."""

import subprocess
import sys
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from random import Random

from benchmarks.harness import MANAGE, OPENER, Account, Server, new_campaign, report, serve

HEADINGS = "Name,Level,Alignment,IQ,ME,MA,PS,PP,PE,PB,Spd,HP,SDC,Hand to Hand,Prowl"
PART = '--roster\r\nContent-Disposition: form-data; name="file"; filename="roster.csv"\r\n\r\n{}\r\n--roster--\r\n'


def roster(size: int) -> str:
    rng = Random(1)
    lines = [HEADINGS]
    for number in range(size):
        figures = ",".join(str(rng.randint(6, 24)) for _ in range(10))
        lines.append(f"Guard {number},{rng.randint(1, 8)},Anarchist,{figures},Basic,{rng.randint(25, 90)}%")
    return "\n".join(lines)


def upload(gm: Account, campaign: str, text: str) -> float:
    """The seconds until the whole reply has come."""
    headers = {"Authorization": f"Token {gm.token}", "Content-Type": "multipart/form-data; boundary=roster"}
    request = urllib.request.Request(f"{gm.api_url}{campaign}imports/?save=true", PART.format(text).encode(), headers)
    start = time.perf_counter()
    with OPENER.open(request) as reply:
        reply.read()
    return time.perf_counter() - start


def measure(server: Server, size: int) -> None:
    gm = server.add_user("gm")
    campaign, peak = new_campaign(gm), server.memory_mb()
    with ThreadPoolExecutor() as pool:
        seconds = pool.submit(upload, gm, campaign, roster(size))
        while not seconds.done():
            peak = max(peak, server.memory_mb())
            time.sleep(0.05)
    report(f"An import of {size:,} rows", seconds.result() * 1000, "ms", aim=10_000)
    report("The server's memory, at its peak", peak, "MB", aim=300)
    count = subprocess.check_output([*MANAGE, "shell", "-v0", "-c", "print(Character.objects.count())"], env=server.env)
    if int(count) != size:
        sys.exit(f"Only {int(count)} characters were saved.")


if __name__ == "__main__":
    with serve() as running:
        measure(running, int(sys.argv[1]) if sys.argv[1:] else 5000)
