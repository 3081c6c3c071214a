"""Kombu's broker in memory, with a worker that sleeps until a job comes, where Kombu's own keeps looking."""

from typing import Any

from kombu.transport import memory

WAIT_SECONDS = 1


class Channel(memory.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """There is one queue, so the wait keeps no other waiting."""
        return self._queue_for(queue).get(timeout=WAIT_SECONDS)


class Transport(memory.Transport):
    Channel = Channel
