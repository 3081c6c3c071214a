"""Opening a game night, closing it, and keeping its recap."""

from django.utils import timezone

from campaigns import log
from campaigns.access import require_gm
from campaigns.journal.models import Page
from campaigns.journal.services import create_page
from campaigns.live import announce
from campaigns.locks import locked
from campaigns.models import Seat
from characters.awards.deeds import pay_deeds
from play.markdown import escape
from play.nights import recap
from play.nights.models import Night
from rules.errors import Conflict
from rules.story import Entry
from rules.text import Param, msg


def open_night(seat: Seat, *, name: str = "") -> Night:
    require_gm(seat)
    campaign = seat.campaign
    with locked(campaign):
        if campaign.nights.filter(closed=None).exists():
            raise Conflict(msg("A game night is already open. Close it first."))
        night = campaign.nights.create(name=name, number=campaign.nights.count() + 1)
        log.write(campaign, [Entry(msg("The table opens: {night}", night=_title(night)), tone="round")])
        announce(campaign.id, "nights")
    return night


def close_night(seat: Seat, night: Night, *, pay: bool = True) -> Night:
    """Write the recap and, with `pay`, turn the jotted deeds into an award. A closed night stays as it is."""
    require_gm(seat)
    campaign = seat.campaign
    with locked(campaign):
        night.refresh_from_db()
        if night.closed:
            return night
        night.recap, night.closed = recap.compose(night), timezone.now()
        if pay and campaign.game.has_xp:
            night.award = pay_deeds(seat, key=night.id, reason=str(night))
        night.save()
        log.write(campaign, [Entry(msg("The table closes: {night}", night=_title(night)), tone="round")])
        announce(campaign.id, "nights")
    return night


def keep_recap(seat: Seat, night: Night) -> Page:
    """Copy the recap to a page of the journal that all can read, in the language of the GM who asks."""
    require_gm(seat)
    if not night.closed:
        raise Conflict(msg("Close the game night before you keep its recap."))
    blocks = (
        "\n".join([f"## {escape(section.title)}", "", *(f"- {escape(line)}" for line in section.lines)])
        for section in recap.read(night)
    )
    return create_page(seat, title=str(night), text="\n\n".join(blocks))


def _title(night: Night) -> Param:
    return night.name or msg("Game night {number}", number=night.number)
