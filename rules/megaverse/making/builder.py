"""The first steps of Megaverse's guided builder: who the character is."""

from random import Random
from typing import Any

from rules.megaverse import words
from rules.megaverse.character.figures import Figures
from rules.megaverse.character.profile import Profile
from rules.megaverse.making import creation
from rules.megaverse.models.callings import Calling, Species
from rules.steps import BuilderStep, Pick, Rolled, RolledStep
from rules.story import Line
from rules.text import Message, msg, named
from rules.views import Stat

MEANINGS = {
    "principled": msg("Good. Just, and shuns violence."),
    "scrupulous": msg("Good, but breaks the law or kills when there is no other way."),
    "unprincipled": msg("Selfish. Seeks advantage, but refuses evil."),
    "anarchist": msg("Selfish. Does whatever pays."),
    "miscreant": msg("Evil, for gain."),
    "diabolic": msg("Evil, for pleasure."),
    "aberrant": msg("Evil, with a code of honour."),
}


def figure(name: Message, value: int | str) -> Message:
    return msg("{name} {value}", name=name, value=value)


def _listed(scores: dict[Any, Any]) -> list[Message]:
    return [figure(words.ATTRIBUTES[key], value) for key, value in scores.items()]


def _scores(profile: Profile) -> dict[str, int]:
    return {key: value for key, value in profile.sheet.attributes or () if value is not None}


def _about(entry: Any) -> list[Message]:
    return [named(entry.description)] if entry.description else []


class Origins(BuilderStep):
    key, title, fields, template = "origins", msg("Origins"), ("species", "world"), "origins"
    help = msg("Pick a species and a home world. A species may have its own dice for attributes.")

    def show(self, profile: Profile) -> dict[str, Any]:
        sheet, library = profile.sheet, profile.figures.library
        return {
            "species": [
                Pick(s.id, named(s.name), {"species": s.id}, s.id == sheet.species, self._notes(s))
                for s in library.species
            ],
            "worlds": [
                Pick(w.id, named(w.name), {"world": w.id}, w.id == sheet.world, _about(w)) for w in library.worlds
            ],
        }

    def _notes(self, species: Species) -> list[Message]:
        body = [(words.MDC, species.mdc), (msg("Natural A.R."), species.natural_rating)]
        return [*_about(species), *_listed(species.dice), *(figure(name, v) for name, v in body if v)]

    def figures(self, profile: Profile) -> list[Stat]:
        chosen = {"species": profile.sheet.species, "worlds": profile.sheet.world}
        return [Stat(t, named(profile.figures.library.name_of(t, key)), "") for t, key in chosen.items() if key]


class Attributes(RolledStep):
    key, title, fields = "attributes", msg("Attributes"), ("attributes",)
    help = msg("Roll them here, or type what your own dice showed. Only a score of 16 or more gives a bonus.")
    dice = msg("Roll the attributes")

    def roll(self, profile: Profile, rng: Random) -> Rolled:
        own = creation.species_dice(profile.sheet, profile.figures.library)
        rolls = {key: creation.roll_attribute(profile.figures.switches, rng, own.get(key)) for key in words.ATTRIBUTES}
        scores = {key: max(0, roll.total) for key, roll in rolls.items()}
        lines = [Line(words.ATTRIBUTES[key], roll) for key, roll in rolls.items()]
        return Rolled({"attributes": scores, "species": profile.sheet.species}, _listed(scores), lines)

    def figures(self, profile: Profile) -> list[Stat]:
        return [stat for stat in profile.figures.attribute_stats if stat.key in _scores(profile)]

    def lacks(self, profile: Profile) -> Message | None:
        blank = [name for key, name in words.ATTRIBUTES.items() if key not in _scores(profile)]
        return msg("Roll or type these attributes first: {names}.", names=blank) if blank else None

    def remarks(self, profile: Profile, rolled: dict[str, Any]) -> list[Message]:
        scores, library = _scores(profile), profile.figures.library
        if "attributes" not in rolled:
            return [msg("The attributes were typed: {scores}.", scores=_listed(scores))]
        if any(
            sorted(scores[key] for key in keys) != sorted(rolled["attributes"][key] for key in keys)
            for keys in _swappable(profile).values()
        ):
            return [msg("The attributes were changed after the roll: {scores}.", scores=_listed(scores))]
        rolled_as = profile.sheet.model_copy(update={"species": rolled["species"]})
        if creation.species_dice(rolled_as, library) != creation.species_dice(profile.sheet, library):
            return [msg("The attributes were rolled for another species.")]
        return []


