"""Searching the fallen. What goes to the stash leaves the foe's sheet, so it can be taken only once."""

from campaigns import log
from campaigns.access import require_gm
from campaigns.locks import locked
from campaigns.models import Seat
from characters.loot.services import open_pack, open_stash, pack_of
from characters.signals import report_change
from combat.models import Encounter, Status
from combat.sitting import Sitting
from rules.errors import Refusal
from rules.fight.flow import Fighter
from rules.loot import MONEY, Lot, Pack
from rules.story import Entry
from rules.text import msg


def _spoils(pack: Pack) -> list[Lot]:
    return [lot for lot in pack.lots if lot.shelf in (MONEY, "gear", "weapons")]


def can_be_searched(sitting: Sitting, fighter: Fighter) -> bool:
    """A hidden foe cannot, since all can read the stash."""
    row = sitting.rows[fighter.id]
    has_fallen = sitting.encounter.status != Status.DRAFT and fighter.status != "ok" and fighter.out != "fled"
    return has_fallen and not (fighter.is_pc or fighter.hidden or row.deleted) and bool(_spoils(pack_of(row)))


def fallen_foes(sitting: Sitting) -> list[Fighter]:
    """Those who can be searched, but for the heroes' allies."""
    fighters = sitting.table.flow.fighters
    friendly = {fighter.side for fighter in fighters if fighter.is_pc}
    return [fighter for fighter in fighters if fighter.side not in friendly and can_be_searched(sitting, fighter)]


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
        entries = []
        with open_stash(campaign) as pile:
            for foe in foes:
                with open_pack(seat, sitting.rows[foe.id]) as pack:
                    lots = _spoils(pack)
                    for lot in lots:
                        pack.remove(lot)
                        pile.add(lot)
                what = [lot.in_words(campaign.rulebook) for lot in lots]
                entries.append(Entry(msg("From {name} to the stash: {what}.", name=foe.name, what=what)))
        log.write(campaign, entries)
        report_change(campaign, [sitting.rows[foe.id] for foe in foes])
        encounter.refresh_from_db()
        return Sitting(encounter)
