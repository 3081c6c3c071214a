"""A person at a real server, without a browser: cookies, the forms that its pages drew, and a socket."""

import re
import urllib.error
import urllib.request
from http.cookiejar import CookieJar
from urllib.parse import urlencode

from websockets.sync.client import connect

from tests.filling import Filling
from tests.server import PASSWORD


class Visitor:
    def __init__(self, server):
        self.url, self.cookies = server.url, CookieJar()
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.cookies)
        )

    def open(self, path, body=None):
        """The reply after any redirect, whatever its status, with its `text`."""
        try:
            reply = self.opener.open(self.url + path, body, timeout=30)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            reply.text = reply.read().decode(errors="replace")
        return reply

    def submit(self, path, values):
        """Open a page, and send its form that has these fields."""
        page = self.open(path)
        forms = re.findall(r"<form.*?</form>", page.text, re.DOTALL)
        form = next(form for form in forms if all(f'name="{name}"' in form for name in values))
        action = re.search(r'<form[^>]* (?:action|hx-post)="([^"]+)"', form)
        body = urlencode(list(Filling(form).type(values).data.lists()), doseq=True)
        return self.open(action[1] if action else page.url.removeprefix(self.url), body.encode())

    def log_in(self, name, password=PASSWORD):
        assert "/login/" not in self.submit("/login/", {"username": name, "password": password}).url
        return self

    def listen(self, campaign_id):
        headers = {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies)}
        address = f"{self.url.replace('http', 'ws', 1)}/campaigns/{campaign_id}/live/"
        return connect(address, origin=self.url, additional_headers=headers, proxy=None)
