"""What a machine lends its pilot."""

from rules.errors import Refusal
from rules.megaverse.models.sheet import NamedModifier, Sheet
from rules.text import fold, msg


def at_the_controls(pilot: Sheet, machine: Sheet, machine_name: str) -> Sheet:
    """The pilot's sheet with the machine's weapons and punch in place of its own, and its bonuses added."""
    lent = [
        NamedModifier.read({"name": machine_name, "to": key, "value": value}) for key, value in machine.lends if value
    ]
    changes = {
        "weapons": machine.weapons,
        "modifiers": [*pilot.modifiers, *lent],
        "punch": machine.punch or pilot.punch,
        "punch_is_mega": machine.punch_is_mega if machine.punch else pilot.punch_is_mega,
    }
    return pilot.model_copy(update=changes)


def check_mounts(machine: Sheet) -> None:
    """A weapon on a misspelt location could never be silenced."""
    for index, weapon in enumerate(machine.weapons):
        if weapon.location and not location_of(machine, weapon.location):
            cause = msg("This machine has no location called “{name}”.", name=weapon.location)
            raise Refusal(cause, f"weapons.{index}.location")


def location_of(machine: Sheet, id_or_name: str | None) -> str | None:
    """The id of one of its locations."""
    wanted = id_or_name or ""
    return next((spot.id for spot in machine.locations if spot.id == wanted or fold(spot.name) == fold(wanted)), None)
