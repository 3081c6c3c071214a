"""What a release records of a campaign, read over HTTP in the same way when it is frozen and when it is tested."""

import gzip
import hashlib
import json
import re
from io import BytesIO
from pathlib import Path

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.server import Api
from tests.web.fights import Fight

HERE = Path(__file__).parent
RELEASES = sorted(file.parent for file in HERE.glob("*/figures.json"))
GAMES = ("megaverse", "universom")
CHARACTER_FILES = ("character.json", "stat-block.txt", "roster.csv", "roster.xlsx")


class Gm(Api):
    """Also sends and fetches files, and can play a `Fight`."""

    def post(self, path, body=None, status=None):
        return super().post(path, body)

    def download(self, path):
        with self.server.request("GET", f"/api/v1/{path}", **self.headers) as reply:
            assert reply.status == 200, f"{path}: {reply.status}"
            return reply.read()

    def upload(self, path, name, content, method="POST"):
        file = BytesIO(content)
        file.name = name
        body, headers = encode_multipart(BOUNDARY, {"file": file}), self.headers | {"Content-Type": MULTIPART_CONTENT}
        with self.server.request(method, f"/api/v1/{path}", body, **headers) as reply:
            text = reply.read()
        assert reply.status < 300, f"{name}: {reply.status} {text[:500]}"
        return json.loads(text)

    def found(self, game):
        return self.post("campaigns/", {"name": "The Long Road", "system": game})["id"]

    def listed(self, campaign, what):
        return self.get(f"campaigns/{campaign}/{what}/")["results"]


class SavedFight(Fight):
    """The one fight of a campaign, wherever it stands."""

    def __init__(self, gm, campaign):
        (encounter,) = gm.listed(campaign, "encounters")
        self.gm, self.path = gm, f"encounters/{encounter['id']}/"

    def figures(self):
        table = self.read()
        health = {fighter["name"]: fighter["health"] for fighter in table["fighters"]}
        return {"round": table["round"], "health": health, "asked": [list(each) for each in self.asked()]}

    def play_on_and_back(self):
        """The figures once the blow in the air has landed, and after each undo back into the saved steps."""
        seen = [self.take_it().figures()]
        while not all(entry["undone"] for entry in self.read()["log"][1:]):
            self.undo()
            seen.append(self.figures())
        return [figures for index, figures in enumerate(seen) if figures not in seen[:index]]


def read_json(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def pick(record, *keys):
    return {key: record[key] for key in keys}


def campaign_figures(gm, campaign):
    """Holds no ids, which an archive renews, and only the numbers of the log, whose wording may improve."""

    def digest(path):
        return hashlib.sha256(gm.download(path)).hexdigest()

    characters = gm.listed(campaign, "characters")
    pages = [gm.get(f"pages/{page['id']}/") for page in gm.listed(campaign, "pages")]
    return {
        "characters": {each["name"]: pick(each, "kind", "sheet", "derived", "health") for each in characters},
        "portraits": [digest(f"characters/{c['id']}/portrait/{c['portrait']}/") for c in characters if c["portrait"]],
        "pages": [pick(page, "title", "text", "secret") for page in pages],
        "pictures": [digest(f"pictures/{picture['id']}/") for page in pages for picture in page["pictures"]],
        "awards": [pick(award, "reason", "status", "total") for award in gm.listed(campaign, "awards")],
        "stash": [pick(lot, "name", "count") for lot in gm.get(f"campaigns/{campaign}/stash/")],
        "log": [{"numbers": re.findall(r"\d+", e["text"]), "undone": e["undone"]} for e in gm.listed(campaign, "log")],
        "fight": SavedFight(gm, campaign).figures(),
    }


def as_recorded(found, recorded):
    """What was found, less the keys that later releases have added."""
    if isinstance(found, dict) and isinstance(recorded, dict):
        return {key: as_recorded(value, recorded[key]) for key, value in found.items() if key in recorded}
    if isinstance(found, list) and isinstance(recorded, list) and len(found) == len(recorded):
        return list(map(as_recorded, found, recorded))
    return found
