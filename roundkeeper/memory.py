"""Keeps a server small and quick, once it has loaded all that it needs."""

import ctypes
import gc
import platform

M_ARENA_MAX = -8


def share_one_heap() -> None:
    """glibc gives each thread a heap of its own, which gains nothing while Python runs one thread at a time.

    Call it before any thread starts.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def settle() -> None:
    gc.collect()
    gc.freeze()  # What is loaded by now lasts, so collections need not pause play to look through it.
    gc.set_threshold(20_000)  # So that `campaigns.turns` can collect first, when nobody waits.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
