"""Plays runs in other processes, so that the server's own stays free for the table.

Each child imports this module, which therefore knows nothing of Django.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from multiprocessing.pool import Pool
from typing import Any

from rules import forecast

CORES = os.cpu_count() or 1
# Runs differ in length, so a child that finishes early takes another share.
SHARES_A_CORE = 8
IDLE_SECONDS = 20
# A pool never reports the work of a child that was killed.
PATIENCE_SECONDS = 120
NICENESS = 10


class Players:
    """A pool with one child a core, which starts when it is needed and closes when it is idle."""

    def __init__(self) -> None:
        self.are_wanted_here = False
        self._lock = threading.Lock()
        self._pool: Pool | None = None
        self._closing: threading.Timer | None = None

    def play(self, snapshot: dict[str, Any], seed: int, first: int, count: int) -> dict[str, Any]:
        size = -(-count // (CORES * SHARES_A_CORE))
        end = first + count
        shares = [(snapshot, seed, start, min(size, end - start)) for start in range(first, end, size)]
        with self._open() as pool:
            return reduce(forecast.add, pool.starmap_async(forecast.play_out, shares, 1).get(PATIENCE_SECONDS))

    def play_here(self, snapshot: dict[str, Any], seed: int, first: int, count: int) -> dict[str, Any]:
        """For a few runs that cannot wait for the children, who start meanwhile."""
        with self._open():
            return forecast.play_out(snapshot, seed, first, count)

    def get_ready(self) -> None:
        """Start the children for a forecast that is likely to come, if this process is the one that would play it."""
        if self.are_wanted_here and not self._pool:
            threading.Thread(target=self._start, daemon=True).start()

    def _start(self) -> None:
        with self._open():
            pass

    def close(self) -> None:
        with self._lock:
            if self._pool:
                self._pool.terminate()
                self._pool = None

    @contextmanager
    def _open(self) -> Iterator[Pool]:
        with self._lock:
            if self._closing:
                self._closing.cancel()
            self._pool = self._pool or multiprocessing.get_context("spawn").Pool(CORES, _settle_in)
            try:
                yield self._pool
            finally:
                self._closing = threading.Timer(IDLE_SECONDS, self.close)
                self._closing.daemon = True
                self._closing.start()


def _settle_in() -> None:
    """A child gives way to the table, leaves Ctrl-C to its parent, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    gc.freeze()  # What is loaded by now lasts, and a fight leaves little for the collector.
    gc.set_threshold(20_000)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)


players = Players()
