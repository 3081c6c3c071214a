"""A creature given in dice. Its sheet shows one rolled copy, and every numbered copy is rolled afresh."""

import re
from random import Random
from typing import Any

from rules.dice import parse
from rules.megaverse import words
from rules.megaverse.character.figures import Figures
from rules.megaverse.models.sheet import Creature, NamedModifier, Sheet

AS_IMPORTED, AUTO_DODGE = "As imported", "auto_dodge"
ENDURANCE = re.compile(r"pe(?:x([0-9]{1,3}))?")


def roll(creature: Creature, figures: dict[str, Any], rng: Random) -> dict[str, int]:
    """Attributes first, since a formula such as `pe+12` or `pex5` needs the P.E., which `figures` may already hold."""
    rolled: dict[str, int] = {}
    for key in sorted(creature.dice, key=lambda key: key not in words.ATTRIBUTES):
        endurance = (figures | rolled).get("pe") or 0
        formula = ENDURANCE.sub(lambda found, pe=endurance: str(pe * int(found[1] or 1)), creature.dice[key])  # type: ignore[misc]
        rolled[key] = max(1 if key in ("max_hp", "max_mdc") else 0, parse(formula).roll(rng).total)
    return rolled


def roll_afresh(figures: Figures, rng: Random) -> Sheet:
    """The totals that were stated stay the same, whatever attributes come up."""
    sheet = figures.sheet.model_copy(deep=True)
    assert sheet.creature
    assert sheet.attributes
    for key, value in roll(sheet.creature, sheet.attributes.dump(), rng).items():
        setattr(sheet.attributes if key in words.ATTRIBUTES else sheet, key, value)
    totals = {key: figures.bonus(key).total for key in sheet.creature.totals if key != AUTO_DODGE}
    rolled = Figures(sheet, figures.library, figures.switches)
    if AUTO_DODGE in sheet.creature.totals and sheet.auto_dodge is not None:
        sheet.auto_dodge += figures.prowess.total - rolled.prowess.total
    close_gaps(rolled, totals)
    return sheet


def close_gaps(figures: Figures, totals: dict[str, int]) -> None:
    """Make each bonus or save come to its total, by a visible modifier on the sheet. `figures` is then out of date."""
    for key, total in totals.items():
        add_modifier(figures.sheet, key, total - figures.bonus(key).total)


def add_modifier(sheet: Sheet, key: str, value: int) -> None:
    known = next((m for m in sheet.modifiers if m.name == AS_IMPORTED and m.on and (m.save or m.to) == key), None)
    if known:
        known.value += value
    elif value:
        aim = {"to": key} if key in words.MODIFIABLE else {"save": key}
        sheet.modifiers = [*sheet.modifiers, NamedModifier.read({"name": AS_IMPORTED, "value": value, **aim})]
