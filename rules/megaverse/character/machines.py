"""What a machine lends its pilot."""

from collections.abc import Collection

from rules.errors import Refusal
from rules.megaverse.character.figures import Figures
from rules.megaverse.character.spots import called, spots_of
from rules.megaverse.models.gains import Gains
from rules.megaverse.models.sheet import NamedModifier, Sheet
from rules.text import fold, msg


def at_the_controls(pilot: Sheet, machine: Sheet, machine_name: str) -> Sheet:
    """The pilot's sheet with the machine's weapons, punch and speeds in place of its own, and its bonuses added."""
    lent = [
        NamedModifier.read({"name": machine_name, "to": key, "value": value}) for key, value in machine.lends if value
    ]
    changes = {
        "weapons": machine.weapons,
        "modifiers": [*pilot.modifiers, *lent],
        "punch": machine.punch or pilot.punch,
        "punch_is_mega": machine.punch_is_mega if machine.punch else pilot.punch_is_mega,
        "speed_kmh": pilot.speed_kmh if machine.speed_kmh is None else machine.speed_kmh,
        "fly_kmh": machine.fly_kmh,
    }
    return pilot.model_copy(update=changes)


def drills(pilot: Figures, names: Collection[str]) -> list[Gains]:
    """What training adds in a machine that goes by these names. Only the best of each grade counts."""
    degrees = {"basic": 0, "elite": 0}
    for row in pilot.sheet.machine_training:
        is_elite = row.grade == "elite" and fold(row.machine or "") in map(fold, names)
        for grade in ("basic", "elite") if is_elite else ("basic",):
            degrees[grade] = max(degrees[grade], pilot.degree(row.learned_at))
    return [drill for drill in pilot.library.drills if drill.degree <= degrees[drill.grade]]


def check_mounts(machine: Sheet) -> None:
    """A weapon on a misspelt location could never be silenced."""
    for index, weapon in enumerate(machine.weapons):
        if weapon.location and not location_of(machine, weapon.location):
            cause = msg("This machine has no location called “{name}”.", name=weapon.location)
            raise Refusal(cause, f"weapons.{index}.location")


def location_of(machine: Sheet, id_or_name: str | None) -> str | None:
    """The id of one of its locations."""
    return next((spot.id for spot in called(spots_of(machine), id_or_name)), None)
