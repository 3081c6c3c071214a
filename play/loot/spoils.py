"""Searching the fallen. What goes to the stash leaves the foe's sheet, and the flow keeps a note of it for undo."""

from collections import defaultdict

from campaigns import log
from campaigns.access import require_gm
from campaigns.locks import locked
from campaigns.models import Seat
from characters.models import Character
from combat.models import Encounter, Status
from combat.services import follow_up
from combat.sitting import Sitting
from play.loot.services import open_pack, open_stash, pack_of
from rules.errors import Refusal
from rules.fight.fighter import Fighter
from rules.fight.flow import Flow
from rules.loot import MONEY, Lot, Pack, Pile
from rules.story import Entry
from rules.text import Message, msg

MOST_AT_ONCE = 2000
"""Things in one search, which holds the campaign's lock. The foes past it wait for the next."""


def _spoils(pack: Pack) -> list[Lot]:
    return [lot for lot in pack.lots if lot.shelf in (MONEY, "gear", "weapons")]


def _within_reach(sitting: Sitting, fighter: Fighter) -> list[Lot]:
    row = sitting.rows[fighter.id]
    has_fallen = sitting.encounter.status != Status.DRAFT and not fighter.stands and fighter.out != "fled"
    return _spoils(pack_of(row)) if has_fallen and not (fighter.is_pc or fighter.hidden or row.deleted) else []


def can_be_searched(sitting: Sitting, fighter: Fighter) -> bool:
    """One who is down or has surrendered. A hidden foe cannot, since all can read the stash."""
    return bool(_within_reach(sitting, fighter))


def fallen_foes(sitting: Sitting) -> list[Fighter]:
    """Those who can be searched, but for the heroes' allies: as many as one search takes."""
    fighters = sitting.table.flow.fighters
    friendly = {fighter.side for fighter in fighters if fighter.is_pc}
    foes, things = [], 0
    for fighter in fighters:
        if things < MOST_AT_ONCE and fighter.side not in friendly and (lots := _within_reach(sitting, fighter)):
            foes.append(fighter)
            things += len(lots)
    return foes


def search(seat: Seat, encounter: Encounter, *, fighter: str = "") -> Sitting:
    """Put what one fighter has in the stash, or else what every fallen foe has."""
    require_gm(seat)
    campaign = seat.campaign
    with locked(campaign):
        encounter.refresh_from_db()
        encounter.campaign = campaign
        sitting = Sitting(encounter)
        foes = [sitting.table.find(fighter)] if fighter else fallen_foes(sitting)
        if not foes or not can_be_searched(sitting, foes[0]):
            raise Refusal(msg("There is nothing to take from a fallen foe in plain sight."))
        with open_stash(campaign) as pile:
            for foe in foes:
                foe.might = sitting.table.exchange.might(foe)
                with open_pack(seat, sitting.rows[foe.id]) as pack:
                    lots = _spoils(pack)
                    foe.looted += [(pack.place_of(lot), lot) for lot in lots]
                    for lot in lots:
                        pack.remove(lot)
                        pile.add(lot)
                what = [lot.in_words(campaign.rulebook) for lot in lots]
                sitting.table.log.write(msg("From {name} to the stash: {what}.", name=foe.name, what=what))
        stripped = Sitting(encounter, sitting.table.flow.dump())
        stripped.table.log = sitting.table.log
        stripped.save(msg("the looting"), seat)
        return follow_up(stripped, [sitting.rows[foe.id] for foe in foes])


def give_back(seat: Seat, present: Sitting, earlier: Flow) -> list[Character]:
    """Return to the foes what was looted since the flow was `earlier`, as far as the stash still holds it."""
    counts = {fighter.id: len(fighter.looted) for fighter in earlier.fighters}
    owed = {f: f.looted[counts[f.id] :] for f in present.table.flow.fighters if f.looted and f.id in counts}
    foes, campaign = [foe for foe, lots in owed.items() if lots], present.campaign
    if foes:
        with open_stash(campaign) as pile:
            for foe in foes:
                with open_pack(seat, present.rows[foe.id]) as pack:
                    missing = [lot.in_words(campaign.rulebook) for lot in _return(owed[foe], pile, pack)]
                if missing:
                    news = msg(
                        "What has left the stash does not go back to {name}: {what}.", name=foe.name, what=missing
                    )
                    log.write(campaign, [Entry(news)])
    return [present.rows[foe.id] for foe in foes]


def _return(looted: list[tuple[int, Lot]], pile: Pile, pack: Pack) -> list[Lot]:
    """Gives what is missing."""
    missing = []
    for place, lot in looted:
        if count := pile.withdraw(lot):
            pack.put_back(lot.times(count), place)
        if count < lot.count:
            missing.append(lot.times(lot.count - count))
    return missing


def haul(sitting: Sitting) -> list[Message]:
    """All that this fight has put in the stash, which everybody may know."""
    book, by_name = sitting.campaign.rulebook, defaultdict(list)
    for fighter in sitting.table.flow.fighters:
        for _place, lot in fighter.looted:
            by_name[str(lot.name(book))].append(lot)
    return [lots[0].times(sum(lot.count for lot in lots)).in_words(book) for lots in by_name.values()]
