"""Keeps sockets open only while Redis answers.

Without Redis a socket looks healthy and hears nothing. A page whose socket is closed polls, and catches up as soon as
it gets a new one, so not even a short outage leaves it behind.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, cast

from django.conf import settings
from redis import RedisError
from redis.asyncio import ConnectionPool

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1
PATIENCE_SECONDS = 5
TRY_AGAIN_LATER = 1013

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class WhileRedisAnswers:
    """Wraps the ASGI application for sockets. They all share one watch, on a connection that is never mended."""

    def __init__(self, application: Any) -> None:
        self.application = application
        self.watch: asyncio.Task[None] | None = None

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if self.watch is None or self.watch.done():
            self.watch = asyncio.create_task(_until_redis_is_lost())
        watch = asyncio.shield(self.watch)  # To stop waiting on a future takes time for each other that waits on it.

        async def receive_until_lost() -> Message:
            message = asyncio.ensure_future(receive())
            either = [cast("asyncio.Future[Any]", message), watch]
            try:
                await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
                return {"type": "websocket.disconnect", "code": TRY_AGAIN_LATER} if watch.done() else message.result()
            finally:
                message.cancel()

        try:
            await self.application(scope, receive_until_lost, send)
        except RedisError as error:
            logger.info("A socket ended for want of Redis: %s", error)
            with suppress(RuntimeError, OSError):  # It may be closed already.
                await send({"type": "websocket.close", "code": TRY_AGAIN_LATER})
        finally:
            watch.cancel()


async def _until_redis_is_lost() -> None:
    pool = ConnectionPool.from_url(settings.REDIS_URL, socket_timeout=PATIENCE_SECONDS)
    connection = pool.make_connection()  # type: ignore[no-untyped-call]
    try:
        while True:
            await connection.send_command("PING")
            await connection.read_response()
            await asyncio.sleep(BEAT_SECONDS)
    except RedisError as error:
        logger.warning("Redis does not answer, so pages poll: %s", error)
    finally:
        await connection.disconnect(nowait=True)
