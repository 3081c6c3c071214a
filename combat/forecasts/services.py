"""Starting and cancelling a forecast. It plays from a snapshot, and never changes the fight."""

import secrets
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404

from campaigns import jobs
from campaigns.live import announce
from campaigns.locks import locked
from campaigns.models import Library, Seat
from characters.models import Kind
from combat import muster
from combat.forecasts.models import HIGHEST_SEED, RUNS_FOR_EACH_COUNT, UNDER_WAY, USUAL_RUNS, Forecast, Progress
from combat.forecasts.tasks import TOPIC, play_forecast
from combat.models import Encounter, Status
from combat.recruits import original_of
from combat.services import give_command
from combat.sitting import Sitting
from rules import forecast as rules
from rules.errors import Conflict, Refusal
from rules.fight import commands, lineup
from rules.fight.lineup import Add
from rules.text import Message, msg

# The first batch is this many runs divided by the fighters, which is quick at any size.
FIRST_BATCH_FIGHTERS = 100
MOST_FOES = 40


def start_forecast(
    seat: Seat, encounter: Encounter, *, runs: int = USUAL_RUNS, seed: int | None = None, margin: float | None = None
) -> Forecast:
    """With a `margin`, `runs` is the most that it plays."""
    sitting = _sit(seat, encounter)
    if cause := bar_to_forecasting(sitting):
        raise Refusal(cause)
    forecast = _prepare(sitting, runs, seed)
    forecast.margin = margin
    return _queue(seat, forecast)


def bar_to_forecasting(sitting: Sitting) -> Message | None:
    sides = {fighter.side for fighter in sitting.table.flow.fighters if not fighter.is_object}
    lonely = msg("A forecast needs fighters on two sides. Add some first.") if len(sides) < 2 else None
    return _ended(sitting) or lonely


def bar_to_balancing(sitting: Sitting) -> Message | None:
    has_hero = any(fighter.is_pc for fighter in sitting.table.flow.fighters)
    heroless = None if has_hero else msg("There is no player character in this fight. Add the party first.")
    return _ended(sitting) or heroless


def _ended(sitting: Sitting) -> Message | None:
    has_ended = sitting.encounter.status == Status.ENDED
    return msg("This fight has ended. Copy it as a draft to forecast it.") if has_ended else None


def start_balancing(
    seat: Seat,
    encounter: Encounter,
    *,
    foe: str,
    risk: float,
    runs: int = RUNS_FOR_EACH_COUNT,
    seed: int | None = None,
    make_up: bool = False,
) -> Forecast:
    """Search for how many of a foe, added to the fight, give the `risk` that a hero falls."""
    try:
        found = muster.entrants(seat.campaign, foe, make_up=make_up)
    except Refusal as refusal:
        refusal.field, refusal.fields = "foe", {"foe": refusal.message}
        raise
    sitting = _sit(seat, encounter)
    if cause := bar_to_balancing(sitting):
        raise Refusal(cause)
    forecast = _prepare(sitting, runs, seed)
    lineup.make_room(sitting.table, 1)
    most = min(MOST_FOES, commands.MOST_FIGHTERS - len(sitting.table.flow.fighters))
    forecast.foe = _read_foe(sitting, found) | {"most": most}
    forecast.risk, forecast.trying = risk, rules.next_count({}, risk, most)
    return _queue(seat, forecast)


def cancel(seat: Seat, forecast: Forecast) -> None:
    """What has been played so far is kept. A forecast that has stopped stays as it is."""
    with locked(seat.campaign):
        forecast.refresh_from_db()
        if forecast.is_under_way:
            forecast.stop(Progress.CANCELLED)
            forecast.save()
            announce(seat.campaign_id, TOPIC, gm_only=True)


def add_foes(seat: Seat, forecast: Forecast, *, key: UUID) -> Sitting:
    """Bring into the fight the foes that a search came to."""
    if not forecast.answer:
        raise Refusal(msg("This forecast has no foes to add."))
    body = forecast.foe["entrant"] | {"type": "add", "count": forecast.answer}
    return give_command(seat, forecast.encounter, key=key, body=body)


def under_way(seat: Seat) -> Forecast | None:
    return Forecast.objects.filter(encounter__campaign=seat.campaign, status__in=UNDER_WAY).defer("snapshot").first()


def _sit(seat: Seat, encounter: Encounter) -> Sitting:
    encounter.refresh_from_db()
    encounter.campaign = seat.campaign
    return Sitting(encounter)


def _prepare(sitting: Sitting, runs: int, seed: int | None) -> Forecast:
    campaign, table = sitting.campaign, sitting.table
    fighters, library = table.flow.fighters, Library.objects.get(campaign=campaign).entries
    ranked = sorted(fighters, key=lambda fighter: (not fighter.is_pc, fighter.joined))
    return Forecast(
        encounter=sitting.encounter,
        version=sitting.encounter.version,
        runs=runs,
        seed=secrets.randbelow(HIGHEST_SEED) if seed is None else seed,
        sides=list(dict.fromkeys(f.side for f in ranked if not f.is_object)),
        heroes=[[fighter.id, fighter.name] for fighter in fighters if fighter.is_pc],
        untouchable=[fighter.name for fighter in rules.untouchable(table)],
        snapshot=rules.snapshot(table, campaign.system, library, campaign.preset, campaign.house_rules),
        batch=max(1, FIRST_BATCH_FIGHTERS // max(1, len(fighters))),
    )


def _read_foe(sitting: Sitting, found: list[dict[str, Any]]) -> dict[str, Any]:
    try:
        if len(found) != 1:
            raise Refusal(msg("Name one kind of foe."))
        entrant = found[0] | {"side": muster.FOES, "count": 1, "group": True}
        command = Add.read(entrant | {"type": "add"})
        original = original_of(sitting, command)
        if original.kind != Kind.NPC:
            raise Refusal(msg("The foe must be an NPC, and “{name}” is not.", name=original.name))
    except Refusal as refusal:
        raise Refusal(refusal.message, "foe") from None
    copy = original.copy(original.name)
    return {"name": copy.name, "kind": copy.kind, "sheet": copy.sheet, "entrant": entrant}


def _queue(seat: Seat, forecast: Forecast) -> Forecast:
    """The snapshot only reads, so it is taken before the lock."""
    with locked(seat.campaign):
        if other := under_way(seat):
            cause = msg("A forecast of “{fight}” is under way. Wait, or cancel it.", fight=other.encounter.name)
            raise Conflict(cause)
        get_object_or_404(Encounter.objects.only("id"), id=forecast.encounter_id)
        forecast.save()
        announce(seat.campaign_id, TOPIC, gm_only=True)
        jobs.wake_on_commit(play_forecast, forecast.id)
    return forecast
