"""Pebbles, the smallest game that the machine can play. Nothing outside this folder knows of it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules import library, profile, sheet
from rules.dice import D6, Sum
from rules.fight import exchange, turns
from rules.fight.commands import Answer
from rules.fight.mechanic import Mechanic
from rules.fight.seen import Api
from rules.fight.states import State
from rules.fight.telling import with_losses
from rules.rulebook import Preset, Rulebook
from rules.schema import Label, Model
from rules.text import msg, named
from rules.thug import Terms
from rules.views import Choice, Gauge

PEBBLES = msg("Pebbles")


class Sheet(sheet.Sheet):
    blank, shelves = {}, {}

    pebbles: Annotated[int, Field(ge=1, le=99), Label(PEBBLES)] = 10
    weapons: Annotated[list[sheet.Weapon], Label(msg("Weapons"))] = []


class Foe(library.Item):
    sheet: Sheet


class Library(library.Library):
    foes: Annotated[list[Foe], Label(msg("Foes"))] = []
    weapons: Annotated[list[sheet.Weapon], Label(msg("Weapons"))] = []


class Profile(profile.Profile):
    actions, initiative, quickness = 2, Sum(), 0
    arms = [profile.Arm(profile.FIST, "Fist", "melee", None, D6, msg("1d6"), 3.5)]
    statuses = profile.USUAL_STATUSES | {"sulking": profile.HealthStatus(msg("Sulking"), msg("{name} sulks."))}

    def __init__(self, sheet, kind):
        self.sheet, self.kind = sheet, kind

    def left(self, tally):
        return max(0, self.sheet.pebbles - tally["lost"])

    def status(self, tally):
        return "ok" if self.left(tally) else "sulking"

    def health(self, tally):
        return {"status": self.status(tally), "pebbles": self.left(tally)}

    def vigour(self, tally):
        return self.left(tally) / self.sheet.pebbles

    def gauges(self, tally):
        return [Gauge("lost", PEBBLES, self.left(tally), self.sheet.pebbles, "life")]

    def wound(self, tally, amount, **_how):
        tally.add("lost", amount)
        return [profile.Loss(PEBBLES, amount, self.left(tally))]

    def heal(self, tally, amount, **_where):
        return tally.give_back("lost", amount)

    def rest(self, tally, days, **_care):
        self.heal(tally, days)

    def derived(self, tally):
        return {}

    def _none(self, *_given):
        return []

    warnings = glance = key_skills = protections = rollable = check = _none


class Exchange(exchange.Exchange):
    """A 3 or more hits, and nothing stops it."""

    initiative_die = action_die = D6
    attack_purposes = {"strike": msg("Throw"), "damage": msg("Damage dice")}
    tie_breaker = PEBBLES

    def round_name(self, number):
        return msg("Bout {number}", number=number)

    def strike(self, blow):
        roll = D6.roll(self.table.rng, faces=blow.dice.get("strike"))
        self.tell(blow, self.threat(blow), roll, self.parties(blow)[0])
        return roll.total + blow.modifier >= 3

    def threat(self, blow):
        attacker, target = self.parties(blow)
        return msg("{name} throws at {target}", name=attacker.name, target=target.name)

    def defences(self, blow):
        return []

    def defend(self, blow, choice, faces):
        return False

    def land(self, blow):
        attacker, target = self.parties(blow)
        roll = D6.roll(self.table.rng, faces=blow.dice.get("damage"))
        hit = msg("{name} is hit", name=target.name)
        self.tell(blow, with_losses(hit, target, self.wound(target, roll.total)), roll, attacker)
        return roll.total

    def can_harm(self, arm, target):
        return True


@dataclass(frozen=True)
class Swing(State):
    key = "wound_up"

    turns: Annotated[int, Api(name="wound_up")] = 0


class WindUp(Answer):
    type: Literal["wind_up"]
    turns: Annotated[int, Field(ge=1, le=3)] = 1


class WindingUp(Mechanic):
    """Each turn of the arm adds one to the next throw."""

    key, commands, fighter_part, template = "winding_up", (WindUp,), Swing, "card.html"

    def play(self, command, viewer):
        actor = self.table.actor
        turns.spend_turn(actor)
        actor.set_state(Swing(command.turns))
        self.table.log.write(msg("{name} winds up.", name=actor.name), actor)

    def aim(self, blow, command):
        blow.modifier += self.table.by_id[blow.attacker].state(Swing).turns

    def launch(self, blow):
        self.table.by_id[blow.attacker].set_state(Swing())

    def show(self, seen, viewer):
        for fighter, shown in self.in_sight(seen):
            shown.parts[self.key] = swing = fighter.state(Swing)
            shown.tags += [named("wound up")] * bool(swing.turns)

    def offer(self, fighter, seen, viewer):
        seen.choices.append(Choice("wind_up", msg("Wind up"), cost=1))


class Pebbles(Rulebook):
    key, title, pitch = "pebbles", PEBBLES, msg("Throw them.")
    thug_example, thug_terms = msg("2 urchin"), Terms((), {})
    presets = {"plain": Preset(msg("Plain"), {})}
    sheet_model = paper_model = Sheet
    library_model, switches_model, exchange_model = Library, Model, Exchange
    mechanics = (WindingUp,)

    def derive(self, sheet, kind):
        return Profile(sheet, kind)

    def complete(self, sheet, kind, rng):
        """There is nothing to roll."""

    def random_sheet(self, rng):
        return {"pebbles": rng.randint(5, 15)}

    def thug_sheet(self, line):
        return {}
