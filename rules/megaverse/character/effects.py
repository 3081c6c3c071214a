"""What a power does to its targets. Its dice are rolled once for all of them, and each makes its own save."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from rules.dice import Roll
from rules.errors import Refusal
from rules.megaverse.character.checks import roll_save
from rules.megaverse.character.figures import Figures
from rules.megaverse.models.power import Power
from rules.profile import Effect
from rules.story import Line
from rules.text import Message, Param, msg

NO_TARGET = msg("This save has no usual target. Name one.")


def as_cast_by(power: Power, caster: Figures) -> Power:
    """At the caster's level, and with its spell strength."""
    power = power.at_level(caster.level)
    if power.save == "magic" and caster.sheet.spell_strength and not power.save_target:
        return power.model_copy(update={"save_target": caster.sheet.spell_strength})
    return power


def save_needed(power: Power, figures: Figures) -> int | None:
    save = figures.saves.get(power.save or "")
    return (power.save_target or save.target) if save else None


def flaw(power: Power, figures: Figures) -> Message | None:
    return NO_TARGET if power.save and not save_needed(power, figures) else None


def roll_dice(power: Power, rng: Random, typed: Mapping[str, list[int]]) -> dict[str, Roll]:
    return {
        use: dice.roll(rng, faces=typed.get(use)) for use, dice in power.dice.items() if use in ("damage", "healing")
    }


def effect_on(
    power: Power, rolls: Mapping[str, Roll], name: Param, saver: Figures | None, rng: Random, face: int | None = None
) -> Effect:
    """A save spares the target everything, or all but half the damage. With no `saver`, none is made."""
    damage, healing = (max(0, rolls[use].total) if use in rolls else None for use in ("damage", "healing"))
    effect = Effect(damage, power.mega, healing, power.condition_name, kinds=power.all_kinds, lasting=power.lasting)
    if not (power.save and saver):
        return effect
    if not (needed := save_needed(power, saver)):
        raise Refusal(NO_TARGET, "power")
    roll, saved = roll_save(saver, saver.saves[power.save].bonus, needed, rng, [face] if face else None)
    figures = {"name": name, "total": roll.total, "needed": needed}
    if not saved:
        return replace(effect, save=Line(msg("{name} fails to save, {total} against {needed}", **figures), roll))
    halved = damage // 2 if damage is not None and power.save_halves else None
    line = Line(msg("{name} saves, {total} against {needed}", **figures), roll)
    return Effect(halved, power.mega, save=line, kinds=power.all_kinds, is_resisted=True)
