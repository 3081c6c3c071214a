"""Writing an archive."""

import json
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.core.files.storage import default_storage
from django.db.models import FileField
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.locks import locked
from campaigns.models import Campaign
from characters.models import Character, Kind
from roundkeeper.archive.layout import FORMAT, MANIFEST, Part
from roundkeeper.archive.parts import PARTS


def download(campaign: Campaign) -> HttpResponse:
    name = f"{slugify(campaign.name) or 'campaign'}-{timezone.localdate()}.zip"
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "no-store"}
    return HttpResponse(pack(campaign), "application/zip", headers=headers)


def pack(campaign: Campaign) -> bytes:
    """The lock makes it one moment of play."""
    packed = BytesIO()
    lines: dict[Any, dict[Any, int]] = {}
    with locked(campaign), ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for part in PARTS:
            lines[part.model] = {}
            shown: dict[str, str] = {}
            with archive.open(part.file, "w") as file:
                for row in _rows(campaign, part, lines, shown):
                    file.write(json.dumps(row, default=str, ensure_ascii=False).encode() + b"\n")
            for name, stored in shown.items():
                with default_storage.open(stored) as picture:
                    archive.writestr(name, picture.read(), ZIP_STORED)
        counts = {part.name: len(lines[part.model]) for part in PARTS}
        archive.writestr(MANIFEST, json.dumps({"archive": "roundkeeper", "format": FORMAT, "rows": counts}))
    return packed.getvalue()


def _rows(
    campaign: Campaign, part: Part, lines: dict[Any, dict[Any, int]], shown: dict[str, str]
) -> Iterator[dict[str, Any]]:
    """Notes the line of each row in `lines`, and its picture in `shown`. A picture whose file is lost is left out."""
    fields, numbered = part.fields, lines[part.model]
    players = _players(campaign) if part.model is Character else {}
    file = next((field.name for field in fields if isinstance(field, FileField)), None)
    rows = part.model._base_manager.filter(**{part.via: campaign.pk}).order_by("pk")
    for row in rows.values("pk", *(field.name for field in fields)).iterator():
        key = row.pop("pk")
        if file and not default_storage.exists(row[file]):
            continue
        numbered[key] = len(numbered) + 1
        if file:
            shown[part.picture(numbered[key])] = row.pop(file)
        if key in players:
            row["former_player"] = players[key]
        yield row | {
            field.name: lines[field.related_model].get(row[field.name]) for field in fields if field.is_relation
        }


def _players(campaign: Campaign) -> dict[Any, str]:
    """Who plays each character. Namesakes are numbered, so that one invite cannot bring the characters of two."""
    characters = Character.objects.filter(campaign=campaign)
    taken = Counter(set(characters.filter(owner=None).values_list("former_player", flat=True)))
    players: dict[Any, str] = {}
    for seat in campaign.seats.select_related("user").order_by("joined"):
        name = str(seat)[:140]
        while taken[name]:
            taken[str(seat)] += 1
            name = f"{str(seat)[:140]} ({taken[str(seat)]})"
        taken[name] += 1
        own = characters.filter(owner=seat, kind=Kind.PC) if seat.is_gm else characters.filter(owner=seat)
        players |= dict.fromkeys(own.values_list("pk", flat=True), name)
    return players
