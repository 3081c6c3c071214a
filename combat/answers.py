"""Takes the answer to a question that came up a socket. A page posts whatever is not taken, and so learns why."""

import logging
from uuid import UUID

from django.db import close_old_connections
from django.db.models import QuerySet
from django.http import QueryDict

from accounts.prepared import Prepared
from campaigns.models import Seat
from combat import services
from combat.command_form import CommandForm
from combat.easel import Reader, lasting_sessions
from combat.models import encounters
from rules.errors import Refusal

logger = logging.getLogger(__name__)


@Prepared
def _seats(seat_id: UUID) -> QuerySet[Seat]:
    return Seat.objects.select_related("campaign", "user").filter(id=seat_id)


def take(reader: Reader, encounter_id: UUID, key: str, posted: str) -> bool:
    """`posted` is what the form would post. This is a request's work, and tidies the connections as one does."""
    try:
        return _take(reader, encounter_id, QueryDict(f"{posted}&key={key}"))
    except Refusal:
        return False
    except Exception as error:  # noqa: BLE001 (if the post fails too, that is reported in full)
        logger.warning("An answer in %s was not taken from its socket: %r", encounter_id, error)
        return False
    finally:
        close_old_connections()


def _take(reader: Reader, encounter_id: UUID, posted: QueryDict) -> bool:
    seat, encounter = _seats.first(reader.seat.id), encounters.first(encounter_id)
    if not (seat and encounter and encounter.campaign_id == seat.campaign_id and encounter.is_visible_to(seat)):
        return False
    if reader.is_screen or not reader.is_still(seat, lasting_sessions([reader])):
        return False
    reader.attend(seat.user)
    form = CommandForm(posted, seat.campaign.game.exchange_model.action_die.highest)
    if not form.is_valid() or form.changes_nothing:
        return False
    services.give_command(seat, encounter, key=form.cleaned_data["key"], body=form.command())
    return True
