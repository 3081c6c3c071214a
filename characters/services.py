"""Making, editing and deleting characters. Each change takes the campaign's lock and reads its row again."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, cast
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access import require_gm
from campaigns.journal.links import keep_name
from campaigns.live import announce
from campaigns.locks import first_use, locked
from campaigns.models import Campaign, Seat
from characters.access import require_control, require_maker
from characters.history.services import record, recording
from characters.models import Character, Kind
from characters.signals import report_change
from characters.suits import name_pilot
from rules import sheet as sheets
from rules.errors import Refusal, TooMuch
from rules.orders import Orders
from rules.schema import merge
from rules.text import msg

MOST_CHARACTERS = 20_000


def create_character(
    seat: Seat,
    *,
    name: str,
    kind: str,
    sheet: Any,
    owner: Seat | None = None,
    is_shared: bool = False,
    key: UUID | None = None,
    from_paper: bool = False,
    usual_pilot: Character | None = None,
) -> Character:
    """A player character belongs to the caller, unless a GM names its `owner`.

    A creature's `sheet` that is `from_paper` has the shape of the game's `paper_model`.
    """
    require_maker(seat, kind)
    campaign = seat.campaign
    with locked(campaign):
        if made := _made_already(campaign, key, [seat.id, name, kind, sheet, owner and owner.id, is_shared]):
            return made
        require_room(campaign)
        admit = campaign.rulebook.admit_paper if from_paper and kind != Kind.OBJECT else campaign.rulebook.admit
        stored = admit(sheet, cast("sheets.Kind", kind), Random())
        character = Character(campaign=campaign, name=name, kind=kind, sheet=stored, is_shared=is_shared)
        character.local_id = key.hex if key else character.local_id
        character.owner = seat if kind == Kind.PC else None
        if owner and owner != character.owner:
            _hand_over(seat, character, owner)
        name_pilot(seat, character, usual_pilot)
        character.save()
        record(seat, character, msg("Made the character"))
        report_change(campaign, [character])
    return character


def _made_already(campaign: Campaign, key: UUID | None, request: Any) -> Character | None:
    if key is None:
        return None
    made = campaign.characters.filter(local_id=key.hex)
    return None if first_use(campaign, key, request, made=made) else made.get()


def require_room(campaign: Campaign, count: int = 1) -> None:
    if campaign.characters.roster().count() + count > MOST_CHARACTERS:
        raise TooMuch(msg("A campaign holds at most {most} characters.", most=MOST_CHARACTERS))


def create_at_random(seat: Seat, *, name: str = "", kind: str = Kind.PC, key: UUID | None = None) -> Character:
    """A character ready to play. A player character is named after the caller, unless a name is given."""
    campaign = seat.campaign
    with locked(campaign):
        if made := _made_already(campaign, key, [seat.id, name, kind]):
            return made
        name = name or (str(seat) if kind == Kind.PC else _("Stranger"))
        character = create_character(seat, name=name, kind=kind, sheet=campaign.rulebook.random_sheet(Random()))
        if key:
            character.local_id = key.hex
            character.save(update_fields=["local_id"])
    return character


@contextmanager
def changing(character: Character) -> Iterator[None]:
    """Hold the campaign's lock, with `character` as it now stands."""
    campaign = character.campaign
    with locked(campaign):
        character.refresh_from_db()
        character.campaign = campaign
        if character.deleted:
            raise Refusal(msg("{name} has been deleted.", name=character.name))
        yield


def with_cleared(changes: dict[str, Any]) -> dict[str, Any]:
    """As arguments of `update_character`, where None meant that a thing is taken away."""
    return changes | {"cleared": [name for name, value in changes.items() if value is None]}


def update_character(
    seat: Seat,
    character: Character,
    *,
    name: str | None = None,
    sheet: Any = None,
    orders: Any = None,
    is_shared: bool | None = None,
    is_retired: bool | None = None,
    owner: Seat | None = None,
    usual_pilot: Character | None = None,
    cleared: Collection[str] = (),
) -> None:
    """`sheet` and `orders` hold changes: maps merge key by key, and a list is replaced whole.

    None leaves a thing as it is, unless `cleared` names it: an object's `owner` or `usual_pilot`.
    """
    with changing(character), recording(seat, character):
        require_control(seat, character)
        campaign = character.campaign
        if sheet is not None:
            kind = cast("sheets.Kind", character.kind)
            tally = character.spent
            character.sheet = campaign.rulebook.edit(character.sheet, tally, sheet, kind, Random())
            character.tally = tally.dump()
        if orders is not None:
            character.orders = Orders.read(merge(character.standing_orders.dump(), orders)).dump()
        if owner and owner.pk != character.owner_id:
            _hand_over(seat, character, owner)
        _pair(seat, character, usual_pilot, cleared)
        if is_shared not in (None, character.is_shared):
            require_gm(seat)
            character.is_shared = bool(is_shared)
            announce(campaign.id, "characters")  # Those who can no longer read it must hear of that too.
        character.is_retired = character.is_retired if is_retired is None else is_retired
        if name and name != character.name:
            keep_name(campaign, character.name, character=character.local_id)
            character.name = name
        character.save()
        report_change(campaign, [character])


def _pair(seat: Seat, machine: Character, pilot: Character | None, cleared: Collection[str]) -> None:
    if pilot or "usual_pilot" in cleared:
        name_pilot(seat, machine, pilot)
    if "owner" in cleared and machine.owner_id:
        if machine.kind != Kind.OBJECT:
            raise Refusal(msg("Choose somebody who plays in this campaign."), "owner")
        _hand_over(seat, machine, None)


def _hand_over(seat: Seat, character: Character, owner: Seat | None) -> None:
    require_gm(seat)
    if character.kind == Kind.NPC:
        raise Refusal(msg("Only a player character or an object has a player."), "owner")
    if owner and (owner.campaign_id != seat.campaign_id or not owner.plays):
        raise Refusal(msg("Choose somebody who plays in this campaign."), "owner")
    if character.owner_id and not character.is_public:
        announce(seat.campaign_id, "characters", gm_only=True, also=[character.owner_id])
    character.owner = owner


def delete_character(seat: Seat, character: Character) -> None:
    with changing(character):
        require_control(seat, character)
        character.deleted = timezone.now()
        character.save(update_fields=["deleted"])
        record(seat, character, msg("Deleted the character"))
        report_change(character.campaign, [character])


def restore_character(seat: Seat, character: Character) -> None:
    with locked(seat.campaign):
        character.refresh_from_db()
        require_control(seat, character)
        if character.has_departed:
            raise Refusal(msg("{name} has left for another campaign.", name=character.name))
        if character.deleted:
            require_room(seat.campaign)
            character.deleted = None
            character.save(update_fields=["deleted"])
            record(seat, character, msg("Restored the character"))
            report_change(seat.campaign, [character])
