"""What a power does to its targets. Its dice are rolled once for all of them, and each makes its own save."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from rules.dice import Roll
from rules.errors import Refusal
from rules.fight.flow import Casting, Condition, Fighter
from rules.fight.telling import rolled, with_losses
from rules.megaverse.checks import roll_save
from rules.megaverse.figures import Figures
from rules.megaverse.power import Power
from rules.profile import Effect
from rules.story import Line
from rules.text import Message, Param, Secret, msg, named

if TYPE_CHECKING:
    from rules.megaverse.exchange import Exchange

NO_TARGET = msg("This save has no usual target. Name one.")


def _needed(power: Power, figures: Figures) -> int | None:
    save = figures.saves.get(power.save or "")
    return (power.save_target or save.target) if save else None


def flaw(power: Power, figures: Figures) -> Message | None:
    return NO_TARGET if power.save and not _needed(power, figures) else None


def roll_dice(power: Power, rng: Random, typed: Mapping[str, list[int]]) -> dict[str, Roll]:
    return {use: dice.roll(rng, faces=typed.get(use)) for use, dice in power.dice.items() if use != "save"}


def effect_on(
    power: Power, rolls: Mapping[str, Roll], name: Param, saver: Figures | None, rng: Random, face: int | None = None
) -> Effect:
    """A save spares the target everything, or all but half the damage. With no `saver`, none is made."""
    damage, healing = (max(0, rolls[use].total) if use in rolls else None for use in ("damage", "healing"))
    effect = Effect(damage, power.mega, healing, power.condition_name)
    if not (power.save and saver):
        return effect
    if not (needed := _needed(power, saver)):
        raise Refusal(NO_TARGET, "power")
    roll, saved = roll_save(saver, saver.saves[power.save].bonus, needed, rng, [face] if face else None)
    figures = {"name": name, "total": roll.total, "needed": needed}
    if not saved:
        return replace(effect, save=Line(msg("{name} fails to save, {total} against {needed}", **figures), roll))
    halved = damage // 2 if damage is not None and power.save_halves else None
    return Effect(halved, power.mega, save=Line(msg("{name} saves, {total} against {needed}", **figures), roll))


def release(exchange: "Exchange", caster: Fighter, casting: Casting) -> None:
    table, power = exchange.table, exchange.profile(caster).power(casting.power)
    rolls = roll_dice(power, table.rng, casting.dice)
    faces = dict(zip(casting.targets, casting.dice.get("save", ()), strict=False))
    shields = {target: table.by_id[target].machine or table.by_id[target] for target in casting.targets}
    struck: list[Fighter] = []
    for target_id, shield in shields.items():
        target = table.by_id[target_id]
        saver = None if target is caster or target.is_object else exchange.profile(target).figures
        effect = effect_on(power, rolls, target.name, saver, table.rng, faces.get(target_id))
        if effect.save:
            entry = table.log.write(effect.save.message, target)
            entry.lines = [rolled(effect.save.message, effect.save.roll, target)]
        if effect.damage is not None and shield not in struck:
            struck.append(shield)
            _harm(exchange, caster, shield, power, effect.damage, rolls["damage"])
        if effect.healing is not None:
            _heal(exchange, caster, target, effect.healing, rolls["healing"])
        if effect.condition and target.can_be_attacked:
            condition = _condition(effect.condition, power, table.flow.round)
            target.bear(condition)
            note = exchange.describe(condition)
            table.log.write(msg("{name}: {note}", name=target.name, note=note), target)


def _condition(name: str, power: Power, now: int) -> Condition:
    return Condition(
        name,
        until=now + power.rounds if power.rounds else None,
        modifier=power.modifier,
        damage=power.bleed,
        skips=power.stuns,
        actions=power.extra_actions,
        armour=power.armour,
        full_armour=power.armour,
        mega=power.armour_is_mega,
    )


def _harm(exchange: "Exchange", caster: Fighter, target: Fighter, power: Power, amount: int, roll: Roll) -> None:
    log, before = exchange.table.log, target.status
    losses = exchange.wound(target, amount, mega=power.mega)
    if losses:
        caster.score.dealt += amount
        target.score.taken += amount
    told: Message | int = msg("{dice} M.D.", dice=amount) if power.mega else amount
    what = msg("{name} takes {amount} from {cause}", name=target.name, amount=told, cause=named(power.name))
    news = with_losses(what, target, losses)
    log.write(news, target, tone="hit" if losses else "miss").lines = [rolled(news, roll, caster)]
    log.fall(target, before)


def _heal(exchange: "Exchange", caster: Fighter, target: Fighter, amount: int, roll: Roll) -> None:
    log, before = exchange.table.log, target.status
    healed = target.character.profile.heal(target.character.tally, amount)
    whole = msg("{name} gets back {amount}.", name=target.name, amount=healed)
    news = whole if target.is_pc else Secret(whole, msg("{name} is tended.", name=target.name))
    log.write(news, target, tone="heal").lines = [rolled(news, roll, caster)]
    log.fall(target, before)
