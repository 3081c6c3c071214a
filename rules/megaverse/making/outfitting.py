"""The later steps of Megaverse's guided builder: what the character knows and carries."""

from dataclasses import dataclass, field
from typing import Any

from rules.dice import Sum
from rules.library import Item
from rules.megaverse import words
from rules.megaverse.character.profile import Profile
from rules.megaverse.making.builder import figure
from rules.megaverse.models.gains import Gains
from rules.megaverse.models.gear import Armour, Weapon
from rules.megaverse.models.sheet import Skill
from rules.megaverse.models.training import PhysicalSkill, Style
from rules.steps import BuilderStep, Pick
from rules.tally import Tally
from rules.text import Message, msg, named, percent, plural, signed
from rules.views import Stat


def _toggle(entry: Item, field: str, held: list[Any], new: dict[str, Any], notes: list[Message]) -> Pick:
    """Adds `new` to a list of the sheet, or takes out the one of that name."""
    others = [each.dump() for each in held if each.name != new["name"]]
    is_held = len(others) < len(held)
    return Pick(entry.id, named(entry.name), {field: others if is_held else [*others, new]}, is_held, notes)


def _purse(profile: Profile) -> list[tuple[Message, int]]:
    return [(words.SKILL_KINDS[kind], count) for kind, count in profile.figures.pick_balance.items()]


def _gains(gains: Gains) -> list[Message]:
    return [
        figure(words.MODIFIABLE[key], signed(value)) for key in Gains.model_fields if (value := getattr(gains, key))
    ]


def _first_degree(style: Style) -> list[Message]:
    return [note for degree in style.degrees if degree.degree == 1 for note in _gains(degree)]


def _build(skill: PhysicalSkill) -> list[Message]:
    body = [figure(words.ATTRIBUTES.get(key, words.SDC), f"+{dice}") for key, dice in skill.build if dice]
    return body + _gains(skill.gains)


class Training(BuilderStep):
    key, title, template = "training", msg("Training"), "training"
    fields = ("hand_to_hand", "proficiencies", "physical_skills")
    help = msg(
        "Each W.P. or physical skill takes a related pick, then a secondary one, unless the class gives it. "
        "Gains to attributes and S.D.C. are added when you finish."
    )

    def show(self, profile: Profile) -> dict[str, Any]:
        sheet, library = profile.sheet, profile.figures.library
        chosen = sheet.hand_to_hand.style if sheet.hand_to_hand else None
        free, callings = profile.figures.proficiencies_to_choose, profile.figures.callings
        given = {name: [msg("From the class")] for c in callings for name in (*c.proficiencies, *c.physical_skills)}
        styles = [
            Pick(s.id, named(s.name), {"hand_to_hand": {"style": s.id}}, s.id == chosen, _first_degree(s))
            for s in library.styles
        ]
        return {
            "purse": [*_purse(profile), *([(msg("W.P.s of choice"), free)] if free > 0 else [])],
            "styles": [*styles, Pick("untrained", msg("Untrained"), {"hand_to_hand": None}, not chosen)],
            "proficiencies": [
                _toggle(p, "proficiencies", sheet.proficiencies, {"name": p.id}, given.get(p.id, []))
                for p in library.proficiencies
            ],
            "physical": [
                _toggle(p, "physical_skills", sheet.physical_skills, {"name": p.id}, given.get(p.id, []) + _build(p))
                for p in library.physical_skills
                if not profile.figures.bars(p.id) or any(known.name == p.id for known in sheet.physical_skills)
            ],
        }

    def figures(self, profile: Profile) -> list[Stat]:
        schooling = [Stat("schooling", name, "") for name, _ in profile.figures.schooling]
        return [*profile.glance(Tally()), *schooling] if schooling else []


@dataclass(slots=True)
class SkillRow:
    """A skill of the library, with its chance and a button for each kind."""

    name: str
    chance: Sum
    is_known: bool
    kinds: list[Pick]
    second: Sum | None = None


@dataclass(slots=True)
class SkillGroup:
    name: str
    label: Message
    bonus: int | None = 0
    """For a related skill, if all have the same. None, if the class picks none here."""
    rows: list[SkillRow] = field(default_factory=list)


