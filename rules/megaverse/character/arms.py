"""A weapon, a fist or a power with its bearer's figures worked in."""

from dataclasses import dataclass, replace

from rules import profile
from rules.dice import NOTHING, Formula, Sum, Term, parse
from rules.megaverse.character.figures import Figures
from rules.megaverse.character.nature import Damage
from rules.megaverse.models.gear import Weapon
from rules.megaverse.models.power import Power
from rules.sheet import reach_phrases
from rules.text import Message, msg, named, signed

HITS_ON, MODERN_HITS_ON = 5, 8


@dataclass(slots=True)
class Arm(profile.Arm):
    """`extra` is added to the damage dice, and `hits_on` is the lowest strike total that does not miss."""

    mega: bool
    blunt: bool
    strike: Sum
    extra: Sum
    hits_on: int
    proficiency: Term
    weapon: Weapon
    can_be_dodged: bool = True
    does_damage: bool = True
    is_tabled: bool = False
    """Its dice are those that the table of strength has for its move, which adds no more."""
    dodge_target: int | None = None
    """With one, no strike is rolled."""

    def dealing(self, dice: Formula, extra: Sum, *, mega: bool) -> "Arm":
        return replace(self, dice=dice, extra=extra, mega=mega, damage=_written(dice, extra, mega=mega))

    def by_strength(self, damage: Damage, figures: Figures) -> "Arm":
        extra = NOTHING if damage.mega else figures.bonus("damage")
        return replace(self.dealing(damage.dice, extra, mega=damage.mega), is_tabled=True)

    @property
    def can_burst(self) -> bool:
        return self.is_ranged and bool(self.weapon.burst)

    def in_a_burst(self) -> "Arm":
        return self.dealing(parse(self.weapon.burst_damage or self.weapon.damage), Sum(), mega=self.mega)

    @property
    def burst_note(self) -> Message | None:
        if not self.can_burst:
            return None
        return msg("burst of {shots}: {damage}", shots=self.weapon.burst or 1, damage=self.in_a_burst().damage)

    @property
    def notes(self) -> list[Message]:
        weapon = self.weapon
        phrases = [
            (weapon.knocks_down, msg("knocks down")),
            *reach_phrases(weapon.range_m, weapon.radius_m),
            (weapon.reload_with, msg("reloads with: {gear}", gear=named(weapon.reload_with or ""))),
        ]
        return [
            *filter(None, [self.burst_note]),
            *map(named, weapon.kinds),
            *(phrase for applies, phrase in phrases if applies),
        ]


def _written(dice: Formula, extra: Sum, *, mega: bool) -> Message:
    written = f"{dice}{signed(extra.total) if extra.total else ''}"
    return msg("{dice} M.D.", dice=written) if mega else msg("{dice}", dice=written)


def of_weapon(weapon: Weapon, figures: Figures) -> Arm:
    dice = parse(weapon.damage)
    is_modern = weapon.reach == "gun" and figures.switches.modern_shooting
    proficiency = figures.proficiency(weapon.proficiency, "strike")
    strike = Sum(
        *(() if is_modern else figures.bonus("strike").terms),
        *(figures.bonus("guns").terms if weapon.reach == "gun" else ()),
        proficiency,
    )
    extra = figures.bonus("damage") if weapon.reach == "melee" and not weapon.mega else Sum()
    is_blast = weapon.blast or bool(weapon.radius_m)
    return Arm(
        id=weapon.id,
        name=weapon.name,
        reach=weapon.reach,
        ammo=weapon.ammo,
        dice=dice,
        damage=_written(dice, extra, mega=weapon.mega),
        mean=(dice.mean + extra.total) * (figures.switches.mdc_ratio if weapon.mega else 1),
        mega=weapon.mega,
        blunt=weapon.blunt or is_blast,
        is_blast=is_blast,
        reload_with=weapon.reload_with,
        range_m=weapon.range_m,
        radius_m=weapon.radius_m,
        proficiency=proficiency,
        weapon=weapon,
        strike=strike,
        extra=extra,
        hits_on=MODERN_HITS_ON if is_modern else HITS_ON,
    )


def of_power(power: Power, figures: Figures) -> Arm:
    """A shot, though not a gun's."""
    shared = power.model_dump(include={"id", "name", "mega", "knocks_down", "range_m", "radius_m"})
    weapon = Weapon.model_construct(**shared, reach="bow", damage=power.damage or "0", kinds=power.all_kinds)
    arm = of_weapon(weapon, figures)
    return replace(
        arm,
        damage=arm.damage if power.damage else msg("no damage"),
        does_damage=bool(power.damage),
        strike=Sum(Term(named(power.name), power.strike_bonus or 0)),
        hits_on=MODERN_HITS_ON if figures.switches.modern_shooting else HITS_ON,
        dodge_target=power.dodge_target,
    )
