"""Sends each open table down its socket. A process draws a fight once for all its own sockets that watch it.

A change made in this process is drawn from memory, and any other from the database. Changes that come during a drawing
share the next one, and a socket that is slow skips to the latest, so neither builds up a queue.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Any
from uuid import UUID

from django.db import close_old_connections, transaction
from django.dispatch import receiver

from campaigns.turns import apart, in_turn
from combat.easel import NOTHING, Easel, Reader
from combat.models import Encounter, Status
from combat.pieces import Drawing, news
from combat.signals import saved
from combat.sitting import Sitting

logger = logging.getLogger(__name__)

_drawing_thread = ThreadPoolExecutor(1, "drawing")
_fights: dict[tuple[UUID, UUID], "Projector"] = {}


@dataclass(eq=False)
class Watch:
    """One socket's watch on one fight. A push has a `serial`, and leaves out what was in the one before, `since`."""

    reader: Reader
    encounter_id: UUID
    send: Callable[[dict[str, Any]], Awaitable[None]]
    serial: int = 0
    sent: Drawing | None = None
    due: Drawing | None = None
    is_awaited: bool = False
    """A drawing is on its way."""
    topics: list[str] = field(default_factory=list)
    """Those that are news for the rest of the page, and go out with the next drawing."""
    sending: asyncio.Task[None] | None = None
    projector: "Projector" = field(init=False)

    def start(self) -> None:
        key = (self.reader.seat.campaign_id, self.encounter_id)
        self.projector = _fights.get(key) or _fights.setdefault(key, Projector(*key))
        self.projector.watches.append(self)
        self.projector.redraw()

    def stop(self) -> None:
        self.projector.watches.remove(self)
        if not self.projector.watches:
            del _fights[self.projector.campaign_id, self.encounter_id]
        if self.sending:
            self.sending.cancel()

    def tell(self, topics: list[str]) -> None:
        self.topics += [topic for topic in topics if topic not in self.topics]
        if not self.is_awaited:
            self._send_soon()

    def show(self, drawing: Drawing) -> None:
        self.due, self.is_awaited = drawing, False
        self._send_soon()

    def _send_soon(self) -> None:
        if self in self.projector.watches and (self.sending is None or self.sending.done()):
            self.sending = asyncio.create_task(self._send_what_is_due())

    async def _send_what_is_due(self) -> None:
        with suppress(OSError, RuntimeError):  # The socket has closed, and its consumer is about to hear of it.
            while message := self._next_message():
                await self.send(message)

    def _next_message(self) -> dict[str, Any]:
        message: dict[str, Any] = {"topics": self.topics} if self.topics else {}
        drawing, self.due, self.topics = self.due, None, []
        if drawing and (self.sent is None or drawing.html != self.sent.html):
            earlier, self.sent = self.sent or NOTHING, drawing
            self.serial += 1
            push = {"serial": self.serial, "since": earlier.version, "version": drawing.version}
            message["table"] = push | {"html": news(drawing, earlier)}
        return message


class Projector:
    """Draws one fight for all its watches. It lives on the sockets' loop."""

    def __init__(self, campaign_id: UUID, encounter_id: UUID) -> None:
        self.campaign_id, self.encounter_id = campaign_id, encounter_id
        self.loop = asyncio.get_running_loop()
        self.watches: list[Watch] = []
        self.topic = Encounter(id=encounter_id).topic
        self.topics = Encounter(id=encounter_id, status=Status.ENDED).table_topics
        self.heard: deque[str] = deque(maxlen=100)
        self.version = 0
        self.sitting: Sitting | None = None
        self.is_due = False
        self.drawing: asyncio.Task[None] | None = None

    def hear(self, event: dict[str, Any]) -> None:
        """Each watch's socket passes on the same event of `campaigns.live`."""
        if event["id"] in self.heard or not any(topic in self.topics for topic in event["topics"]):
            return
        self.heard.append(event["id"])
        if event["versions"] and event["topics"][0] == self.topic:
            if event["versions"][0] != self.version:
                self.version = max(self.version, event["versions"][0])
                self.redraw()
        else:
            self.redraw()

    def take(self, sitting: Sitting) -> None:
        is_latest = sitting.encounter.version > self.version
        self.version = sitting.encounter.version
        self.redraw(sitting if is_latest else None)

    def redraw(self, sitting: Sitting | None = None) -> None:
        self.sitting, self.is_due = sitting, True
        for watch in self.watches:
            watch.is_awaited = True
        if self.drawing is None or self.drawing.done():
            self.drawing = asyncio.create_task(self._draw_while_due())

    async def _draw_while_due(self) -> None:
        while self.is_due and self.watches:
            sitting, self.sitting, self.is_due = self.sitting, None, False
            watches = sorted(self.watches, key=lambda watch: watch.reader.seat.is_gm)
            try:
                await in_turn(partial(self._draw, sitting, watches))
            except Exception:
                logger.exception("The table of %s could not be pushed", self.encounter_id)
                for watch in watches:
                    watch.show(NOTHING)

    async def _draw(self, sitting: Sitting | None, watches: list[Watch]) -> None:
        """The players' tables go out before the GM's is begun, which would hold them up."""
        easel = Easel(self.campaign_id, self.encounter_id, sitting, [watch.reader for watch in watches])
        try:
            for _is_gm, group in groupby(watches, lambda watch: watch.reader.seat.is_gm):
                batch = list(group)
                drawings = await apart(_drawing_thread, partial(easel.draw, [each.reader for each in batch]))
                for watch, drawing in zip(batch, drawings, strict=True):
                    watch.show(drawing)
                await asyncio.sleep(0)
        finally:
            _drawing_thread.submit(close_old_connections)
        self.topics = easel.topics or self.topics


@receiver(saved)
def hand_over(*, sitting: Sitting, **_: Any) -> None:
    if projector := _fights.get((sitting.encounter.campaign_id, sitting.encounter.id)):
        transaction.on_commit(partial(projector.loop.call_soon_threadsafe, projector.take, sitting), robust=True)
