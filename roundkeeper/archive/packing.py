"""Writing an archive."""

import json
from collections import Counter
from collections.abc import Iterable
from io import BufferedWriter, BytesIO
from itertools import count
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.core.files.storage import default_storage
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.locks import snapshot
from campaigns.models import Campaign
from characters.models import Character
from roundkeeper.archive.layout import FORMAT, MANIFEST, Part
from roundkeeper.archive.parts import PARTS

Rows = Iterable[tuple[Any, dict[str, Any]]]
ENCODER = json.JSONEncoder(default=str, ensure_ascii=False, separators=(",", ":"))


def download(campaign: Campaign, content: bytes | None = None) -> HttpResponse:
    """`content` is what `pack` gave, if that has been done."""
    name = f"{slugify(campaign.name) or 'campaign'}-{timezone.localdate()}.zip"
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "no-store"}
    return HttpResponse(content or pack(campaign), "application/zip", headers=headers)


def pack(campaign: Campaign) -> bytes:
    """One moment of play, which goes on meanwhile."""
    packed, counts = BytesIO(), {}
    lines: dict[Any, dict[Any, int]] = {}
    with snapshot(), ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for part in PARTS:
            lines[part.model], line = {}, 0
            rows = _rows(campaign, part, lines)
            if part.picture_field:
                rows = list(_put_pictures(archive, part, rows))
            with BufferedWriter(archive.open(part.file, "w", force_zip64=True)) as file:
                for line, (key, row) in enumerate(rows, 1):
                    file.write(ENCODER.encode(row).encode() + b"\n")
                    if not part.is_long:
                        lines[part.model][key] = line
            counts[part.name] = line
        archive.writestr(MANIFEST, json.dumps({"archive": "roundkeeper", "format": FORMAT, "rows": counts}))
    return packed.getvalue()


def _rows(campaign: Campaign, part: Part, lines: dict[Any, dict[Any, int]]) -> Rows:
    """`lines` has the line of each row that these may point to."""
    links = [field for field in part.fields if field.is_relation]
    players = _players(campaign) if part.model is Character else {}
    rows = part.rows_of(campaign).order_by(*part.order).values("pk", *(field.name for field in part.fields))
    for row in rows.iterator(chunk_size=200):
        key = row.pop("pk")
        if key in players:
            row["former_player"] = players[key]
        yield key, row | {link.name: lines[link.related_model].get(row[link.name]) for link in links}


def _put_pictures(archive: ZipFile, part: Part, rows: Rows) -> Rows:
    """Gives the rows whose picture is now in the archive. One whose file is lost is left out."""
    lines = count(1)
    for key, row in rows:
        try:
            with default_storage.open(row.pop(part.picture_field or "")) as picture:
                archive.writestr(part.picture(next(lines)), picture.read(), ZIP_STORED)
        except FileNotFoundError:
            continue
        yield key, row


def _players(campaign: Campaign) -> dict[Any, str]:
    """Who plays each character, unless a GM does. Namesakes are numbered, so that no invite serves two."""
    characters = Character.objects.filter(campaign=campaign)
    taken = Counter(set(characters.filter(owner=None).values_list("former_player", flat=True)))
    players: dict[Any, str] = {}
    for seat in campaign.seats.select_related("user").order_by("joined"):
        name = str(seat)[:140]
        while taken[name]:
            taken[str(seat)] += 1
            name = f"{str(seat)[:140]} ({taken[str(seat)]})"
        taken[name] += 1
        players |= dict.fromkeys(characters.filter(owner=seat).values_list("pk", flat=True), "" if seat.is_gm else name)
    return players
