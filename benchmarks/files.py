"""Pictures and server backups, of the usual size and of ten times that."""

import os
import subprocess
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from benchmarks.harness import MANAGE, Server, new_campaign, report, serve
from benchmarks.history import long_campaign, upload

PICTURES = {"A picture of 5 million pixels": (2500, 2000), "  Ten times that, the limit": (8000, 6250)}
USUAL_FIGHTS = 20


def peak_mb(server: Server) -> float:
    status = dict(line.split(":", 1) for line in Path(f"/proc/{server.pid}/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) / 1000


def measure_pictures(kind: str, mode: str) -> None:
    with serve() as server:
        gm = server.add_user("gm")
        page = gm.call(f"{new_campaign(gm)}pages/", {"title": "Maps"})["id"]
        for name, size in PICTURES.items():
            file = BytesIO()
            Image.linear_gradient("L").resize(size).convert(mode).save(file, kind)
            start = server.cpu_seconds()
            upload(gm, f"pages/{page}/pictures/", file.getvalue())
            report(f"{name}, {kind}", (server.cpu_seconds() - start) * 1000, "ms")
            report("    The server's memory, at its peak", peak_mb(server), "MB")


def run(name: str, env: dict[str, str], *arguments: str) -> None:
    process = subprocess.Popen([*MANAGE, *arguments], env=env, stdout=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{name} failed.")
    report(name, (usage.ru_utime + usage.ru_stime) * 1000, "ms")
    report("  Its memory, at its peak", usage.ru_maxrss / 1000, "MB", aim=300)


def measure_backup(fights: int) -> None:
    with serve() as server, tempfile.TemporaryDirectory() as folder:
        long_campaign(server, server.add_user("gm"), fights)
        file = f"{folder}/backup.zip"
        run(f"A backup with {fights} fights", server.env, "backup", file)
        run("Its restore", server.env | {"ROUNDKEEPER_DATA": f"{folder}/data"}, "restore", file)


if __name__ == "__main__":
    # Backups come first: a child's peak of memory begins at its parent's, which drawing a large picture raises.
    measure_backup(USUAL_FIGHTS)
    measure_backup(10 * USUAL_FIGHTS)
    measure_pictures("JPEG", "RGB")
    measure_pictures("PNG", "RGBA")
