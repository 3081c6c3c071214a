"""The socket over which a campaign's pages hear that they are out of date, and a table gets its news and answers."""

import asyncio
import re
import time
from contextlib import suppress
from functools import partial
from typing import Any, cast
from uuid import UUID

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer, AsyncWebsocketConsumer
from django.conf import settings
from django.urls import path, re_path
from django.urls.converters import UUIDConverter

from campaigns import live, presence
from campaigns.access import onlooker
from campaigns.models import Seat
from campaigns.turns import apart, in_turn, request_threads
from combat import answers
from combat.easel import Reader
from combat.pushes import Watch
from roundkeeper.disk import if_there_is_room
from roundkeeper.register import Register

DISMISSED = 4403
LANGUAGES = "|".join(code for code, _name in settings.LANGUAGES)
WATCH = re.compile(f"watch (?P<fight>{UUIDConverter.regex}) (?P<language>{LANGUAGES})")
ANSWER = re.compile("answer (?P<key>[0-9a-f]{32}) (?P<posted>.*)")


class CampaignSocket(AsyncJsonWebsocketConsumer):
    register = Register()
    seat: Seat | None = None
    watch: Watch | None = None
    answering: asyncio.Task[None] | None = None
    seen: float | None = None
    """When its presence was last written. Only a page that says "here" has one, and hears of the others'."""

    @property
    def is_screen(self) -> bool:
        """A shared screen hears what a spectator hears, and is nobody's presence."""
        return bool(self.scope["query_string"] == b"screen")

    @property
    def campaign_id(self) -> UUID:
        return cast("UUID", self.scope["url_route"]["kwargs"]["campaign_id"])

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels would first tidy the database's connections, so each push would queue behind every socket's query.

        `database_sync_to_async` tidies them as well.
        """
        await getattr(self, get_handler_name(message))(message)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.stop_watching()

    async def connect(self) -> None:
        user = self.scope["user"]
        if user is None or not user.is_authenticated or not is_our_page(dict(self.scope["headers"])):
            await self.close()
            return
        live.use_running_loop()
        # Listen before looking for the seat, so that a dismissal in between is not missed.
        self.groups = [live.group(self.campaign_id)]
        await self.channel_layer.group_add(live.group(self.campaign_id), self.channel_name)
        self.own_seat = await find_seat(self.campaign_id, user.pk)
        self.seat = onlooker(self.own_seat) if self.own_seat and self.is_screen else self.own_seat
        await (self.accept() if self.seat else self.close())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any) -> None:
        if self.seat and text_data == "ping":
            await (self.send_json({"table": {"serial": self.watch.serial}}) if self.watch else self.send("pong"))
            if self.seen is not None and time.monotonic() - self.seen > presence.RENEW_SECONDS:
                await self.show_up(self.seat)
        elif self.seat and text_data == "here" and self.seen is None and not self.is_screen:
            self.seen = time.monotonic()
            self.register.note(self.campaign_id, self.channel_name, self.seat)
        elif self.seat and not self.watch and (wanted := WATCH.fullmatch(text_data or "")):
            self.start_watching(UUID(wanted["fight"]), wanted["language"])
        elif answer := ANSWER.fullmatch(text_data or ""):
            await self.start_answering(answer["key"], answer["posted"])

    async def start_answering(self, key: str, posted: str) -> None:
        """One at a time, and beside the heartbeats, which a busy server must still answer."""
        if self.watch and not self.answering:
            self.answering = asyncio.create_task(self.answer(self.watch, key, posted))
        else:
            await self.send_json({"answer": {"key": key, "taken": False}})

    async def answer(self, watch: Watch, key: str, posted: str) -> None:
        take = partial(answers.take, watch.reader, watch.encounter_id, key, posted)
        taken = await in_turn(lambda: apart(request_threads, take))
        self.answering = None
        with suppress(OSError, RuntimeError):  # The socket has closed meanwhile, and the page posts the answer.
            await self.send_json({"answer": {"key": key, "taken": taken}})

    def start_watching(self, encounter_id: UUID, language: str) -> None:
        assert self.own_seat
        door = self.scope.get("root_path", "")  # Behind a door of the demo, the address says who one is.
        session = None if door else self.scope["session"].session_key
        self.watch = Watch(Reader(self.own_seat, session, self.is_screen, language, door), encounter_id, self.send_json)
        self.watch.start()

    def stop_watching(self) -> None:
        if self.watch:
            self.watch.stop()
            self.watch = None

    async def show_up(self, seat: Seat) -> None:
        self.seen = time.monotonic()
        with if_there_is_room():
            await database_sync_to_async(presence.arrive)(seat, self.channel_name)

    async def disconnect(self, code: int) -> None:
        if self.seen is not None:
            await asyncio.shield(self.register.note(self.campaign_id, self.channel_name, None))

    async def came_or_went(self, _event: dict[str, Any]) -> None:
        if self.seat and self.seen is not None:
            await self.send_json({"topics": ["presence"]})

    async def changed(self, event: dict[str, Any]) -> None:
        if self.watch:
            self.watch.projector.hear(event)
        if not (self.seat and (self.seat.is_gm or not event["gm_only"] or str(self.seat.id) in event["also"])):
            return
        if self.watch:
            self.watch.tell(event["topics"])
        else:
            version = {"version": event["versions"][0 if self.seat.is_gm else 1]} if event["versions"] else {}
            await self.send_json({"topics": event["topics"], **version})

    async def relayed(self, event: dict[str, Any]) -> None:
        if self.seat and (self.seat.is_gm or not event["gm_only"]):
            await self.send_json(event["message"])

    async def dismissed(self, event: dict[str, Any]) -> None:
        if self.seat and str(self.seat.user_id) == event["user"]:
            self.seat = None
            self.stop_watching()
            await self.close(DISMISSED)


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


def is_our_page(headers: dict[bytes, bytes]) -> bool:
    """Browsers send our cookies with any site's socket, so the page that opens one must have our host and port."""
    origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
    return origin in (f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS)


@database_sync_to_async
def find_seat(campaign_id: UUID, user_id: UUID) -> Seat | None:
    return Seat.objects.select_related("user", "campaign").filter(campaign_id=campaign_id, user_id=user_id).first()


routes: list[Any] = [
    path("campaigns/<uuid:campaign_id>/live/", CampaignSocket.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSuchSocket.as_asgi()),  # type: ignore[arg-type]
]
