"""A table that is pushed down a real socket, put together as watch.js does it."""

import json
import re
import uuid
from urllib.parse import urlencode

from tests.in_process import socket_of
from tests.web.markup import Document, Node


def outline(node, earlier=None):
    """As nested tuples, with each `data-same` element replaced by the earlier one of its id."""
    if "data-same" in node:
        return earlier[node["id"]]
    children = (outline(each, earlier) if isinstance(each, Node) else each.strip() for each in node.children)
    return node.tag, tuple(node.attrs.items()), tuple(filter(None, children))


def by_id(tree):
    _tag, attributes, children = tree
    found = {dict(attributes).get("id"): tree}
    for child in children:
        found |= by_id(child) if isinstance(child, tuple) else {}
    return found


class Watcher:
    def __init__(self, stack, host, person, fight, campaign_path, *, language="en", screen=False):
        self.person, self.language, self.url = person, language, fight.url + "screen/" * screen
        address = f"/{campaign_path}live/{'?screen' * screen}"
        self.socket = stack.enter_context(socket_of(person.browser, host, address))
        self.socket.send(f"watch {re.search('[0-9a-f-]{36}', fight.url)[0]} {language}")
        self.table, self.pushes = None, []

    def receive(self):
        """The next push of the table."""
        while "html" not in (push := json.loads(self.socket.recv(timeout=10)).get("table", {})):
            pass
        self.pushes.append(push)
        assert push["serial"] == len(self.pushes)
        self.table = outline(Document(push["html"], "").root, self.table and by_id(self.table))
        return push

    def answer(self, key=None, **fields):
        """Whether the server takes it. Pushes that come meanwhile are dropped."""
        key = key or uuid.uuid4().hex
        self.socket.send(f"answer {key} {urlencode(fields)}")
        while not (reply := json.loads(self.socket.recv(timeout=10)).get("answer")):
            pass
        assert reply["key"] == key
        return reply["taken"]

    def fetch(self):
        headers = {"HX-Request": "true", "Accept-Language": self.language}
        return outline(Document(self.person.browser.get(self.url, headers=headers).text, "").root)

    def catch_up(self, fresh):
        """Pushes may be merged, so it takes in as many as it needs."""
        try:
            while self.table != fresh:
                self.receive()
        except TimeoutError:
            assert self.table == fresh
