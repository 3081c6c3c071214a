"""Lets requests and drawings take turns.

Python runs one thread at a time, and a crowd of them triples the cost of each.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import Context
from typing import TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")
TURN_SECONDS = 0.1

request_threads = ThreadPoolExecutor(12, "request")
"""Enough that a few slow requests, such as imports, hold up nobody. Quick ones need only one."""

_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


async def in_turn(begin: Callable[[], Awaitable[T]]) -> T:
    """Work that outlasts its turn, such as an import, goes on beside what follows."""
    async with _turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        work = asyncio.ensure_future(begin())
        await asyncio.wait([work], timeout=TURN_SECONDS)
    return await work


def apart(threads: Executor, work: Callable[[], T]) -> Awaitable[T]:
    """On a thread, and in a context of its own, so that it inherits nobody's language or prefix."""
    return asyncio.get_running_loop().run_in_executor(threads, lambda: Context().run(work))
