"""Many tables at once: the time from a command to the fresh table on each of six screens."""

import argparse
import asyncio
import json
import os
import statistics
import time
from collections import Counter
from random import Random
from typing import Any

from benchmarks.harness import Server, p95, report, serve
from benchmarks.log import shell
from benchmarks.screens import FAILURES, PATIENCE_SECONDS, Screen

COMMAND_SECONDS = 5
MOST_TABLES, MOST_SECONDS = 150, 600
HOSTED_PROCESSES = 2


async def give_command(screens: list[Screen], due: float, counts: Counter[str]) -> list[float]:
    """A player who is asked answers, or else the GM. Time counts from when it was `due`, so lateness is not hidden."""
    await asyncio.sleep(due - time.monotonic())
    gm, *players = screens
    sender = next((player for player in players if player.question), gm)
    shown = asyncio.gather(*(screen.moves_past(screen.version) for screen in screens))
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await sender.answer()
            return [(moment - due) * 1000 for moment in await shown]
    except FAILURES:
        counts["failed commands"] += 1
        shown.cancel()
        await asyncio.gather(shown, return_exceptions=True)
        return []


async def play(screens: list[Screen], start: float, end: float, counts: Counter[str]) -> list[list[float]]:
    delays = []
    while start < end:
        if time.monotonic() > end + PATIENCE_SECONDS:
            counts["commands never sent"] += 1
        elif shown := await give_command(screens, start, counts):
            delays.append(shown)
        start += COMMAND_SECONDS
    return delays


async def play_all(tables: list[list[Screen]], seconds: int, counts: Counter[str]) -> list[list[float]]:
    now, beats = time.monotonic(), Random(0)
    games = (play(table, now + beats.uniform(0, COMMAND_SECONDS), now + seconds, counts) for table in tables)
    return [command for game in await asyncio.gather(*games) for command in game]


async def measure(server: Server, laid: list[dict[str, Any]], seconds: int) -> None:
    counts: Counter[str] = Counter()
    tables = [[Screen(server.url, table["path"], cookie, counts) for cookie in table["cookies"]] for table in laid]
    async with asyncio.TaskGroup() as tasks:
        lasting = [task for table in tables for screen in table for task in await screen.open(tasks)]
        for table in tables:
            await give_command(table, time.monotonic(), counts)
        counts["requests"] = 0
        servers_time, own_time = server.cpu_seconds(), time.process_time()
        began = time.monotonic()
        commands = await play_all(tables, seconds, counts)
        lasted = time.monotonic() - began
        servers_time, own_time = server.cpu_seconds() - servers_time, time.process_time() - own_time
        for task in lasting:
            task.cancel()
    requests = counts.pop("requests")
    print(f"{len(tables)} tables, {len(commands)} commands, {requests} requests. Errors: {dict(counts) or 'none'}")
    if len(commands) < 2:
        raise SystemExit("Too few commands went through to give a figure.")
    delays = [delay for command in commands for delay in command]
    report("Command to a screen, median", statistics.median(delays), "ms")
    report("Command to a screen, p95", p95(delays), "ms", aim=250)
    report("Command to the last of six screens, p95", p95([max(command) for command in commands]), "ms")
    report("The server's CPU time a command", servers_time / len(commands) * 1000, "ms")
    report("The server's use of one core", servers_time / lasted * 100, "%")
    report("The benchmark's own use of one core", own_time / lasted * 100, "%")
    report("The server's memory", server.memory_mb(), "MB")


def main() -> None:
    database_url, redis_url = os.environ.get("DATABASE_URL", ""), os.environ.get("REDIS_URL", "")
    is_hosted = bool(database_url and redis_url)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100 if is_hosted else 40)
    parser.add_argument("--seconds", type=int, default=60)
    asked = parser.parse_args()
    if not (1 <= asked.tables <= MOST_TABLES and COMMAND_SECONDS <= asked.seconds <= MOST_SECONDS):
        parser.error(f"Ask for 1 to {MOST_TABLES} tables and {COMMAND_SECONDS} to {MOST_SECONDS} seconds.")
    print(f"PostgreSQL, Redis and {HOSTED_PROCESSES} web processes" if is_hosted else "SQLite and one process")
    with serve(database_url, redis_url, HOSTED_PROCESSES) if is_hosted else serve() as server:
        laid = json.loads(shell(server, f"from benchmarks.tables import lay; lay({asked.tables})"))
        asyncio.run(measure(server, laid, asked.seconds))


if __name__ == "__main__":
    main()