def _swappable(profile: Profile) -> dict[str, list[str]]:
    """For each attribute, those whose score it may take: itself, and under `arranged` any with the same dice."""
    scores, own = _scores(profile), creation.species_dice(profile.sheet, profile.figures.library)
    if profile.figures.switches.attribute_method != "arranged":
        return {key: [key] for key in scores}
    return {key: [other for other in scores if own.get(other) == own.get(key)] for key in scores}


class Arranging(BuilderStep):
    key, title, fields, template = "arrange", msg("Arrange"), ("attributes",), "arrange"
    help = msg("Pick a score for an attribute. It swaps with the attribute that had it.")

    def applies(self, profile: Profile) -> bool:
        return profile.figures.switches.attribute_method == "arranged"

    def show(self, profile: Profile) -> dict[str, Any]:
        scores = _scores(profile)

        def swap(key: str, other: str) -> Pick:
            changes = {"attributes": {key: scores[other], other: scores[key]}}
            return Pick(f"{key}-{other}", msg("{score}", score=scores[other]), changes, key == other)

        rows = [
            (words.ATTRIBUTES_IN_FULL[key], [swap(key, other) for other in sorted(others, key=lambda k: -scores[k])])
            for key, others in _swappable(profile).items()
        ]
        return {"rows": rows}


class Alignment(BuilderStep):
    key, title, fields, template = "alignment", msg("Alignment"), ("alignment",), "cards"
    help = msg("It guides how the character behaves, and changes no roll.")

    def show(self, profile: Profile) -> dict[str, Any]:
        picks = [
            Pick(key, name, {"alignment": key}, key == profile.sheet.alignment, [MEANINGS[key]])
            for key, name in words.ALIGNMENTS.items()
        ]
        return {"picks": picks}

    def figures(self, profile: Profile) -> list[Stat]:
        return [Stat("alignment", profile.alignment, "")] if profile.alignment else []


def _pools(figures: Figures, calling: Calling) -> list[tuple[Message, str]]:
    """With what this character's attributes add."""
    pools: list[tuple[Message, str | None, int]] = [
        (words.SDC, creation.sdc_dice(calling), 0),
        (words.PPE, calling.ppe, calling.ppe_from_pe * figures.attribute("pe")),
        (words.ISP, calling.isp, calling.isp_from_me * figures.attribute("me")),
    ]
    return [
        (name, f"{dice}+{more}" if dice and more else str(dice or more)) for name, dice, more in pools if dice or more
    ]


class Class(BuilderStep):
    key, title, fields, template = "class", msg("Class"), ("occ",), "classes"
    help = msg("A class brings its Hand to Hand and its class skills. You can change both in the next steps.")

    def show(self, profile: Profile) -> dict[str, Any]:
        figures = profile.figures
        picks = [(self._pick(figures, calling), figures.shortfalls(calling)) for calling in figures.library.classes]
        return {"met": [p for p, short in picks if not short], "missed": [p for p, short in picks if short]}

    def _pick(self, figures: Figures, calling: Calling) -> Pick:
        notes = [*_about(calling), *(figure(name, dice) for name, dice in _pools(figures, calling))]
        notes += [msg("Needs {scores}", scores=_listed(calling.minimums))] if calling.minimums else []
        if calling is figures.calling:
            return Pick(calling.id, named(calling.name), {}, is_chosen=True, notes=notes)
        own = list(calling.skill_bonuses)[: sum(picks.of_class for picks in calling.picks if picks.level == 1)]
        kept = [skill.dump() for skill in figures.sheet.skills if skill.kind != "class" and skill.name not in own]
        changes = {
            "occ": calling.id,
            "hand_to_hand": {"style": calling.style} if calling.style else None,
            "skills": [*({"name": name, "kind": "class"} for name in own), *kept],
        }
        for key in ("proficiencies", "physical_skills"):
            given, former = getattr(calling, key), getattr(figures.calling, key, [])
            others = [each.dump() for each in getattr(figures.sheet, key) if each.name not in (*given, *former)]
            changes |= {key: [*({"name": name} for name in given), *others]} if given or former else {}
        return Pick(calling.id, named(calling.name), changes, notes=notes)

    def figures(self, profile: Profile) -> list[Stat]:
        if not (calling := profile.figures.calling):
            return []
        return [
            Stat("class", named(calling.name), ""),
            *(Stat(d, name, d) for name, d in _pools(profile.figures, calling)),
        ]
