"""A cap on memory, for tests that feed a reader or a renderer something small that could expand to something huge."""

import os
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest


@contextmanager
def capped(megabytes=200):
    """Inside it the process may grow by so much, after which Python raises MemoryError and compiled code aborts."""
    if sys.platform != "linux":
        pytest.skip("Only Linux enforces a cap on memory.")
    import resource  # noqa: PLC0415 - Windows lacks it.

    before = resource.getrlimit(resource.RLIMIT_AS)
    size = int(Path("/proc/self/statm").read_text().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    resource.setrlimit(resource.RLIMIT_AS, (size + megabytes * 2**20, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, before)
