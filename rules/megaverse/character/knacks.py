"""The moves that a character has, as its sheet lists them."""

from collections.abc import Mapping

from rules.megaverse import words
from rules.megaverse.character.figures import Figures
from rules.text import Message, msg, signed
from rules.views import Stat

DICE = {"kick": msg("Kick"), "leap_kick": msg("Leap kick"), "throw": msg("Throw")}
TABLED = {"restrained": msg("Restrained punch"), "power": msg("Power blow")}
RANGES = {"knockout": msg("Knockout from"), "death_blow": msg("Death blow from")}


def listed(figures: Figures, *, critical_from: int, punch: Stat, tabled: Mapping[str, Message]) -> list[Stat]:
    """`tabled` has the damage of each blow that the table of strength gives."""
    sheet = figures.sheet
    found = [Stat("critical", msg("Critical from"), str(critical_from))]
    found += [Stat(key, label, str(face)) for key, label in RANGES.items() if (face := figures.trained(key))]
    if sheet.punch or sheet.punch_is_mega or "full" in tabled:
        found.append(punch)
    found += [Stat(key, label, tabled[key]) for key, label in TABLED.items() if key in tabled]
    found += [
        Stat(key, label, dice) for key, label in DICE.items() if (dice := tabled.get(key) or figures.trained(key))
    ]
    for key in ("disarm", "pull") if figures.training else ():
        found.append(Stat(key, words.MODIFIABLE[key], signed(figures.bonus(key).total), figures.bonus(key)))
    if figures.trained("paired"):
        found.append(Stat("paired", msg("Paired weapons"), msg("Yes")))
    if sheet.horror_factor:
        found.append(Stat("horror_factor", msg("Horror factor"), str(sheet.horror_factor)))
    return found
