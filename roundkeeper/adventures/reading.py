"""Opening a pack, and refusing one that this campaign cannot take."""

import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.core.files.base import ContentFile, File

from campaigns.library import packs
from campaigns.models import Campaign
from roundkeeper.adventures.contents import FORMAT, MANIFEST, MARK, MOST_MANIFEST_MEGABYTES, MOST_MEGABYTES, Contents
from rules.errors import Refusal, TooMuch
from rules.text import Message, about, msg

FOREIGN = msg("This file is not an adventure pack, or it is cut short.")
MOST_VALUES = 600_000


@contextmanager
def blaming(what: Message | str) -> Iterator[None]:
    """A file can be wrong in more ways than can be listed, so any fault in a part of it is that part's."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(about(what, refusal.message), "file") from None
    except (
        ArithmeticError,
        AssertionError,
        AttributeError,
        BadZipFile,
        EOFError,
        LookupError,
        TypeError,
        ValueError,
        zlib.error,
    ):
        raise Refusal(about(what, msg("This is not as Roundkeeper writes it.")), "file") from None


class Pack:
    def __init__(self, campaign: Campaign, file: "File[Any]") -> None:
        too_large = TooMuch(msg("A pack is at most {limit} MB.", limit=MOST_MEGABYTES), "file")
        if file.size > MOST_MEGABYTES * 2**20:
            raise too_large
        try:
            self.archive = ZipFile(file)
            members, size = self.archive.infolist(), self.archive.getinfo(MANIFEST).file_size
            if size > MOST_MANIFEST_MEGABYTES * 2**20 or sum(m.file_size for m in members) > MOST_MEGABYTES * 2**20:
                raise too_large
            if {member.compress_type for member in members} - {ZIP_STORED, ZIP_DEFLATED}:
                raise ValueError
            manifest = self.archive.read(MANIFEST)
            if sum(map(manifest.count, b",[{")) > MOST_VALUES:
                raise TooMuch(msg("A pack holds at most {most} values.", most=MOST_VALUES), "file")
            data = json.loads(manifest)
        except (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError, zlib.error):
            raise Refusal(FOREIGN, "file") from None
        _require_ours(data, campaign)
        with blaming(MANIFEST):
            self.contents = Contents.read(data)
            self.library = packs.excerpt(campaign.game.library_model, self.contents.entries)
            names = [p.file for page in self.contents.pages for p in page.pictures]
            names += [scene.plate for scene in self.contents.scenes if scene.plate]
            if len(set(names)) < len(names):
                raise ValueError

    def redrawn(self, name: str, redraw: Callable[[Any], bytes]) -> bytes:
        """Nothing but its pixels is kept of a picture."""
        with blaming(name):
            return redraw(ContentFile(self.archive.read(name), name))


def _require_ours(data: Any, campaign: Campaign) -> None:
    if not isinstance(data, dict) or data.get("adventure") != MARK or not isinstance(data.get("format"), int):
        raise Refusal(FOREIGN, "file")
    if data["format"] > FORMAT:
        raise Refusal(msg("This pack comes from a later version of Roundkeeper. Upgrade this server first."), "file")
    packs.require_same_game(campaign, data)
