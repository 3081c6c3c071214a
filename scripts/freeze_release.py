#!/usr/bin/env python3
"""Writes tests/releases/VERSION: the data, files and interface that every later release must still honour."""

import argparse
import subprocess
import sys

from environment import PYTHON, ROOT, prepare


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version", help="Such as 1.0. Never freeze a version again once it is published.")
    version = parser.parse_args().version
    prepare("requirements.txt", "requirements-dev.txt")
    sys.exit(subprocess.call([str(PYTHON), "-m", "tests.releases.freezing", version], cwd=ROOT))


if __name__ == "__main__":
    main()
