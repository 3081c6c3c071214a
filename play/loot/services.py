"""Each move takes from one place and adds to another in one transaction, and is logged in one sentence."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from uuid import UUID, uuid5

from campaigns import log
from campaigns.access import require_gm
from campaigns.live import announce
from campaigns.locks import first_use, locked
from campaigns.models import Campaign, Seat
from characters.access import require_control
from characters.history.services import recording
from characters.models import Character, Kind
from characters.signals import report_change
from play.loot.models import Stash
from rules import loot
from rules.errors import Forbidden, Refusal
from rules.loot import MONEY, Lot, Pack, Pile
from rules.story import Entry
from rules.text import Message, Param, Secret, msg

STASH, NOWHERE = "stash", "nowhere"


def stash_of(campaign: Campaign) -> Pile:
    return Pile(Stash.objects.filter(campaign=campaign).values_list("lots", flat=True).first() or [])


def pack_of(character: Character) -> Pack:
    return Pack(character.campaign.rulebook, character.sheet, character.spent)


@contextmanager
def open_stash(campaign: Campaign) -> Iterator[Pile]:
    """Use it under the campaign's lock."""
    pile = stash_of(campaign)
    yield pile
    Stash.objects.update_or_create(campaign=campaign, defaults={"lots": pile.dump()})
    announce(campaign.id, "stash")


@contextmanager
def open_pack(seat: Seat, character: Character) -> Iterator[Pack]:
    """Use it under the campaign's lock, with a character that was read under it, and then report the change.

    For a numbered copy, of which hundreds may be looted at once, the log is history enough.
    """
    with nullcontext() if character.is_copy else recording(seat, character):
        pack = pack_of(character)
        yield pack
        if character.is_copy:
            character.sheet_at_first = character.sheet_at_first or character.sheet
        character.sheet, character.tally = pack.sheet, pack.tally.dump()
        character.save(update_fields=["sheet", "sheet_at_first", "tally"])


def require_player(seat: Seat) -> None:
    if not seat.plays:
        raise Forbidden(msg("A spectator cannot hand things over."))


def hand_over(
    seat: Seat, *, key: UUID, source: str, to: str, shelf: str, lot: str, had: int, count: int | None = None
) -> None:
    """`source` and `to` are each a character's id or `STASH`. A GM drops from the stash by handing to `NOWHERE`."""
    require_player(seat)
    campaign = seat.campaign
    with locked(campaign):
        if not first_use(campaign, key, [seat.id, source, to, shelf, lot, had, count]):
            return
        giver = None if source == STASH else _character(seat, source, "source")
        taker = None if to in (STASH, NOWHERE) else _character(seat, to, "to")
        _authorise(seat, giver, taker, to)
        with open_pack(seat, giver) if giver else open_stash(campaign) as origin:
            if isinstance(origin, Pile) and _is_new_move(seat, [to, lot, had, count]):
                moved = loot.take_a_share(origin, campaign.rulebook, shelf=shelf, lot_id=lot, count=count, had=had)
            else:
                moved = loot.take(origin, shelf=shelf, lot_id=lot, count=count, had=had)
        if to != NOWHERE:
            with open_pack(seat, taker) if taker else open_stash(campaign) as destination:
                destination.add(moved)
        concerned = [each for each in (giver, taker) if each]
        is_secret = bool(giver and taker and not giver.is_public and not taker.is_public)
        log.write(campaign, [Entry(_told(giver, taker, moved.in_words(campaign.rulebook)), gm_only=is_secret)])
        if concerned:
            report_change(campaign, concerned)


def _is_new_move(seat: Seat, move: list[object]) -> bool:
    """One that this seat has made before may come from a second tab, so it needs the stack to be as it was seen."""
    return first_use(seat.campaign, uuid5(seat.id, str(move)), move)


def _character(seat: Seat, given: str, field: str) -> Character:
    try:
        character = Character.objects.visible_to(seat).get(id=UUID(given))
    except (ValueError, Character.DoesNotExist):
        raise Refusal(msg("Choose the stash or a character of this campaign."), field) from None
    character.campaign = seat.campaign
    return character


def _authorise(seat: Seat, giver: Character | None, taker: Character | None, to: str) -> None:
    if actor := giver or taker:
        require_control(seat, actor)
    if to == NOWHERE:
        require_gm(seat)
        if giver:
            raise Refusal(msg("Only what is in the stash can be dropped."), "to")
    elif giver == taker:
        raise Refusal(msg("It is there already."), "to")
    if taker and taker.kind != Kind.PC:
        require_gm(seat)
    if taker and taker.kind == Kind.OBJECT:
        raise Refusal(msg("An object cannot carry anything."), "to")


def _name(character: Character) -> Param:
    return character.name if character.is_public else Secret[Param](character.name, msg("Someone"))


def _told(giver: Character | None, taker: Character | None, what: Message) -> Message:
    if giver and taker:
        return msg("{giver} hands {what} to {taker}.", giver=_name(giver), what=what, taker=_name(taker))
    if giver:
        return msg("{name} puts {what} in the stash.", name=_name(giver), what=what)
    if taker:
        return msg("{name} takes {what} from the stash.", name=_name(taker), what=what)
    return msg("Dropped from the stash: {what}.", what=what)


def stock(seat: Seat, *, key: UUID, name: str = "", count: int = 1, kg: float = 0, money: int = 0) -> None:
    """Add an item, money or both. A name that the library has stands for its weapon, armour or gear."""
    require_gm(seat)
    campaign = seat.campaign
    with locked(campaign):
        if not first_use(campaign, key, [STASH, name, count, kg, money]):
            return
        lots = [loot.lot_called(campaign.rulebook, name, count, kg)] if name else []
        lots += [Lot(shelf=MONEY, count=money)] if money else []
        if not lots:
            raise Refusal(msg("Name an item, or type an amount of money."), "name")
        with open_stash(campaign) as pile:
            for lot in lots:
                pile.add(lot)
        what = [lot.in_words(campaign.rulebook) for lot in lots]
        log.write(campaign, [Entry(msg("Added to the stash: {what}.", what=what))])
