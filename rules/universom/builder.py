"""The steps of Universom's guided builder."""

from dataclasses import dataclass
from random import Random
from typing import Any

from rules.dice import Sum
from rules.steps import BuilderStep, Pick, Rolled, RolledStep
from rules.story import Line
from rules.tally import Tally
from rules.text import Message, msg, named, plural, signed
from rules.universom import creation, words
from rules.universom.creation import ATTRIBUTE_DICE, BEAUTY_DICE, BLOCK, CREATION_POINTS
from rules.universom.library import EthnicGroup, Species
from rules.universom.profile import Profile
from rules.views import Stat


def _figure(name: Message, value: int | str) -> Message:
    return msg("{name} {value}", name=name, value=value)


class Attributes(RolledStep):
    key, title, fields = "attributes", msg("Attributes"), ("attributes",)
    help = msg("Each attribute is 2d8+2, and beauty is 5d10. Roll them here, or type what your own dice showed.")
    dice = msg("Roll the attributes")

    def roll(self, profile: Profile, rng: Random) -> Rolled:
        names = words.ATTRIBUTES | {"beauty": words.BEAUTY}
        rolls = {key: (BEAUTY_DICE if key == "beauty" else ATTRIBUTE_DICE).roll(rng) for key in names}
        return Rolled(
            {"attributes": {key: roll.total for key, roll in rolls.items()}},
            [_figure(names[key], roll.total) for key, roll in rolls.items()],
            [Line(names[key], roll) for key, roll in rolls.items()],
        )

    def figures(self, profile: Profile) -> list[Stat]:
        figures = profile.figures
        sums = [(key, words.ATTRIBUTES[key], found) for key, found in figures.attributes.items()]
        sums += [("physique", msg("Physique"), figures.physique)] if sums else []
        return [Stat(key, label, str(max(0, found.total)), found) for key, label, found in sums]

    def lacks(self, profile: Profile) -> Message | None:
        needed = creation.needed_attributes(profile.figures.library, profile.kind)
        blank = [words.ATTRIBUTES[key] for key in needed if key not in profile.figures.attributes]
        return msg("Roll or type these attributes first: {names}.", names=blank) if blank else None


def _modifiers(origin: Species | EthnicGroup) -> list[Message]:
    found = [_figure(words.ATTRIBUTES[key], signed(value)) for key, value in origin.modifiers.items() if value]
    return found or [msg("No modifiers")]


class Origins(BuilderStep):
    key, title, fields, template = "origins", msg("Origins"), ("species", "ethnic_group"), "origins"
    help = msg("Pick a species, then one of its ethnic groups. Both modify the attributes.")

    def show(self, profile: Profile) -> dict[str, Any]:
        sheet, library, group = profile.sheet, profile.figures.library, profile.figures.ethnic_group
        species = []
        for entry in library.species:
            keeps_group = group and group.species in (None, entry.id)
            changes = {"species": entry.name} | ({} if keeps_group else {"ethnic_group": None})
            species.append(Pick(entry.id, named(entry.name), changes, entry.id == sheet.species, _modifiers(entry)))
        groups = [
            Pick(g.id, named(g.name), {"ethnic_group": None if g is group else g.name}, g is group, _modifiers(g))
            for g in library.ethnic_groups
            if g.species in (None, sheet.species)
        ]
        return {"species": species, "groups": groups}

    def figures(self, profile: Profile) -> list[Stat]:
        origins = (profile.figures.species, profile.figures.ethnic_group)
        return [Stat(origin.id, named(origin.name), "") for origin in origins if origin]


@dataclass(slots=True)
class SkillRow:
    """A skill, with the creation points that it has and the buttons that change them."""

    name: str
    chance: Sum
    points: int
    less: Pick
    more: Pick


class Skills(BuilderStep):
    key, title, fields, template = "skills", msg("Skills"), ("training",), "skills"
    help = msg("Spread 75 points in fives. Only the skills that you raise now are open, and grow with use.")

    def show(self, profile: Profile) -> dict[str, Any]:
        training, rows = profile.sheet.training, []
        for skill in profile.figures.skills(Tally()):
            points, name = training.get(skill.id, 0), named(skill.name)
            less = Pick(skill.id, msg("Lower {name}", name=name), {"training": {skill.name: max(0, points - BLOCK)}})
            more = Pick(skill.id, msg("Raise {name}", name=name), {"training": {skill.name: points + BLOCK}})
            rows.append(SkillRow(skill.name, skill.chance, points, less, more))
        return {"rows": rows, "left": CREATION_POINTS - sum(training.values()), "most": CREATION_POINTS}

    def figures(self, profile: Profile) -> list[Stat]:
        raised = [skill for skill in profile.figures.skills(Tally()) if skill.open]
        return [Stat(skill.id, named(skill.name), f"{skill.chance.total}%", skill.chance) for skill in raised]

    def unspent(self, profile: Profile) -> list[Message]:
        left = CREATION_POINTS - sum(profile.sheet.training.values())
        return [plural("{n} creation point is unspent.", "{n} creation points are unspent.", left)] if left > 0 else []

    def vet(self, profile: Profile) -> None:
        creation.check_training(profile.sheet, profile.figures.library)


class Gear(BuilderStep):
    key, title, fields, template = "gear", msg("Equipment"), ("weapons", "worn"), "gear"
    help = msg("Pick what the character carries and wears. Pick it again to put it back.")

    def show(self, profile: Profile) -> dict[str, Any]:
        return {"weapons": self._weapons(profile), "protections": self._protections(profile)}

    def figures(self, profile: Profile) -> list[Stat]:
        if not profile.figures.attributes:
            return []
        worn = profile.figures.worn.values()
        return [*profile.glance(Tally()), *(Stat(entry.id, named(entry.name), str(entry.value)) for entry in worn)]

    def _weapons(self, profile: Profile) -> list[Pick]:
        library, carried, picks = profile.figures.library, profile.sheet.weapons, []
        for entry in library.weapons:
            others = [weapon.dump() for weapon in carried if weapon.name != entry.name]
            is_carried = len(others) < len(carried)
            weapons = others if is_carried else [*others, entry.model_dump(exclude={"id"})]
            notes = [msg("factor {factor}", factor=entry.factor)]
            notes += [named(library.name_of("skills", entry.skill))] if entry.skill else []
            picks.append(Pick(entry.id, named(entry.name), {"weapons": weapons}, is_carried, notes))
        return picks

    def _protections(self, profile: Profile) -> list[Pick]:
        library, worn, picks = profile.figures.library, profile.sheet.worn, []
        for entry in library.protections:
            elsewhere = [other.id for other in profile.figures.protections if other.place != entry.place]
            changed = [other for other in worn if other != entry.id] if entry.id in worn else [*elsewhere, entry.id]
            parts = [named(library.name_of("parts", part)) for part in entry.covers]
            notes = [msg("Protection {value}: {parts}", value=entry.value, parts=parts)]
            picks.append(Pick(entry.id, named(entry.name), {"worn": changed}, entry.id in worn, notes))
        return picks


STEPS = (Attributes(), Origins(), Skills(), Gear())
