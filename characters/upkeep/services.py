"""Each change is logged, and is made once however often its `key` is sent."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from random import Random
from uuid import UUID

from campaigns import log
from campaigns.access import require_gm
from campaigns.locks import first_use, locked
from campaigns.models import Seat
from characters.access import require_control
from characters.models import Character, CharacterQuerySet
from characters.services import changing, update_character
from characters.signals import report_change
from rules import upkeep
from rules.errors import Forbidden, Refusal
from rules.story import Entry, Line
from rules.tally import Tally
from rules.text import Message, msg, named, plural

LONGEST_REST = 3650
MOST_HOURS = 72


def tend(seat: Seat, character: Character, *, tending: upkeep.Tending, key: UUID | None = None) -> None:
    with changing(character):
        require_control(seat, character)
        if first_use(seat.campaign, key, [character.local_id, asdict(tending)]):
            tally = character.spent
            _keep(character, tally, upkeep.tend(character.name, character.profile, tally, tending))
            report_change(character.campaign, [character], needs_peace=True)


def use_power(seat: Seat, character: Character, *, power: str, on: UUID | None = None, key: UUID | None = None) -> None:
    """With nobody named, a harmless power works on its user, and a harmful one is only paid for."""
    with changing(character):
        require_control(seat, character)
        if not first_use(seat.campaign, key, [character.local_id, power, str(on)]):
            return
        profile, tally = character.profile, character.spent
        used = profile.own_power(tally, power, "target")
        target = character if on in (None, character.id) else targets_for(seat).filter(id=on).first()
        if target is None:
            raise Refusal(msg("There is no such character in this campaign."), "on")
        if used.harms and on and not seat.is_gm:
            raise Forbidden(msg("Outside a fight, only a game master can turn a harmful power on somebody."))
        _keep(character, tally, upkeep.tend(character.name, profile, tally, upkeep.Tending("use", target=used.id)))
        if on or not used.harms:
            saves = target is not character and target.kind != "object"
            effect = profile.effect(used.id, target.name, target.profile if saves else None, Random())
            tally = target.spent
            _keep(target, tally, upkeep.undergo(target.name, target.profile, tally, effect))
        report_change(character.campaign, list({character, target}), needs_peace=True)


def targets_for(seat: Seat) -> CharacterQuerySet:
    return seat.campaign.characters.visible_to(seat)


def try_to_wake(
    seat: Seat, character: Character, *, care: str, dice: list[int] | None = None, key: UUID | None = None
) -> None:
    require_gm(seat)
    with changing(character):
        if not first_use(seat.campaign, key, [character.local_id, care, dice]):
            return
        name, profile, tally = character.name, character.profile, character.spent
        if not profile.coma(tally):
            raise Refusal(msg("{name} has no coma to be woken from by a roll.", name=name))
        if care not in (cares := [choice.key for choice in profile.cares]):
            raise Refusal(msg("“{given}” is not one of: {limit}.", given=care, limit=cares), "care")
        checks = profile.try_to_wake(tally, care, Random(), dice)
        rolls, chance = [check.roll.total for check in checks], checks[0].target
        if woke := profile.status(tally) == "ok":
            headline = msg("{name} wakes: {rolls} against {chance}", name=name, rolls=rolls, chance=chance)
        else:
            headline = msg("{name} stays in a coma: {rolls} against {chance}", name=name, rolls=rolls, chance=chance)
        lines = [Line(check.label, check.roll) for check in checks]
        _keep(character, tally, [Entry(headline, lines, tone="heal" if woke else "miss")])
        report_change(character.campaign, [character], needs_peace=True)


def switch_modifier(seat: Seat, character: Character, *, name: str, on: bool) -> None:
    """It works in a fight too, and switching to the state that it is in does nothing."""
    with changing(character):
        require_control(seat, character)
        if changes := character.profile.switched(name, on=on):
            update_character(seat, character, sheet=changes)
            who, what = character.name, named(name)
            news = (
                msg("{name} switches on: {modifier}", name=who, modifier=what)
                if on
                else msg("{name} switches off: {modifier}", name=who, modifier=what)
            )
            log.write(character.campaign, [Entry(news, gm_only=not character.is_public)])


def rest(
    seat: Seat,
    characters: Sequence[Character],
    *,
    days: int | None = None,
    care: bool = False,
    key: UUID | None = None,
    hours: int | None = None,
    meditate: bool = False,
) -> None:
    """For some `days` or some `hours`. Everybody rests, or nobody does if one of them is in a fight."""
    require_gm(seat)
    if bool(days) == bool(hours):
        raise Refusal(msg("Rest either for days or for hours."), "days")
    with locked(seat.campaign):
        if not first_use(
            seat.campaign, key, [sorted(each.local_id for each in characters), days, care, hours, meditate]
        ):
            return
        for character in characters:
            with changing(character):
                tally = character.spent
                if days:
                    character.profile.rest(tally, days, care=care)
                else:
                    character.profile.rest_hours(tally, hours or 0, meditate=meditate)
                headline = _rested(character.name, days, hours or 0, meditate=meditate)
                if character.profile.status(tally) != "dead":
                    _keep(character, tally, [Entry(headline, tone="heal")])
        report_change(seat.campaign, characters, needs_peace=True)


def _rested(name: str, days: int | None, hours: int, *, meditate: bool) -> Message:
    if days:
        return plural("{name} rests for {n} day", "{name} rests for {n} days", days, name=name)
    if meditate:
        return plural("{name} meditates for {n} hour", "{name} meditates for {n} hours", hours, name=name)
    return plural("{name} rests for {n} hour", "{name} rests for {n} hours", hours, name=name)


def _keep(character: Character, tally: Tally, entries: list[Entry]) -> None:
    character.tally = tally.dump()
    character.save(update_fields=["tally"])
    told = [replace(entry, gm_only=not character.is_public) for entry in entries]
    log.write(character.campaign, told, addressee=None if character.is_public else character.owner)
