"""A machine and its usual pilot, who are shown as one."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Seat
from characters.access import require_control
from characters.models import Character, CharacterQuerySet, Kind
from rules.errors import Refusal
from rules.profile import Arm, Profile
from rules.text import msg
from rules.views import Gauge, Stat

MOST_SHOWN = 10


@dataclass
class Pairing:
    pilot: Character
    machine: Character

    @cached_property
    def profile(self) -> Profile:
        return self.pilot.profile.at_the_controls(self.machine.profile, self.machine.name)

    @property
    def gauges(self) -> list[Gauge]:
        return self.machine.profile.gauges(self.machine.spent)

    @property
    def glance(self) -> list[Stat]:
        return self.profile.glance(self.pilot.spent)

    @property
    def arms(self) -> list[tuple[Arm, int | None]]:
        return [(arm, arm.shots_left(self.machine.spent)) for arm in self.profile.arms]


def pairings(seat: Seat, character: Character) -> list[Pairing]:
    """Those that a character is part of, where the seat may read both."""
    readable = seat.campaign.characters.visible_to(seat).active()
    if character.kind == Kind.OBJECT:
        pilots = readable.filter(local_id=character.usual_pilot) if character.usual_pilot else []
        found = [Pairing(pilot, character) for pilot in pilots]
    else:
        machines = readable.filter(kind=Kind.OBJECT, usual_pilot=character.local_id)[:MOST_SHOWN]
        found = [Pairing(character, machine) for machine in machines]
    return [each for each in found if each.machine.profile.seats]


def pilots_for(seat: Seat) -> CharacterQuerySet:
    """Those whom a seat can name."""
    everybody = seat.campaign.characters.roster().exclude(kind=Kind.OBJECT)
    return everybody if seat.is_gm else everybody.filter(owner=seat)


def name_pilot(seat: Seat, machine: Character, pilot: Character | None) -> None:
    if pilot and pilot.local_id != machine.usual_pilot:
        if not machine.profile.seats:
            raise Refusal(msg("Only an object with seats has a pilot."), "usual_pilot")
        if pilot.kind == Kind.OBJECT or pilot.campaign_id != machine.campaign_id:
            raise Refusal(msg("The pilot is a character of this campaign, and no object."), "usual_pilot")
        require_control(seat, pilot)
    machine.usual_pilot = pilot.local_id if pilot else ""
