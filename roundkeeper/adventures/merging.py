"""Adding a pack to a campaign: all that the campaign lacks of it, or nothing. What is there already stays as it is."""

from dataclasses import dataclass
from random import Random
from typing import Any
from uuid import uuid5

from django.core.files import File
from django.db.models.fields.files import FieldFile

from accounts.limits import MINUTE, Limit
from campaigns import pictures
from campaigns.access import require_gm
from campaigns.journal import links, markup
from campaigns.journal import services as journal
from campaigns.journal.models import Audience, Illustration, Page
from campaigns.library import packs
from campaigns.library import services as library
from campaigns.live import announce
from campaigns.locks import locked
from campaigns.models import Seat
from campaigns.words import say
from characters.models import Character
from combat import preparation, recruits
from combat.models import Encounter, Status
from combat.reading import Reading
from combat.scenes import services as scenes
from combat.scenes.models import Scene
from combat.sitting import Sitting
from roundkeeper.adventures.contents import PackedFight, PackedPage, PackedScene
from roundkeeper.adventures.reading import Pack, blaming
from roundkeeper.archive import checks
from roundkeeper.archive.layout import PICTURE, PLATE, Scope
from rules.errors import Refusal
from rules.fight import lineup
from rules.fight.flow import Flow
from rules.orders import Orders
from rules.schema import Ref, map_refs
from rules.text import msg, named

MERGES = Limit("adventures", 20, MINUTE, msg("A campaign reads {limit} packs a minute. Wait a moment.", limit=20))


@dataclass(slots=True)
class Part:
    """`kind` is a table of the library, or "pages", "scenes" or "fights"."""

    kind: str
    name: str
    is_new: bool


def merge(seat: Seat, *, file: "File[Any]", save: bool = False) -> list[Part]:
    """Without `save`, it only tells what the pack holds."""
    require_gm(seat)
    MERGES.spend(seat.campaign_id)
    merger = Merger(seat, Pack(seat.campaign, file))
    if not save:
        return merger.parts()
    drawn = merger.drawn()
    try:
        with locked(seat.campaign):
            parts = merger.parts()
            merger.save(drawn)
    except BaseException:
        for stored in merger.files:
            stored.delete(save=False)
        raise
    return parts


class Merger:
    def __init__(self, seat: Seat, pack: Pack) -> None:
        self.seat, self.campaign, self.pack, self.contents = seat, seat.campaign, pack, pack.contents
        self.files: list[FieldFile] = []
        """Those stored so far, which no rollback would remove."""

    def _lacks_page(self, page: PackedPage) -> bool:
        """One that came from this pack is known by its id, however it has been edited since."""
        same = self.campaign.pages.filter(id__in=[page.id, uuid5(self.campaign.id, str(page.id))])
        return not (same | self.campaign.pages.filter(title=page.title, text=page.text, secret=page.secret)).exists()

    def _lacks_scene(self, scene: PackedScene) -> bool:
        return not self.campaign.scenes.filter(local_id=scene.local_id).exists()

    def _lacks_fight(self, fight: PackedFight) -> bool:
        return not self.campaign.encounters.filter(local_id=fight.local_id).exists()

    def parts(self) -> list[Part]:
        source = self.pack.library
        entries = [(table, row) for table, rows in source.tables() for row in rows]
        lacking = packs.lacking(self.campaign.rulebook.library, source, {(table, row.id) for table, row in entries})
        new = set(map(id, lacking))
        return [
            *(Part(table, say(named(row.name)), id(row) in new) for table, row in entries),
            *(Part("pages", page.title, self._lacks_page(page)) for page in self.contents.pages),
            *(Part("scenes", scene.name, self._lacks_scene(scene)) for scene in self.contents.scenes),
            *(Part("fights", fight.name, self._lacks_fight(fight)) for fight in self.contents.fights),
        ]

    def drawn(self) -> dict[str, bytes]:
        """This is slow, so it comes before the lock."""
        names = {p.file: PICTURE for page in filter(self._lacks_page, self.contents.pages) for p in page.pictures}
        names |= {scene.plate: PLATE for scene in filter(self._lacks_scene, self.contents.scenes) if scene.plate}
        return {name: self.pack.redrawn(name, drawing.redraw) for name, drawing in names.items()}

    def save(self, drawn: dict[str, bytes]) -> None:
        with blaming(msg("Library")):
            grown, ids = packs.merged(self.campaign.rulebook.library, self.pack.library)
            if grown:
                library.save(self.campaign, grown)
                library.try_all_out(self.campaign.rulebook)
        for page in filter(self._lacks_page, self.contents.pages):
            with blaming(page.title):
                self._page(page, drawn)
        for scene in filter(self._lacks_scene, self.contents.scenes):
            with blaming(scene.name):
                row = Scene(**scene.model_dump(exclude={"plate"}) | {"fog": checks.fog(scene.fog, Scope())})
                checks.scene(row, Scope())
                scenes.keep(self.seat, row, drawn[scene.plate] if scene.plate else b"")
                self.files += [row.plate.file] if row.plate else []
        for fight in filter(self._lacks_fight, self.contents.fights):
            with blaming(fight.name):
                self._fight(fight, ids)

    def _page(self, packed: PackedPage, drawn: dict[str, bytes]) -> None:
        """It is the GM's alone, until they show it."""
        campaign = self.campaign
        if campaign.pages.count() >= journal.MOST_PAGES:
            raise Refusal(msg("A journal holds at most {limit} pages. Delete one first.", limit=journal.MOST_PAGES))
        if Illustration.objects.filter(page__campaign=campaign).count() + len(packed.pictures) > journal.MOST_PICTURES:
            raise Refusal(msg("A journal holds at most {limit} pictures.", limit=journal.MOST_PICTURES))
        markup.require_drawable(packed.text, "text")
        markup.require_drawable(packed.secret, "secret")
        page = Page(id=uuid5(campaign.id, str(packed.id)), campaign=campaign, audience=Audience.GM, author=self.seat)
        page.title, page.text, page.secret = packed.title, packed.text, packed.secret
        page.author_name = str(self.seat)[:150]
        page.save(force_insert=True)
        for name in packed.former_names:
            links.keep_name(campaign, name, page=page)
        for picture in packed.pictures:
            kept = pictures.keep(campaign, drawn[picture.file])
            self.files.append(kept.file)
            page.illustrations.create(picture=kept, caption=picture.caption)
        announce(campaign.id, "journal", gm_only=True)

    def _fight(self, packed: PackedFight, ids: dict[packs.Key, str]) -> None:
        campaign, book, copies = self.campaign, self.campaign.rulebook, []
        flow = Flow.load(checks.flow(packed.flow, Scope()))

        def here(ref: Ref, value: str, _path: str) -> str:
            return ids.get((ref.table, value), value)

        for each in packed.cast.values():
            sheet = book.admit(map_refs(book.sheet_model.read(each.sheet), here).dump(), each.kind, Random())
            pattern = Character(campaign=campaign, kind=each.kind, sheet=sheet, orders=Orders.read(each.orders).dump())
            copies.append(recruits.fresh_copy(pattern, each.name))
        draft = Encounter(campaign=campaign, local_id=packed.local_id, name=packed.name, status=Status.DRAFT)
        draft.flow = {"pace": flow.pace}
        sitting = Sitting(draft)
        lineup.make_room(sitting.table, len(copies))
        cast = dict(zip(packed.cast, recruits.bring_copies(sitting, copies), strict=True))
        Reading(Sitting(preparation.open_like(sitting, cast, flow, flow)), self.seat).as_json()
