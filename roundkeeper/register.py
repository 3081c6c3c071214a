"""Writes down who comes and goes, behind the sockets' backs: one that waits for the database hears no push."""

import asyncio
from uuid import UUID

from channels.db import database_sync_to_async

from campaigns import live, presence
from campaigns.models import Seat
from roundkeeper.disk import if_there_is_room


class Register:
    """All who come or go during one write are in the next, so a crowd takes a few transactions."""

    def __init__(self) -> None:
        self.pages: dict[str, Seat | None] = {}
        self.campaigns: set[UUID] = set()
        self.writer: asyncio.Task[None] | None = None

    def note(self, campaign_id: UUID, socket: str, seat: Seat | None) -> asyncio.Task[None]:
        """A socket with no seat has gone. Returns the task that will write it."""
        self.pages[socket] = seat
        self.campaigns.add(campaign_id)
        if self.writer is None or self.writer.done():
            self.writer = asyncio.create_task(self._write())
        return self.writer

    async def _write(self) -> None:
        while self.pages:
            pages, campaigns = self.pages, self.campaigns
            self.pages, self.campaigns = {}, set()
            with if_there_is_room():
                await database_sync_to_async(presence.record)(pages)
                for campaign_id in campaigns:
                    live.announce_presence(campaign_id)
