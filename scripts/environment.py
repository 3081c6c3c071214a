"""Makes `.venv` and keeps it in step with the requirements. Standard library only, as it runs before any install."""

import hashlib
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)


def prepare(*requirements: str) -> None:
    """Install this project and the given requirements files, unless that was done since they last changed."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Roundkeeper needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    VENV.mkdir(exist_ok=True)
    # SQLite is the standard library's one portable file lock, and a killed process lets go of it.
    with closing(sqlite3.connect(VENV / "setup.lock", timeout=3600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not PYTHON.exists() or not any(BIN.glob("pip*")):
            print("Making a Python environment in .venv", flush=True)
            if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
                sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv and try again.")
        for name in requirements:
            install(name, f"Installing the libraries in {name} (about a minute, once)", "--requirement", name)
        install("pyproject.toml", "Installing the roundkeeper command", "--no-deps", "--editable", ".")


def install(source: str, title: str, *arguments: str) -> None:
    """Run pip if `source` has changed, with a dot for each line that it prints."""
    stamp = VENV / f"{source}.stamp"
    fingerprint = hashlib.sha256(
        os.fsencode(ROOT) + (VENV / "pyvenv.cfg").read_bytes() + (ROOT / source).read_bytes()
    ).hexdigest()
    if stamp.exists() and stamp.read_text() == fingerprint:
        return
    print(title, end=" ", flush=True)
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--no-input", *arguments]
    output = []
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as pip:
        for line in pip.stdout or ():
            output.append(line.decode(errors="replace"))
            print(end=".", flush=True)
    if pip.returncode:
        sys.exit(f"\n{''.join(output[-20:])}\nThe install failed, as pip says above. It is safe to try again.")
    print(" done", flush=True)
    stamp.write_text(fingerprint)
