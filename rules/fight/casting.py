"""Casting takes a power's number of actions, turn by turn. Nothing is paid until it goes off."""

from typing import Any

from rules.errors import Refusal
from rules.fight import commands, lineup, turns
from rules.fight.flow import Casting, Fighter
from rules.fight.table import Table, Viewer
from rules.profile import Power
from rules.text import Secret, msg, named, plural


def powers_of(fighter: Fighter) -> list[Power]:
    return fighter.character.profile.powers(fighter.character.tally)


def in_progress(fighter: Fighter) -> Power | None:
    casting = fighter.casting
    return next((power for power in powers_of(fighter) if power.id == casting.power), None) if casting else None


def proposal(fighter: Fighter) -> dict[str, Any] | None:
    if not (fighter.casting and in_progress(fighter)):
        return None
    if fighter.opening == "ranged":
        return {"type": "decline"}
    return {"type": "cast", "power": fighter.casting.power, "targets": fighter.casting.targets}


def cast(table: Table, command: commands.Cast, viewer: Viewer) -> None:
    caster = table.by_id[table.flow.turn or ""]
    power = caster.character.profile.own_power(caster.character.tally, command.power, "power")
    if caster.opening == "ranged":
        raise Refusal(turns.SHOT_OR_PASS, "type")
    if power.shortfall:
        raise Refusal(power.shortfall, "power")
    if caster.casting and caster.casting.power != power.id:
        interrupt(table, caster)
    casting = caster.casting or Casting(power.id, [] if power.harms else [caster.id])
    if command.targets:
        _aim(casting, [_target(table, wanted, viewer).id for wanted in dict.fromkeys(command.targets)])
    if not casting.targets:
        raise Refusal(msg("Choose at least one target."), "targets")
    casting.dice |= {str(purpose): faces for purpose, faces in command.dice.items()}
    _verify_dice(power, casting)
    if caster.hidden:
        lineup.reveal(table, caster)
    turns.spend_turn(caster)
    casting.done, casting.vigour = casting.done + 1, _vigour(caster)
    caster.casting = casting if casting.done < power.actions else None
    if caster.casting:
        news = plural(
            "{name} is casting {power}: {n} action to go.",
            "{name} is casting {power}: {n} actions to go.",
            power.actions - casting.done,
            name=caster.name,
            power=named(power.name),
        )
        table.log.write(news, caster)
    else:
        _release(table, caster, power, casting)


def _aim(casting: Casting, targets: list[str]) -> None:
    """Saves that were typed ahead go with the targets that they were typed for."""
    if targets != casting.targets:
        casting.targets = targets
        casting.dice.pop("save", None)


def _target(table: Table, wanted: str, viewer: Viewer) -> Fighter:
    target = table.find(wanted, "targets", viewer)
    if not target.can_be_attacked:
        raise Refusal(msg("{name} is out of any power’s reach.", name=viewer.reads(target.name)), "targets")
    return target


def _verify_dice(power: Power, casting: Casting) -> None:
    for purpose, faces in casting.dice.items():
        field = f"dice.{purpose}"
        if purpose not in power.dice:
            raise Refusal(msg("This power rolls no such dice."), field)
        if purpose == "save" and len(faces) != len(casting.targets):
            raise Refusal(msg("Type one save for each target."), field)
        for roll in [[face] for face in faces] if purpose == "save" else [faces]:
            power.dice[purpose].verify(roll, field)


def _release(table: Table, caster: Fighter, power: Power, casting: Casting) -> None:
    caster.character.tally.add(power.pool.key, power.cost)
    what = msg("{name} casts {power}", name=caster.name, power=named(power.name))
    left = msg("{layer} {left} left", layer=power.pool.label, left=power.pool.left - power.cost)
    whole = msg("{headline} ({notes})", headline=what, notes=left)
    table.log.write(whole if caster.is_pc else Secret(whole, what), caster)
    table.exchange.release(caster, casting)


def interrupt(table: Table, fighter: Fighter) -> None:
    if fighter.casting:
        fighter.casting = None
        table.log.afterwards(msg("{name} loses the power being cast.", name=fighter.name), fighter, "miss")


def tidy(table: Table) -> None:
    """A casting is lost with a wound to the body, or with the last of its targets, or once it cannot be paid for."""
    for fighter in table.flow.fighters:
        if not (casting := fighter.casting):
            continue
        power, before, casting.vigour = in_progress(fighter), casting.vigour, _vigour(fighter)
        aimed_at = (table.by_id.get(target) for target in casting.targets)
        _aim(casting, [t.id for t in aimed_at if t and t.can_be_attacked and not (t.hidden and fighter.is_pc)])
        if not (power and casting.targets and fighter.can_act) or power.shortfall or casting.vigour < before:
            interrupt(table, fighter)
            continue
        try:
            _verify_dice(power, casting)
        except Refusal:  # The sheet was edited since the faces were typed.
            casting.dice = {}


def _vigour(fighter: Fighter) -> float:
    return fighter.character.profile.vigour(fighter.character.tally)
