"""Writing a pack of what was ticked, with all that it depends on."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from typing import Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Q
from django.db.models.fields.files import FieldFile
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.journal import links, markup
from campaigns.journal.models import Page
from campaigns.library.packs import Key, with_their_needs
from campaigns.models import Campaign, Role, Seat
from characters.models import Kind
from combat.models import Encounter, Status
from combat.scenes.models import Scene
from roundkeeper.adventures.contents import (
    MANIFEST,
    MOST_FORMER_NAMES,
    MOST_MANIFEST_MEGABYTES,
    MOST_MEGABYTES,
    MOST_PAGES,
    Contents,
    PackedScene,
)
from rules.errors import Refusal, TooMuch
from rules.fight.flow import Flow
from rules.fight.states import Stateful
from rules.library import references
from rules.space.places import Ground
from rules.text import msg


def pack(
    seat: Seat,
    *,
    entries: Collection[Key] = (),
    pages: Collection[UUID] = (),
    scenes: Collection[UUID] = (),
    fights: Collection[UUID] = (),
    linked_pages: bool = True,
) -> bytes:
    """Player characters stay behind, and so does all that names a person."""
    campaign = seat.campaign
    book, files = campaign.rulebook, dict[str, bytes]()
    drafts = list(campaign.encounters.filter(id__in=fights, status=Status.DRAFT).order_by("created"))
    if len(drafts) < len(set(fights)):
        raise Refusal(msg("Only a fight that is still a draft can go into a pack."), "fights")
    packed_fights = [_fight(campaign, draft) for draft in drafts]
    sheets = [book.sheet_model.load(each["sheet"]) for fight in packed_fights for each in fight["cast"].values()]
    laid = [Stateful(states=Flow.load(draft.flow).states).state(Ground).scene for draft in drafts]
    maps = campaign.scenes.filter(id__in=scenes) | campaign.scenes.filter(local_id__in=list(filter(None, laid)))
    found = {
        "entries": with_their_needs(book.library, [*entries, *(key for s in sheets for key in references(s))]),
        "pages": [_page(page, names, files) for page, names in _pages(seat, pages, linked=linked_pages).items()],
        "scenes": [_scene(scene, files) for scene in maps.order_by("created")],
        "fights": packed_fights,
    }
    if not any(found.values()):
        raise Refusal(msg("Tick what the pack should hold."))
    manifest = Contents.read(found | {"game": campaign.system}).model_dump_json().encode()
    if (
        len(manifest) > MOST_MANIFEST_MEGABYTES * 2**20
        or sum(map(len, [manifest, *files.values()])) > MOST_MEGABYTES * 10**6
    ):
        raise TooMuch(msg("This is too much for one pack. Make two."))
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr(MANIFEST, manifest, ZIP_DEFLATED)
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def download(campaign: Campaign, content: bytes) -> HttpResponse:
    name = f"{slugify(campaign.name) or 'campaign'}.adventure.zip"
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, "application/zip", headers={"Content-Disposition": disposition})


def _keep(file: FieldFile, suffix: str, files: dict[str, bytes]) -> str | None:
    """Its name in the zip, unless the file is lost."""
    name = f"{len(files) + 1}{suffix}"
    with suppress(FileNotFoundError), file.open("rb"):
        files[name] = file.read()
    return name if name in files else None


def linked_to(seat: Seat, ticked: Collection[UUID | str]) -> list[Page]:
    """The other pages that these would bring."""
    return [page for page in _pages(seat, ticked, linked=True) if str(page.id) not in map(str, ticked)]


def _pages(seat: Seat, ticked: Collection[UUID | str], *, linked: bool) -> dict[Page, set[str]]:
    """Each with the former names by which the others link to it. A link brings no page that a player wrote."""
    found: dict[Page, set[str]] = {}
    names: dict[UUID, set[str]] = defaultdict(set)
    added = list(seat.campaign.pages.filter(id__in=ticked))
    while added:
        found |= {page: names[page.id] for page in added}
        if len(found) > MOST_PAGES:
            raise TooMuch(msg("This is too much for one pack. Make two."))
        wanted = {name for page in added for text in (page.text, page.secret) for name in markup.linked_names(text)}
        reached = {name: page for name, page in links.targets(seat, wanted).items() if isinstance(page, Page)}
        for name, page in reached.items():
            names[page.id] |= {name} - {page.sort_title}
        new = seat.campaign.pages.filter(id__in=[page.id for page in reached.values() if page not in found])
        added = list(new.filter(Q(author=None) | Q(author__role=Role.GM))) if linked else []
    return dict(sorted(found.items(), key=lambda each: each[0].created))


def _page(page: Page, former_names: set[str], files: dict[str, bytes]) -> dict[str, Any]:
    kept = ((_keep(each.picture.file, ".webp", files), each.caption) for each in page.gallery if each.picture)
    pictures = [{"file": name, "caption": caption} for name, caption in kept if name]
    written = {"title": page.title, "text": page.text, "secret": page.secret}
    return written | {"id": page.id, "pictures": pictures, "former_names": sorted(former_names)[:MOST_FORMER_NAMES]}


def _scene(scene: Scene, files: dict[str, bytes]) -> dict[str, Any]:
    fields = {name: getattr(scene, name) for name in PackedScene.model_fields}
    return fields | {"plate": scene.plate and _keep(scene.plate.file, ".zip", files)}


def _fight(campaign: Campaign, draft: Encounter) -> dict[str, Any]:
    rows = campaign.characters.filter(local_id__in=draft.fighter_ids, deleted=None, owner=None).exclude(kind=Kind.PC)
    cast = {
        row.local_id: {"name": row.name, "kind": row.kind, "sheet": row.sheet, "orders": row.orders} for row in rows
    }
    flow = Flow.load(draft.flow)
    flow = replace(flow, fighters=[each for each in flow.fighters if each.id in cast], removed=[], prompts=[])
    return {"local_id": draft.local_id, "name": draft.name, "flow": flow.dump(), "cast": cast}
