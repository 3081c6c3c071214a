"""How requests took turns when each had a thread of its own."""

import asyncio
from typing import Any

from config.bodies import Application

TURN_SECONDS = 0.1


def taking_turns(application: Application) -> Application:
    """A request that outlasts its turn, such as an import or a slow upload, goes on beside those that follow."""
    turn = asyncio.Lock()

    async def in_turn(scope: dict[str, Any], receive: Any, send: Any) -> None:
        async with turn:
            serving = asyncio.ensure_future(application(scope, receive, send))
            await asyncio.wait([serving], timeout=TURN_SECONDS)
        await serving

    return in_turn
