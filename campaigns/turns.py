"""Lets requests and drawings take turns.

Python runs one thread at a time, and a crowd of them triples the cost of each.
"""

import asyncio
import gc
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import Context
from typing import TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")
TURN_SECONDS = 0.1
LULL_SECONDS = 0.1
LITTER = 5000
"""Objects: what a few commands leave in cycles, and a quarter of what makes Python collect by itself."""

request_threads = ThreadPoolExecutor(12, "request")
"""Enough that a few slow requests, such as imports, hold up nobody. Quick ones need only one."""

_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


async def in_turn(begin: Callable[[], Awaitable[T]]) -> T:
    """Work that outlasts its turn, such as an import, goes on beside what follows."""
    loop = asyncio.get_running_loop()
    async with (turn := _turns.setdefault(loop, asyncio.Lock())):
        work = asyncio.ensure_future(begin())
        await asyncio.wait([work], timeout=TURN_SECONDS)
    loop.call_later(LULL_SECONDS, _collect_in_a_lull, turn)
    return await work


def _collect_in_a_lull(turn: asyncio.Lock) -> None:
    """Python would collect while it allocates, which is in the middle of a command: 17 ms, in one of fifteen."""
    objects, young_collections, middle_collections = gc.get_count()
    if objects > LITTER and not turn.locked():
        gc.collect(2 if middle_collections >= 40 else 1 if young_collections >= 10 else 0)


def apart(threads: Executor, work: Callable[[], T]) -> Awaitable[T]:
    """On a thread, and in a context of its own, so that it inherits nobody's language or prefix."""
    return asyncio.get_running_loop().run_in_executor(threads, lambda: Context().run(work))
