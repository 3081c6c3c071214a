"""Fills in a page's form as a browser would, hidden fields and all."""

from html.parser import HTMLParser
from urllib.parse import urlencode

from django.http import QueryDict


class Filling(HTMLParser):
    """What a browser would send from this HTML, until changed by `type`, `add_row` and `remove_row`."""

    def __init__(self, html):
        super().__init__()
        self.data = QueryDict(mutable=True)
        self.inside = None
        self.patterns = 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.patterns += tag == "template"
        if self.patterns:
            return
        if tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.data.appendlist(attrs["name"], attrs.get("value", "on" if "checked" in attrs else ""))
        elif tag in ("select", "textarea"):
            self.inside = (tag, attrs["name"])
        elif tag == "option" and self.inside and ("selected" in attrs or self.inside[1] not in self.data):
            self.data[self.inside[1]] = attrs["value"]

    def handle_data(self, data):
        if self.inside and self.inside[0] == "textarea":
            self.data[self.inside[1]] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.patterns -= tag == "template"
        if tag in ("select", "textarea"):
            self.inside = None

    def type(self, values):
        for name, value in values.items():
            assert name in self.data, f"The form has no field {name}."
            self.data[name] = value
        return self

    def add_row(self, rows, **values):
        token = f"new{len(self.data.getlist(rows))}"
        self.data.appendlist(rows, token)
        for name, value in values.items():
            self.data.setlist(f"{rows}.{token}.{name}", value if isinstance(value, list) else [value])
        return self

    def remove_row(self, rows, index):
        self.data.setlist(rows, [token for token in self.data.getlist(rows) if token != str(index)])
        return self

    def send(self, browser, path):
        body = urlencode(list(self.data.lists()), doseq=True)
        return browser.post(path, body, content_type="application/x-www-form-urlencoded")
