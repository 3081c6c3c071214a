"""A table's page without a browser: it listens, fetches and answers as the scripts and htmx do."""

import asyncio
import gzip
import json
import re
import time
from collections import Counter
from contextlib import suppress
from html.parser import HTMLParser
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from benchmarks.harness import START_SECONDS

PATIENCE_SECONDS = 20  # As long as a page waits for an answer.
SOCKET_SECONDS = 2  # As long as it waits for its socket to take one, before it posts it.
HEARTBEAT_SECONDS = 10
CSRF = "0" * 32  # Django asks only that the cookie and the header agree.
FAILURES = (OSError, WebSocketException)


class Proposal(HTMLParser):
    """What Enter sends from a question's form."""

    def __init__(self, form: str) -> None:
        super().__init__()
        self.fields: list[tuple[str, str]] = []
        self.select = ""
        self.feed(form)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        has = {name: value or "" for name, value in attrs}
        if tag == "select":
            self.select = has["name"]
        elif "selected" in has:
            self.fields.append((self.select, has["value"]))
        elif "name" in has and (has.get("type") == "hidden" or "checked" in has or "Enter" in has.get("data-key", "")):
            self.fields.append((has["name"], has.get("value", "on")))


def first(pattern: str, html: str) -> str:
    found = re.search(pattern, html, re.DOTALL)
    return found[1] if found else ""


class Screen:
    def __init__(self, url: str, path: str, cookie: str, counts: Counter[str]) -> None:
        self.address, self.path, self.counts = urlsplit(url), path, counts
        self.cookie = f"{cookie}; csrftoken={CSRF}"
        self.regions: dict[str, tuple[list[str], str]] = {}
        self.fetching: dict[str, bool] = {}
        self.version, self.table = 0, ""
        self.changed = asyncio.Event()
        self.taken: dict[str, asyncio.Future[bool]] = {}

    async def request(self, path: str, region: str = "", body: str = "", patience: int = PATIENCE_SECONDS) -> str:
        head = [
            f"{'POST' if body else 'GET'} {path} HTTP/1.1",
            f"Host: {self.address.netloc}",
            f"Cookie: {self.cookie}",
            "Accept-Encoding: gzip",
            "Connection: close",
        ]
        if region:
            head += ["HX-Request: true", f"HX-Target: {region}"]
        if body:
            head += [f"X-CSRFToken: {CSRF}", f"Content-Length: {len(body)}"]
            head += ["Content-Type: application/x-www-form-urlencoded"]
        self.counts["requests"] += 1
        async with asyncio.timeout(patience):
            reader, writer = await asyncio.open_connection(self.address.hostname, self.address.port)
            try:
                writer.write("\r\n".join([*head, "", body]).encode())
                headers, _gap, content = (await reader.read()).partition(b"\r\n\r\n")
            finally:
                writer.close()
        if not headers.startswith(b"HTTP/1.1 200"):
            raise ConnectionError(f"{path} answered {headers[:12]!r}")
        html = (gzip.decompress(content) if b"content-encoding: gzip" in headers.lower() else content).decode()
        self.show(html)
        return html

    def show(self, html: str) -> None:
        for found in re.finditer(r'<\w+\s+id="([\w-]+)"[^>]*\sdata-live="([^"]*)"([^>]*)>', html):
            if found[1] != "table":
                self.regions[found[1]] = found[2].split(), first(r'data-src="([^"]+)"', found[3]) or self.path
            elif (version := int(first(r'data-version="(\d+)"', found[3]))) >= self.version:
                self.version, self.table = version, html
                self.changed.set()

    async def open(self, tasks: asyncio.TaskGroup) -> list[asyncio.Task[None]]:
        """Gives the tasks that last until they are cancelled."""
        page = await self.request(self.path, patience=START_SECONDS)
        address = f"ws://{self.address.netloc}" + first(r'data-socket="([^"]+)"', page)
        origin, cookie = Origin(self.address.geturl()), {"Cookie": self.cookie}
        socket = await connect(address, origin=origin, additional_headers=cookie, proxy=None, ping_interval=None)
        self.socket = socket
        await socket.send("watch {} en".format(first(r'data-pushed="([^"]+)"', page)))
        await socket.send("here")
        return [tasks.create_task(self.listen(socket, tasks)), tasks.create_task(self.beat(socket))]

    async def beat(self, socket: ClientConnection) -> None:
        with suppress(*FAILURES):
            while True:
                await asyncio.sleep(HEARTBEAT_SECONDS)
                await socket.send("ping")

    async def listen(self, socket: ClientConnection, tasks: asyncio.TaskGroup) -> None:
        with suppress(*FAILURES):
            async for message in socket:
                push = {} if message == "pong" else json.loads(message)
                if "html" in push.get("table", ()):
                    self.show(push["table"]["html"])
                if answer := push.get("answer"):
                    self.taken.pop(answer["key"]).set_result(answer["taken"])
                for region, (topics, _source) in self.regions.items():
                    if set(topics) & set(push.get("topics", ())):
                        tasks.create_task(self.refresh(region))
        self.counts["lost sockets"] += 1

    async def refresh(self, region: str) -> None:
        self.fetching[region] = is_under_way = region in self.fetching
        if is_under_way:
            return
        try:
            await self.request(self.regions[region][1], region)
        except FAILURES:
            self.counts["failed fetches"] += 1
        if self.fetching.pop(region):
            await self.refresh(region)

    @property
    def question(self) -> str:
        return first(r'(<form\s+class="card question.*?</form>)', self.table)

    async def answer(self) -> None:
        form, key = self.question, uuid4().hex
        body = urlencode(Proposal(form).fields)
        taken = self.taken[key] = asyncio.get_running_loop().create_future()
        await self.socket.send(f"answer {key} {body}")
        await asyncio.wait([taken], timeout=SOCKET_SECONDS)
        if not (taken.done() and taken.result()):
            await self.request(first(r'hx-post="([^"]+)"', form), "table", f"{body}&key={key}")

    async def moves_past(self, version: int) -> float:
        """Gives the moment at which it has a newer table."""
        while self.version <= version:
            self.changed.clear()
            await self.changed.wait()
        return time.monotonic()
