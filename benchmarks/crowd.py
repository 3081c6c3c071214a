"""A crowd opens its sockets to one campaign at once, and the GM speaks as soon as the last is in."""

import asyncio
import json
import os
import time
import uuid
from collections import defaultdict

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from benchmarks.harness import Account, Server, report, serve
from benchmarks.log import shell

CROWDS = (30, 300)
QUIET_SECONDS, IDLE_SHARE = 3, 0.03


async def come_in(server: Server, path: str, cookie: str) -> ClientConnection:
    address, headers = f"{server.url.replace('http', 'ws', 1)}/{path}live/", {"Cookie": cookie}
    socket = await connect(address, origin=Origin(server.url), additional_headers=headers, proxy=None, open_timeout=120)
    await socket.send("here")
    return socket


async def listen(socket: ClientConnection) -> dict[str, list[float]]:
    """When each topic was heard, until the socket is closed."""
    heard = defaultdict(list)
    async for push in socket:
        for topic in json.loads(push)["topics"]:
            heard[topic].append(time.monotonic())
    return heard


async def until_idle(server: Server) -> float:
    """Returns the processor time that the server has taken by then."""
    while True:
        before = server.cpu_seconds()
        await asyncio.sleep(QUIET_SECONDS)
        if server.cpu_seconds() - before < QUIET_SECONDS * IDLE_SHARE:
            return before


async def measure(server: Server, gm: Account, path: str, cookies: list[str]) -> None:
    rested = await until_idle(server)
    began = time.monotonic()
    sockets = await asyncio.gather(*(come_in(server, path, cookie) for cookie in cookies))
    listening = asyncio.gather(*map(listen, sockets))
    spoke = time.monotonic()
    await asyncio.to_thread(gm.call, f"{path}talk/", {"key": str(uuid.uuid4()), "text": "Welcome"})
    busy = await until_idle(server) - rested
    await asyncio.gather(*(socket.close() for socket in sockets))
    heard = await listening
    delays = [topics["log"][0] - spoke for topics in heard if topics["log"]]
    presence = [moment - began for topics in heard for moment in topics["presence"]]
    print(f"{len(sockets)} sockets")
    report("  Presence pushes to each", len(presence) / len(sockets), "pushes")
    report("  The last of them, after", 1000 * max(presence), "ms")
    report("  Sockets that missed the GM's line", len(sockets) - len(delays), "sockets", aim=1)
    report("  The last to hear it, after", 1000 * max(delays, default=float("inf")), "ms")
    report("  The server's processor time", 1000 * busy, "ms")


def main() -> None:
    with serve(os.environ.get("DATABASE_URL", ""), os.environ.get("REDIS_URL", "")) as server:
        gm = server.add_user("gm")
        for count in CROWDS:
            crowd = json.loads(shell(server, f"from benchmarks.tables import lay_crowd; lay_crowd({count})"))
            asyncio.run(measure(server, gm, **crowd))


if __name__ == "__main__":
    main()
