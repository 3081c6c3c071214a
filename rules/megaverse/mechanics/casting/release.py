"""A power, now paid for, reaches its targets."""

from rules.dice import Roll
from rules.fight.fighter import Condition, Fighter
from rules.fight.telling import rolled, with_losses
from rules.megaverse.character.effects import effect_on, roll_dice
from rules.megaverse.fighting.referee import Referee, profile_of
from rules.megaverse.fighting.wards import Ward
from rules.megaverse.mechanics.casting.incantation import Incantation
from rules.megaverse.models.power import Power
from rules.text import Message, Secret, msg, named


def release(exchange: Referee, caster: Fighter, casting: Incantation) -> None:
    table, power = exchange.table, profile_of(caster).power(casting.power)
    rolls = roll_dice(power, table.rng, casting.dice)
    faces = dict(zip(casting.targets, casting.dice.get("save", ()), strict=False))
    shields = {target: table.by_id[target].shield for target in casting.targets}
    struck: list[Fighter] = []
    for target_id, shield in shields.items():
        target = table.by_id[target_id]
        saver = None if target is caster or target.is_object else profile_of(target).figures
        effect = effect_on(power, rolls, target.name, saver, table.rng, faces.get(target_id))
        if effect.save:
            entry = table.log.write(effect.save.message, target)
            entry.lines = [rolled(effect.save.message, effect.save.roll, target)]
        if effect.damage is not None and shield not in struck:
            struck.append(shield)
            _harm(exchange, caster, shield, power, amount=effect.damage, roll=rolls["damage"])
        if effect.healing is not None:
            _heal(exchange, caster, target, effect.healing, rolls["healing"])
        if effect.condition and target.can_be_attacked:
            condition = _condition(effect.condition, power, table.flow.round)
            target.bear(condition)
            note = exchange.describe(condition)
            table.log.write(msg("{name}: {note}", name=target.name, note=note), target)


def _condition(name: str, power: Power, now: int) -> Condition:
    condition = Condition(
        name,
        until=now + power.rounds if power.rounds else None,
        modifier=power.modifier,
        damage=power.bleed,
        skips=power.stuns,
        actions=power.extra_actions,
    )
    condition.set_state(Ward(power.armour, power.armour, power.armour_is_mega))
    return condition


def _harm(exchange: Referee, caster: Fighter, target: Fighter, power: Power, *, amount: int, roll: Roll) -> None:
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


def _heal(exchange: Referee, caster: Fighter, target: Fighter, amount: int, roll: Roll) -> None:
    log, before = exchange.table.log, target.status
    healed = target.character.profile.heal(target.character.tally, amount)
    whole = msg("{name} gets back {amount}.", name=target.name, amount=healed)
    news = whole if target.is_pc else Secret(whole, msg("{name} is tended.", name=target.name))
    log.write(news, target, tone="heal").lines = [rolled(news, roll, caster)]
    log.fall(target, before)