class Skills(BuilderStep):
    key, title, fields, template = "skills", msg("Skills"), ("skills",), "skills"
    help = msg("Pick each skill as one of three kinds, or again to drop it. A secondary skill has no class bonus.")

    def show(self, profile: Profile) -> dict[str, Any]:
        """The skills of the character's classes stand first, and then each category."""
        figures = profile.figures
        own = {name for calling in figures.callings for name in calling.skill_bonuses}
        groups: dict[str | None, SkillGroup] = {None: SkillGroup("own", msg("Of this class"))}
        for entry in figures.library.skills:
            key = None if entry.id in own else entry.category or ""
            if key not in groups:
                label = named(key) if key else msg("Other skills")
                groups[key] = SkillGroup(key or "", label, figures.category_bonus(entry.id))
            elif key is not None and figures.category_bonus(entry.id) != groups[key].bonus:
                groups[key].bonus = 0
            groups[key].rows.append(self._row(profile, entry))
        first, *others = groups.values()
        return {"purse": _purse(profile), "own": first, "groups": others}

    def changes(self, profile: Profile, pick: Any) -> Any:
        if not isinstance(pick, dict) or pick.keys() != {"skill", "kind"}:
            return pick
        others = [s.model_dump(exclude_defaults=True) for s in profile.sheet.skills if s.name != pick["skill"]]
        return {"skills": [*others, {"name": pick["skill"], "kind": pick["kind"]}] if pick["kind"] else others}

    def unspent(self, profile: Profile) -> list[Message]:
        return [
            plural(
                "{kind}: {n} skill still to pick.",
                "{kind}: {n} skills still to pick.",
                left,
                kind=words.SKILL_KINDS[kind],
            )
            for kind, left in profile.figures.picks_left.items()
        ]

    def _row(self, profile: Profile, entry: Item) -> SkillRow:
        known = next((skill for skill in profile.sheet.skills if skill.name == entry.id), None)
        chosen, kinds = known and known.kind, []
        for kind, label in words.SKILL_KINDS.items():
            if kind != "related" or kind == chosen or profile.figures.category_bonus(entry.id) is not None:
                pick = {"skill": entry.id, "kind": None if kind == chosen else kind}
                kinds.append(Pick(f"{entry.id}-{kind}", label, pick, kind == chosen))
        figure = profile.figures.skill(known or Skill(name=entry.id))
        return SkillRow(entry.name, figure.chance, bool(known), kinds, figure.second)

    def figures(self, profile: Profile) -> list[Stat]:
        return [Stat(s.name, named(s.name), percent(s.chance.total), s.chance) for s in profile.figures.skills.values()]


def _damage(weapon: Weapon) -> Message:
    return msg("{dice} M.D.", dice=weapon.damage) if weapon.mega else msg("{dice}", dice=weapon.damage)


def _protection(suit: Armour) -> list[Message]:
    rating = [figure(msg("A.R."), suit.rating)] if suit.rating else []
    return [figure(words.MDC if suit.mega else words.SDC, suit.points), *rating]


class Gear(BuilderStep):
    key, title, fields, template = "gear", msg("Equipment"), ("weapons", "armour", "gear"), "gear"
    help = msg("Pick what the character carries and wears. Pick it again to put it back.")

    def show(self, profile: Profile) -> dict[str, Any]:
        library, trained = profile.figures.library, {each.name for each in profile.sheet.proficiencies}

        def pick(field: str, entry: Item, notes: list[Message]) -> Pick:
            return _toggle(entry, field, getattr(profile.sheet, field), entry.model_dump(exclude={"id"}), notes)

        def knack(weapon: Weapon) -> list[Message]:
            family = library.name_of("proficiencies", weapon.proficiency or "")
            return [msg("W.P. {name}", name=named(family))] if weapon.proficiency in trained else []

        weapons = sorted(library.weapons, key=lambda weapon: weapon.proficiency not in trained)
        return {
            "weapons": [pick("weapons", weapon, [_damage(weapon), *knack(weapon)]) for weapon in weapons],
            "armour": [pick("armour", suit, _protection(suit)) for suit in library.armour],
            "gear": [pick("gear", item, [msg("{kg} kg", kg=f"{item.kg:g}")]) for item in library.gear],
        }

    def figures(self, profile: Profile) -> list[Stat]:
        sheet = profile.sheet
        return [
            *(Stat(weapon.id, named(weapon.name), _damage(weapon)) for weapon in sheet.weapons),
            *(Stat(suit.id, named(suit.name), str(suit.points)) for suit in sheet.armour),
            *(Stat(item.id, named(item.name), "") for item in sheet.gear),
        ]
