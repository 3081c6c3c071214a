#!/usr/bin/env python3
"""Sets up what is missing, then runs `roundkeeper serve` with the same arguments."""

import os
import signal
import subprocess
import sys

from environment import PYTHON, ROOT, prepare


def main() -> None:
    prepare("requirements.txt")
    if os.environ.get("DATABASE_URL", "").partition(":")[0] not in ("", "sqlite"):
        prepare("requirements-postgresql.txt")
    command = [str(PYTHON), str(ROOT / "manage.py"), "serve", *sys.argv[1:]]
    if os.name == "nt":
        # Windows cannot replace a process. Its console sends Ctrl-C to the server too, so this one only waits.
        server = subprocess.Popen(command)
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(server.wait())
    os.execv(command[0], command)  # noqa: S606


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("\nStopped. The set-up will go on from here next time.")
