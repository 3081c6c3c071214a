#!/usr/bin/env python3
"""Sets up what is missing, then runs lint, types, import rules and every test."""

import subprocess
import sys

from environment import BIN, ROOT, prepare

CHECKS = [
    "ruff check",
    "ruff format --check",
    "djangofmt --check .",
    "mypy",
    "lint-imports",
    "pytest --numprocesses 2",
]


def passes(check: str) -> bool:
    print(f"\n== {check}", flush=True)
    program, *arguments = check.split()
    return subprocess.call([str(BIN / program), *arguments], cwd=ROOT) == 0


def main() -> None:
    prepare("requirements.txt", "requirements-postgresql.txt", "requirements-dev.txt")
    if failed := [check for check in CHECKS if not passes(check)]:
        sys.exit(f"\nFailed: {', '.join(failed)}")
    print("\nEvery check passed.")


if __name__ == "__main__":
    main()
