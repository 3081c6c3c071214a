"""A campaign's calls, as one seat sees them."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.db.models import Q
from django.utils import timezone

from campaigns.models import Seat
from characters.checks import is_dead
from play.calls.chances import Chance, chance_of
from play.calls.forms import AnswerForm
from play.calls.models import Answer, Call, CallQuerySet, Result

PLAYERS_SEE_RESULTS_FOR = timedelta(minutes=2)


@dataclass
class AnswerRow:
    """`chance` is there only while the seat may roll for this character."""

    answer: Answer
    chance: Chance | None
    form: AnswerForm | None = None
    is_dead: bool = False
    """Whether it has died since it was asked, and has not rolled."""


def calls_of(seat: Seat) -> CallQuerySet:
    return Call.objects.visible_to(seat).prefetch_related("answers__character")


def rows_of(seat: Seat, call: Call) -> list[AnswerRow]:
    rows = []
    for answer in call.answers.all():
        character = answer.character
        character.campaign = seat.campaign
        is_waiting = answer.result == Result.WAITING
        has_died = is_waiting and is_dead(character)
        may_roll = is_waiting and not has_died and character.obeys(seat) and not character.deleted
        rows.append(AnswerRow(answer, chance_of(character, call) if may_roll else None, is_dead=has_died))
    return rows


def put_away(seat: Seat, call: Call) -> None:
    """Spare one player the rest of a finished card's time on their screen."""
    cache.set(_put_away_key(seat, call), True, PLAYERS_SEE_RESULTS_FOR.total_seconds())


def _put_away_key(seat: Seat, call: Call) -> str:
    return f"put-away.{call.id}.{seat.id}"


def cards(seat: Seat, refused: AnswerForm | None = None) -> dict[str, Any]:
    """The context of `calls/cards.html`. A GM keeps a finished card until putting it away."""
    calls = calls_of(seat)
    if not seat.is_gm:
        calls = calls.filter(Q(finished=None) | Q(finished__gt=timezone.now() - PLAYERS_SEE_RESULTS_FOR))
    shown = [
        (call, rows_of(seat, call)) for call in calls if not (call.finished and cache.get(_put_away_key(seat, call)))
    ]
    asking = set()
    for call, rows in shown:
        rows.sort(key=lambda row: seat.is_gm or row.answer.character.owner_id != seat.id)
        for row in rows:
            if row.chance:
                is_refused = refused and refused.answer == row.answer
                row.form = refused if is_refused else AnswerForm(None, row.answer, sides=row.chance.sides)
                if not seat.is_gm:
                    asking.add(call.id)
    return {"seat": seat, "cards": shown, "asking": asking}
